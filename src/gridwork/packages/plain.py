"""Reading a plain folder: tests, and beside them any of a statement and four programs."""

import re
from collections.abc import Iterator
from pathlib import Path

from gridwork.core.contract import Group
from gridwork.core.messages import Message, joined
from gridwork.errors import InputError
from gridwork.packages import programs
from gridwork.packages.model import (
    ACCEPTED,
    INTERACTIVE,
    Code,
    Comparison,
    Package,
    Rules,
    Solution,
    Statement,
    TestFiles,
    unsupported,
)
from gridwork.packages.nodes import Held, Node
from gridwork.packages.places import OnDisk
from gridwork.packages.settings import Settings, comparison_of, read_metadata

_KEYS = "name limits type validator_flags source"
_HARMLESS_KEYS = "problem_format_version uuid author credits license rights_owner keywords"
_INPUT = re.compile(r"(.+)\.in|(\d+)")
_ANSWER = re.compile(r"(.+)\.(?:out|ans|a)")
_SAMPLE = re.compile(r"(?i)(?<![^\W\d_])(sample|example|пример)")
_ROLES = {
    "solution": ("solution",),
    "generator": ("generator", "gen"),
    "validator": ("validator", "validate"),
    "checker": ("checker", "check"),
    "interactor": ("interactor",),
}
_NOTES = (
    ".md",
    ".desc",
    ".hint",
    ".png",
    ".jpg",
    ".svg",
    ".pdf",
    ".bak",
    ".yaml",
    ".got",
    ".err",
    "~",
)
_NO_PROGRAMS = ".o", ".md", ".pdf", ".tex", ".txt", ".bak", ".h"


def read(top: Node, package: Package) -> None:
    metadata = Settings.of(top.get("problem.yaml", "problem.yml", "problem.yaml.txt"))
    metadata.values = {k: v for k, v in metadata.values.items() if k not in _HARMLESS_KEYS.split()}
    read_metadata(package, metadata)
    metadata.refuse_others(_KEYS.split())
    metadata.map("limits").refuse_others(["time_limit", "memory"])
    if not {*metadata.words("type")} <= {"pass-fail", "scoring"}:
        raise metadata.unfit("type")
    if _programs(top, "interactor"):
        raise unsupported(INTERACTIVE)
    package.solutions = [Solution(one, ACCEPTED) for one in _programs(top, "solution")]
    package.validators = _programs(top, "validator")
    package.generator = next(iter(_only(top, "generator")), None)
    package.checkers = _only(top, "checker")
    comparison = comparison_of(metadata.words("validator_flags"), ignores_case=False)
    package.rules = Rules(None if package.checkers else comparison)
    package.tests = _tests(top, package.rules)
    if "scoring" in metadata.words("type") and package.tests:
        share = 100 / len(package.tests)
        package.groups = (Group(100, {}, is_split=True),)
        package.tests = [test._replace(points=share) for test in package.tests]
    for file in top.children:
        if match := re.fullmatch(r"(?i)statement(?:\.([a-z]{2}))?\.md(?:\.txt)?", file.name):
            _add_statement(package, (match[1] or "").lower(), file, top)
    package.pdf = top.get("statement.pdf")
    package.unused = _unused(top, package)


def _unused(top: Node, package: Package) -> list[str]:
    """Return the programs and tests that a wrong name or place may have kept out."""
    codes = [*package.models, *package.validators, *package.checkers]
    codes += [package.generator] if package.generator and package.models else []
    used = {one.path for one in codes} | {one.input.path for one in package.tests}
    files = [*top.children, *top.inside("tests", "test")]
    likely = (one for one in files if programs.is_source(one) or one.name.endswith(".in"))
    return [one.path for one in likely if one.path not in used]


def of_programs(
    solution: Path,
    generator: Path,
    validator: Path | None,
    checker: Path | None,
    tolerance: float | None,
) -> Package:
    """Return a problem that has no tests, only programs that lie anywhere."""

    def code(path: Path) -> Code:
        beside, file = OnDisk(path.parent).children, Held(path.name, path.read_bytes())
        found = programs.program(file, beside)
        if found.foreign:
            raise InputError(programs.foreign(found))
        return found._replace(path=str(path))

    package = Package(solution.stem, solutions=[Solution(code(solution), ACCEPTED)])
    package.generator = code(generator)
    package.validators = [code(validator)] if validator else []
    package.rules = Rules(Comparison(absolute=tolerance, relative=tolerance))
    if checker:
        package.checkers, package.rules = [code(checker)], Rules(None)
    return package


def _add_statement(package: Package, language: str, file: Node, folder: Node) -> None:
    text = file.text().decode()
    if heading := re.match(r"\s*# +(.+)\n", text):
        text = text[heading.end() :]
        if language or not package.titles:
            package.titles.setdefault(language, heading[1].strip())
    package.statements[language] = Statement(((None, text),), False, folder)


def _programs(top: Node, role: str) -> list[Code]:
    named = [one for one in top.children if programs.stem(one) in _ROLES[role]]
    named = [one for one in named if not one.is_folder]
    sources = list(filter(programs.is_source, named))
    if not sources and role == "checker":  # without it, right answers could be refused
        sources = [one for one in named if not one.name.endswith(_NO_PROGRAMS)]
    return [programs.program(one, top.children) for one in sources]


def _only(top: Node, role: str) -> list[Code]:
    if (found := _programs(top, role))[1:]:
        names = joined(one.name for one in found)
        raise InputError(Message("keep only one of these: {names}", names=names))
    return found


def _tests(top: Node, rules: Rules) -> list[TestFiles]:
    itself = top if top.name.casefold() == "tests" else None
    folders = [top.get("samples", "examples"), top.get("tests", "test") or itself]
    files = [file for folder in folders if folder for file in folder.files()]
    if not folders[-1]:
        files += (one for one in top.children if not one.is_folder)
    tests = [
        TestFiles(name, given, answer, bool(_SAMPLE.search(given.path)), rules=rules)
        for name, given, answer in _pairs(files, folders[-1])
    ]
    return sorted(
        tests,
        key=lambda test: (not test.is_sample, not test.name[:1].isdigit(), natural(test.name)),
    )


def _pairs(files: list[Node], folder: Node | None) -> Iterator[tuple[str, Node, Node | None]]:
    """Yield each test's name, input and answer. A file that might be a lost test is an error."""
    inputs, answers, others = dict[str, Node](), dict[str, Node](), list[Node]()
    for file in files:
        place, _, name = file.path.casefold().removesuffix(".txt").rpartition("/")
        if match := _ANSWER.fullmatch(name):
            _add(answers, f"{place}/{match[1]}", file)
        elif (match := _INPUT.fullmatch(name)) and (match[1] or not file.name.endswith(".txt")):
            _add(inputs, f"{place}/{match[1] or match[2]}", file)
        elif not (name.startswith("readme") or programs.is_source(file)):
            others.append(file)
    lost = [one for key, one in answers.items() if key not in inputs]
    if folder and lost:
        raise InputError(Message("the answer {path} has no input", path=lost[0].path))
    if folder and (odd := [one for one in others if not one.name.lower().endswith(_NOTES)]):
        raise InputError(
            Message(
                "cannot tell whether {path} is an input or an answer; "
                "name a test's files NAME.in and NAME.out",
                path=odd[0].path,
            )
        )
    for key, file in inputs.items():
        path = file.path.removeprefix(f"{folder.path}/" if folder else "")
        yield re.sub(r"(?i)\.in(\.txt)?$", "", path), file, answers.get(key)


def _add(files: dict[str, Node], key: str, file: Node) -> None:
    if (other := files.setdefault(key, file)) is not file and other.text() != file.text():
        names = joined([other.path, file.path])
        raise InputError(Message("keep only one of these: {names}", names=names))


def natural(name: str) -> list[tuple[int, str]]:
    """Return a key by which test 2 comes before test 10."""
    pieces = re.findall(r"(\d{0,18})(\D*)", name.casefold())
    return [(int(digits or -1), rest) for digits, rest in pieces]
