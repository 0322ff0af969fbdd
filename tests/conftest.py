import os
import signal
import sys

import pytest
import warm
from helpers import ROOT, compiled
from hypothesis import settings
from warm import inline as warm_inline

from gridwork import problems

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=200
)
settings.load_profile("seeded")
for name in "GRIDWORK_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES":
    os.environ.pop(name, None)
# Without its bytecode, each new interpreter would compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ["GRIDWORK_CACHE"] = str(ROOT / "build" / "cache")
os.environ["LANG"] = "C.UTF-8"
# A version manager's python3 is a script that starts slowly, and the tests start it many times.
os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
# A background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

if os.name != "nt":
    pytest_plugins = ["pages", "site_fixtures"]

# The other modules lean on a POSIX shell, signals or terminals.
ON_WINDOWS = (
    "windows runner verdicts judging scoring grade findings reducer library fourth_problem "
    "integer_width collecting pupils ranking"
)


def pytest_ignore_collect(collection_path):
    if not collection_path.name.startswith("test_"):
        return None
    name = collection_path.stem.removeprefix("test_")
    return (name not in ON_WINDOWS.split() if os.name == "nt" else name == "windows") or None


def _repeats_chromium(item):
    """The judge on the site is the same code in both browsers, and each judging takes seconds."""
    is_judging = "pupil_at" in item.fixturenames and not item.get_closest_marker("firefox")
    return is_judging and item.callspec.params["engine"] == "firefox"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    if not os.environ.get("BOTH_BROWSERS"):
        items[:] = [item for item in items if not _repeats_chromium(item)]
    for item in items:
        if item.path.parent.name == "site":
            item.add_marker(pytest.mark.site)
        elif "browser" in item.fixturenames:
            item.add_marker(pytest.mark.toolchain)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skips: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def warm_command():
    with warm.serving():
        yield


@pytest.fixture
def inline(monkeypatch):
    """Run Python sources without processes or limits, in this process and in warm commands.

    A diagnosis takes hundreds of runs. Use this where the report is tested, and not the runner.
    """
    monkeypatch.setattr(warm_inline.Source, "prepared", warm_inline.prepared)
    monkeypatch.setenv(warm_inline.VARIABLE, "1")


@pytest.fixture(params=problems.names())
def problem(request):
    return problems.load(request.param)


@pytest.fixture(scope="session")
def cpp():
    """Each problem's accepted C++ solution, compiled."""
    flags = "-O2", "-std=c++17", "-Wall", "-Wextra", "-Werror"
    sources = {name: problems.load(name).accepted(".cpp") for name in problems.names()}
    return {name: compiled(path.read_bytes(), *flags) for name, path in sources.items()}
