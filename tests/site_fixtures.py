"""Fixtures for the tests of the built site, which run in Chromium and in Firefox."""

import pytest
from helpers import ROOT, require, solution

from bench.site_driver import BUILT, Pupil, launch_named, serving

BITS = "#include <bits/stdc++.h>\n"
UNLIMITED = "import sys, functools\nsys.setrecursionlimit(10**6)\n"
RIGHT = {path.name: path for path in sorted(ROOT.glob("tests/site/right/*.*"))}


def with_habits(name):
    """Return queen's model solution, which first calls `check` from a file in tests/site/right."""
    habits, model = RIGHT[name].read_text(), solution("queen", f"queen{RIGHT[name].suffix}")
    if model.suffix == ".py":
        return f"{habits}check()\n{model.read_text()}"
    return habits + model.read_text().replace("int main() {", "int main() { check();")


@pytest.fixture(scope="module")
def server():
    if not BUILT.exists():
        pytest.skip("the site is not built: run `make site`")
    with serving() as server:
        yield server


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def engine(request, playwright):
    if request.param == "firefox":
        require("firefox-esr")
    browser = launch_named(playwright, request.param)
    yield browser
    browser.close()


@pytest.fixture(scope="module")
def pupil_at(engine, server):
    """Return a function that gives a problem's page. The page stays open, as loading is slow."""
    context, current, troubles = engine.new_context(), {}, []
    context.on("weberror", lambda error: troubles.append(error.error))

    def pupil_at(problem):
        if problem not in current:
            for pupil in current.values():
                pupil.page.close()
            current.clear()
            current[problem] = Pupil(context.new_page(), server.url, problem)
        return current[problem]

    yield pupil_at
    context.close()
    assert troubles == []


@pytest.fixture
def visitor(engine):
    """A browser profile that has never seen the site."""
    context = engine.new_context()
    yield context
    context.close()
