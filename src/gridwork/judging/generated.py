"""A problem's tests with their answers, made ahead of need but never while a program is timed."""

import hashlib
import json
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from math import prod
from pathlib import Path

from gridwork.core.contract import Problem
from gridwork.core.messages import Message
from gridwork.formats.projects import ProjectFile
from gridwork.formats.reading import read_case
from gridwork.judging import suite
from gridwork.judging.magnitudes import Magnitudes
from gridwork.judging.protocol import Limits
from gridwork.judging.suite import Planned
from gridwork.judging.tests import RANDOM_CASES, Store, Suite, Test
from gridwork.wording.catalogues import translate

_LARGE_CELLS = 50_000  # tests of this size are worth making in parallel
_LARGE_BATCH = 8  # how many of them are made at once
_SHARED_CODE = "core/*.py", "formats/*.py", "judging/*.py"


class GeneratedSuite(Suite):
    """Generates and solves a problem's tests, in parallel if it is given an executor.

    A store saves the tests for later commands, and `keep_in_memory` for later judgings.
    """

    problem: Problem

    def __init__(
        self,
        problem: Problem,
        executor: Executor | None = None,
        store: Store | None = None,
        keep_in_memory: bool = False,
    ) -> None:
        super().__init__([], Limits(problem.seconds, problem.megabytes), problem.groups)
        self.problem, self.name, self.abilities = problem, problem.name, problem.abilities
        self._executor, self._store = executor, store
        self._keep_in_memory = keep_in_memory
        self._made: dict[int, Test] = {}
        self._random: dict[bool, list[Test]] = {}

    def title(self, language: str) -> str:
        return translate(self.problem.title, language)

    def models(self) -> list[ProjectFile]:
        return [ProjectFile(one, one.read_bytes()) for one in self.problem.solutions("accepted")]

    def __len__(self) -> int:
        return len(self.plan)

    def index(self) -> list[tuple[str, bool]]:
        return [(planned.name, not planned.family) for planned in self.plan]

    def own_input(self, text: bytes, name: str, tell: Callable[[str], None]) -> Test:
        test = suite.solve_case(self.problem, read_case(text, self.problem.layout, tell), name)
        if limit := self.problem.broken_limit(test.case):
            tell(
                Message(
                    "{name} is beyond the statement's limits ({limit}), so any program may fail",
                    name=name,
                    limit=limit,
                )
            )
        return test

    @cached_property
    def _version(self) -> str:
        """A hash of all the code that the tests and answers depend on."""
        package, own = Path(__file__).parent.parent, self.problem.folder
        shared = (path for pattern in _SHARED_CODE for path in package.glob(pattern))
        paths = sorted([*shared, *own.glob("*.py"), *own.glob("samples/*")])
        return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()

    def _stored(self, name: str, make: Callable[[], list[bytes]]) -> list[bytes]:
        """Return texts from the store, or else make them and put them there."""
        if not self._store:
            return make()
        if data := self._store.get(key := f"{self._version} {name}"):
            return data.split(b"\0")
        self._store.put(key, b"\0".join(texts := make()))
        return texts

    @cached_property
    def plan(self) -> list[Planned]:
        fresh: list[Planned] = []

        def make() -> list[bytes]:
            fresh.extend(suite.plan(self.problem))
            return [json.dumps(planned[:4]).encode() for planned in fresh]

        stored = self._stored("plan", make)
        return fresh or [Planned(*json.loads(text)) for text in stored]

    def test(self, index: int) -> Test:
        """Return the test that has this index in the plan."""
        self._make(index)
        return self._made[index] if self._keep_in_memory else self._made.pop(index)

    def tests(self, is_wanted: Callable[[int | None], bool] = lambda _: True) -> Iterator[Test]:
        for index, planned in enumerate(self.plan):
            if not is_wanted(planned.group):
                continue
            if self._executor and index not in self._made and prod(planned.shape) >= _LARGE_CELLS:
                batch = range(len(self.plan))[index : index + _LARGE_BATCH]
                list(self._executor.map(self._make, batch))  # NumPy lets threads work in parallel
            yield self.test(index)

    def tests_up_to(self, size: int) -> list[Test]:
        return [self.test(at) for at, one in enumerate(self.plan) if prod(one.shape) <= size]

    def _make(self, index: int) -> None:
        problem, planned = self.problem, self.plan[index]

        def make() -> list[bytes]:
            solved = suite.solve_case(problem, planned.make(problem).case)
            return [solved.input, solved.expected]

        if index not in self._made:
            text, answer = self._stored(planned.name, make)
            labels = planned.name, planned.group, not planned.family, problem, planned.family
            self._made[index] = Test(text, answer, *labels)

    def random_cases(self, with_small_numbers: bool = False) -> list[Test]:
        problem = self.problem

        def make() -> list[bytes]:
            cases = suite.tiny_cases(problem, RANDOM_CASES)
            cases = map(Magnitudes(problem.layout).lowered, cases) if with_small_numbers else cases
            solved = (suite.solve_case(problem, case) for case in cases)
            return [text for one in solved for text in (one.input, one.expected)]

        def made(number: int, text: bytes, answer: bytes) -> Test:
            group = problem.group_of(tuple(map(int, text.partition(b"\n")[0].split())))
            name = "" if with_small_numbers else f"random-{number}"
            return Test(text, answer, name, group, problem=problem)

        if with_small_numbers not in self._random:
            texts = self._stored(f"random {with_small_numbers}", make)
            self._random[with_small_numbers] = list(map(made, count(1), texts[::2], texts[1::2]))
        return self._random[with_small_numbers]

    def fill(self, is_stopped: Callable[[], bool]) -> None:
        for index in range(len(self.plan)):
            if not is_stopped():
                self._make(index)

    @contextmanager
    def preparing(self) -> Iterator[None]:
        is_done = False
        filling = self._executor and self._executor.submit(self.fill, lambda: is_done)
        try:
            yield
        finally:
            is_done = True
        if filling:
            filling.result()
