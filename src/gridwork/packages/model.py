"""What gridwork knows about a problem that it has read, whichever form that was in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from gridwork.core.contract import Group
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.packages.nodes import Node

ALL_OR_NOTHING = (Group(100, {}),)


class Convention(Enum):
    """How a problem's checkers and validators are called, and what their exit codes mean."""

    TESTLIB = auto()
    ICPC = auto()


class Spacing(Enum):
    ANY = auto()
    LINES = auto()  # each value must be in its own line
    TEXT = auto()  # each line must be exact, but blank space at the very end is ignored
    EXACT = auto()


class Comparison(NamedTuple):
    """How an output is compared with the answer, value by value."""

    ignores_case: bool = False
    spacing: Spacing = Spacing.ANY
    absolute: float | None = None  # a real number may be within either tolerance
    relative: float | None = None


class Rules(NamedTuple):
    """How one test's input and output are checked."""

    comparison: Comparison | None = Comparison()  # None if the problem's checkers decide
    checker_words: tuple[str, ...] = ()
    validator_words: tuple[tuple[str, tuple[str, ...]], ...] = ()  # by name; "" is any validator

    def words_for(self, validator: "Code") -> tuple[str, ...]:
        names = "", validator.name, validator.name.rpartition(".")[0]
        return next((words for name, words in self.validator_words if name in names), ())


class TestFiles(NamedTuple):
    name: str
    input: Node
    answer: Node | None  # None if a solution has to give it
    is_sample: bool = False
    group: int | None = 1
    points: float = 0  # its own, in a group that is split
    rules: Rules = Rules()


class Code(NamedTuple):
    """One of a problem's own programs."""

    path: str
    main: str  # the file to build; "run" if the program comes with its own scripts
    files: Mapping[str, Node]  # by their paths in the program's folder
    foreign: str = ""  # the name of its language, if gridwork does not run that

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class Filing(NamedTuple):
    """The verdicts that a jury expects of a solution."""

    label: str
    permitted: frozenset[str]  # no test may get another
    required: frozenset[str] = frozenset()  # some test must get one of these, if any are named
    is_partial: bool = False  # it must earn some points, but not all

    @property
    def is_accepted(self) -> bool:
        return self.permitted == {"AC"}


class Solution(NamedTuple):
    code: Code
    filing: Filing | None  # None if nothing is expected of it


class Statement(NamedTuple):
    """A statement in one language. Its parts are in Markdown or in LaTeX."""

    parts: tuple[tuple[Message | None, str], ...]  # each with its heading
    is_latex: bool
    folder: Node  # its pictures lie here


class Timing(NamedTuple):
    """How a time limit that is not given follows from the accepted solutions' slowest run."""

    multiplier: float
    step: float


@dataclass
class Package:
    name: str
    tests: list[TestFiles] = field(default_factory=list)
    groups: tuple[Group, ...] = ALL_OR_NOTHING
    convention: Convention = Convention.TESTLIB
    titles: dict[str, str] = field(default_factory=dict)  # these two are keyed by language
    statements: dict[str, Statement] = field(default_factory=dict)
    pdf: Node | None = None  # the statement, if that is its only form
    origin: str = ""
    seconds: float | None = None
    megabytes: int | None = None
    timing: Timing | None = None
    usual_megabytes: int = 256
    files: tuple[str | None, str | None] = (None, None)  # those used instead of the streams
    checkers: list[Code] = field(default_factory=list)
    validators: list[Code] = field(default_factory=list)
    generator: Code | None = None
    solutions: list[Solution] = field(default_factory=list)  # the best model comes first
    constants: dict[str, str] = field(default_factory=dict)
    rules: Rules = field(default_factory=Rules)  # for an input that is not among the tests
    unused: list[str] = field(default_factory=list)  # the other files of a plain folder

    @property
    def models(self) -> list[Code]:
        return [one.code for one in self.solutions if one.filing and one.filing.is_accepted]

    def title(self, language: str) -> str:
        return self.titles.get(language) or next(iter(self.titles.values()), self.name)


def filing(label: str, permitted: str, required: str = "") -> Filing:
    return Filing(label, frozenset(["AC", *permitted.split()]), frozenset(required.split()))


ANY_FAILURE = "WA TLE MLE OLE RE"
ACCEPTED = filing("accepted", "")


def unsupported(feature: Message) -> InputError:
    return InputError(Message("gridwork cannot judge {feature}", feature=feature))


INTERACTIVE = Message("an interactive problem")
MULTI_PASS = Message("a problem that runs a program several times on one test")
OWN_SCORING = Message("a problem whose checker or grader gives the points")
WITH_GRADER = Message("a problem that adds its own code to each program")
