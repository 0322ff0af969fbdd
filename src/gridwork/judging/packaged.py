"""The tests of a problem that has been read from a folder or a package."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import PurePosixPath

from gridwork.core.messages import Message
from gridwork.core.waiting import Later
from gridwork.errors import InputError
from gridwork.formats.projects import ProjectFile
from gridwork.judging.checking import checked
from gridwork.judging.comparing import compared_by
from gridwork.judging.jury import as_input, as_printed
from gridwork.judging.protocol import MEGABYTES_RANGE, SECONDS_RANGE, Files, Limits
from gridwork.judging.tests import BYTES_PER_VALUE, Assumed, Suite, Test
from gridwork.judging.tools import Tools
from gridwork.judging.verdicts import Cause, Reason, Verdict
from gridwork.packages.model import Package, TestFiles

USUAL_SECONDS = 2


class PackageSuite(Suite):
    """Reads each test when it is needed. It runs no program of the package but the checkers."""

    def __init__(self, package: Package, tools: Tools, random: Sequence[TestFiles] = ()) -> None:
        """`random` are cases that have been generated and answered beforehand."""
        seconds, megabytes = package.seconds, package.megabytes
        low, high = SECONDS_RANGE
        if seconds is not None and not low <= seconds <= high:
            raise InputError(
                Message(
                    "the time limit of {name} must be from {low} to {high} seconds",
                    name=package.name,
                    low=low,
                    high=high,
                )
            )
        low, high = MEGABYTES_RANGE
        if megabytes is not None and not low <= megabytes <= high:
            raise InputError(
                Message(
                    "the memory limit of {name} must be from {low} to {high} MB",
                    name=package.name,
                    low=low,
                    high=high,
                )
            )
        limits = Limits(seconds or USUAL_SECONDS, megabytes or package.usual_megabytes)
        super().__init__([], limits, package.groups)
        self.package, self.name, self._tools, self._random = package, package.name, tools, random
        self.files = Files(*package.files) if any(package.files) else None
        self.assumed = {Assumed.TIME} if seconds is None else set()
        self.assumed |= {Assumed.MEMORY} if megabytes is None else set()

    def title(self, language: str) -> str:
        return self.package.title(language)

    def models(self) -> list[ProjectFile]:
        known = (one for one in self.package.models if one.main in one.files)
        return [ProjectFile(PurePosixPath(one.main), one.files[one.main].read()) for one in known]

    def __len__(self) -> int:
        return len(self.package.tests)

    def index(self) -> list[tuple[str, bool]]:
        return [(one.name, one.is_sample) for one in self.package.tests]

    def test(self, index: int) -> Test:
        return self._read(self.package.tests[index])

    def tests(self, is_wanted: Callable[[int | None], bool] = lambda _: True) -> Iterator[Test]:
        return (self._read(one) for one in self.package.tests if is_wanted(one.group))

    def from_smallest(self, most_bytes: int) -> Iterator[Test]:
        # A file that was saved on Windows may be larger than its text.
        fitting = (one for one in self.package.tests if one.input.size <= 4 * most_bytes + 4)
        tests = map(self._read, sorted(fitting, key=lambda one: one.input.size))
        return (test for test in tests if len(test.input) <= most_bytes)

    def tests_up_to(self, size: int) -> list[Test]:
        return [one for one in self.from_smallest((size + 1) * BYTES_PER_VALUE) if one.size <= size]

    def random_cases(self, with_small_numbers: bool = False) -> list[Test]:
        return [
            test
            for test in map(self._read, self._random)
            if test.is_short or not with_small_numbers
        ]

    def check(self, test: Test, output: bytes) -> Later[tuple[Verdict, Reason]]:
        if not test.has_answer:
            return Verdict.AC, Cause.UNCHECKED
        if rule := (test.rules or self.package.rules).comparison:
            return compared_by(rule, test.expected, output)
        return checked(self.package, self._tools, test, output)

    def own_input(self, text: bytes, name: str, tell: Callable[[str], None]) -> Test:
        text = as_input(as_printed(text))
        for known in chain(self.from_smallest(len(text)), map(self._read, self._random)):
            if known.input == text:
                return replace(known, name=name)
        return Test(text, b"", name, rules=self.package.rules, has_answer=False)

    def _read(self, files: TestFiles) -> Test:
        text = as_input(files.input.text())
        labels = files.name, files.group, files.is_sample
        return Test(
            text, self._answer(files, text), *labels, points=files.points, rules=files.rules
        )

    def _answer(self, files: TestFiles, text: bytes) -> bytes:
        assert files.answer, "only a suite with a jury may lack answers"
        return files.answer.text()
