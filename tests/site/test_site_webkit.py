"""The site in WebKitGTK, which has no stack switching and words its traps in its own way."""

import pytest
from helpers import require, solution
from site_fixtures import BITS, with_habits

from bench.webkit_driver import webkit_pupil


@pytest.fixture(scope="module")
def pupil(server):
    require("WebKitWebDriver")
    with webkit_pupil(server.url, "queen") as pupil:
        yield pupil


def test_python_gets_a_line_for_a_crash_and_100_for_the_model(pupil):
    pupil.write("x = []\nx[1]")
    assert pupil.press("Run").startswith("RE") and pupil.marked == ["x[1]"]
    pupil.write(solution("queen", "queen.py").read_text())
    assert pupil.press("Judge").endswith("100 of 100")


def test_cpp_gets_100(pupil):
    pupil.write(with_habits("exceptions.cpp"), "a.cpp")
    assert pupil.press("Judge").endswith("100 of 100")


@pytest.mark.parametrize(
    ("statement", "crash"),
    [
        ("*(volatile int*)(0xF0000000u + m) = 1;", "SIGSEGV"),
        ("volatile int zero = 0; return m / zero;", "SIGFPE"),
        ("return std::vector<int>(1).at(m);", "SIGABRT"),
    ],
)
def test_a_crash_gets_its_kind_and_its_line(statement, crash, pupil):
    pupil.write(f"{BITS}int main() {{ int m; std::cin >> m;\n{statement}\n}}", "a.cpp")
    assert pupil.press("Run").startswith("RE") and crash in pupil.results
    assert pupil.marked == [statement]


def test_a_very_deep_recursion_names_its_line_and_gets_no_verdict(pupil):
    deep = "int f(int n) {\nvolatile int a = 0;\nreturn n ? f(n - 1) + a : 0; }\n"
    pupil.write(f"{BITS}{deep}int main() {{ return f(900000); }}", "a.cpp")
    assert pupil.press("Run").startswith("Line 4: This recursion")
