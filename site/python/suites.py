"""The site's problems. The worker has put each package's file into the folder /problems."""

import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from browser_runner import run_of
from pyodide.ffi import to_js

from gridwork import problems
from gridwork.judging.generated import GeneratedSuite
from gridwork.judging.packaged import PackageSuite
from gridwork.judging.protocol import OUTPUT_MEGABYTES, Run
from gridwork.judging.tests import Suite
from gridwork.judging.tools import TOOL_LIMITS, Call, Tools


def open_suite(name: str, file: str | None, page: Any) -> Suite:
    if not file:
        return GeneratedSuite(problems.load(name), keep_in_memory=True)
    # The file is our build's own.
    package, random, assumed, outlines = pickle.loads(Path("/problems", file).read_bytes())
    suite = PackageSuite(package, Tools(_Toolbox(page), {}), random)
    suite.assumed, suite.model_outlines = assumed, outlines
    return suite


class _Toolbox:
    def __init__(self, page: Any) -> None:
        self._page = page

    def built(self, name: str, files: dict[str, bytes]) -> "_Checker":
        return _Checker(self._page, name, files[name].decode())


class _Checker:
    """A checker in Python. It runs in a worker in which no pupil's program ever does."""

    def __init__(self, page: Any, name: str, text: str) -> None:
        self._page, self._source = page, {"name": name, "text": text}

    async def call_each(self, calls: Sequence[Call]) -> list[Run]:
        return [await self._called(call) for call in calls]

    async def _called(self, call: Call) -> Run:
        request = {
            "input": call.input,
            "words": list(call.arguments),
            "files": dict(call.files),
            "outputFile": call.result,
            "seconds": TOOL_LIMITS.seconds,
            "megabytes": TOOL_LIMITS.megabytes // 2,
            "outputBytes": OUTPUT_MEGABYTES << 20,
        }
        result = await self._page.check(to_js(self._source), to_js(request))
        return run_of(result, result.seconds, self._source["name"], call.result)
