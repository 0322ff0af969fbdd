"""Opening the problem that a user has named, for the command and the library alike."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from gridwork import problems
from gridwork.core.messages import Message
from gridwork.judging.generated import GeneratedSuite
from gridwork.judging.protocol import Files
from gridwork.judging.tests import Suite
from gridwork.judging.tools import Tools
from gridwork.judging.with_jury import JuriedSuite
from gridwork.packages.model import Package
from gridwork.packages.opening import open_package, path_of_package
from gridwork.running.cache import DiskCache

if TYPE_CHECKING:
    from gridwork.running.batch import BatchRunner


class Suites(ExitStack):
    """Opens problems, and keeps their files and programs until it is closed."""

    def __init__(
        self,
        seconds: float | None = None,
        megabytes: int | None = None,
        tell: Callable[[str], None] = lambda _: None,
        runner: "BatchRunner | None" = None,
    ) -> None:
        """The limits replace each problem's own. `runner` runs the problems' own programs."""
        super().__init__()
        self._limits, self._tell, self._runner = (seconds, megabytes), tell, runner

    def open(self, word: str | Path, executor: Executor | None = None, keep: bool = False) -> Suite:
        """Return a problem's suite, with its limits settled. `keep` holds our tests in memory."""
        if path := path_of_package(word):
            return self.settled(self.of_package(self.enter_context(open_package(path))))
        suite = GeneratedSuite(problems.load(str(word)), executor, DiskCache(), keep)
        suite.limits = suite.limits.replaced(*self._limits)
        return suite

    def of_package(self, package: Package, seeds: range | None = None) -> JuriedSuite:
        from gridwork.running.tools import LocalToolbox  # judging a function needs no runner

        seconds, megabytes = self._limits
        package.seconds, package.megabytes = (
            seconds or package.seconds,
            megabytes or package.megabytes,
        )
        tools = Tools(LocalToolbox(self.runner, self), package.constants)
        return JuriedSuite(package, tools, DiskCache(), seeds)

    def settled(self, suite: JuriedSuite) -> JuriedSuite:
        text = Message(
            "timing the accepted solutions once, since {name} gives no time limit", name=suite.name
        )
        suite.derive_time_limit(lambda: self._tell(text))
        return suite

    def runner(self) -> "BatchRunner":
        from gridwork.running.batch import BatchRunner

        self._runner = self._runner or BatchRunner([], Files(), {}, trust=True)
        return self._runner
