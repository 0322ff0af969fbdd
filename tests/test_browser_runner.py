"""The site's Python, with a stand-in for the browser: widening C++, and timing a busy computer."""

import sys
from importlib import import_module
from types import SimpleNamespace

import pytest
from helpers import ROOT

from gridwork.core.waiting import completed
from gridwork.judging.protocol import Limits

LIMITS = Limits(1, 256)


@pytest.fixture
def site(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "site" / "python")
    monkeypatch.setitem(sys.modules, "pyodide.ffi", SimpleNamespace(to_js=lambda value: value))
    return import_module


@pytest.mark.parametrize(
    ("source", "wide"),
    [
        ("unsigned long int a = 1UL, b = -0x1fl;", "unsigned long long int a = 1ULL, b = -0x1fLL;"),
        (
            "#define L long // long\nstd::size_t n;",
            "#define L long long // long\nstd::__wide_size_t n;",
        ),
        ("template <size_t N> size_t f();", "template <size_t N> __wide_size_t f();"),
        ('long /**/ long a = 5LL + 5ULL; long double b = 1.5L; auto c = "long %ld";', None),
        ("long unsigned long a; void* operator new(size_t size);", None),
        ("#define long long long\nlong a;", None),
    ],
)
def test_only_narrow_types_and_numbers_are_widened(source, wide, site):
    assert site("widening").widened(source) == (wide or source)


class Computer:
    """Runs a program that needs `seconds`. Each run and each measuring takes the next slowdown."""

    def __init__(self, seconds, *slowdowns):
        self.seconds, self.slowdowns, self.runs = seconds, list(slowdowns), 0

    async def build(self, source):
        return SimpleNamespace(number=1, messages="")

    async def slowdown(self, seconds):
        return self.slowdowns.pop(0)

    async def run(self, number, request):
        self.runs += 1
        seconds = min(self.seconds * self.slowdowns.pop(0), request["seconds"] + 0.25)
        text = SimpleNamespace(to_bytes=bytes)
        usage = {"code": 0, "seconds": seconds, "megabytes": 1, "overflowed": False}
        return SimpleNamespace(output=text, stderr=text, files=[], **usage)


@pytest.mark.parametrize(
    ("computer", "passes", "runs"),
    [
        (Computer(0.5, 1, 1), True, 1),
        (Computer(0.5, 1, 4, 4, 4), True, 2),  # it became busy after the first measuring
        (Computer(0.5, 1, 4, 1, 1), True, 2),  # it was busy only for a moment
        (Computer(0.5, 1, 4, 1, 4, 4, 4), True, 3),  # the second measuring fell into a lull
        (Computer(1.5, 2, 2, 2, 2, 2), False, 2),
    ],
)
def test_a_run_is_too_slow_only_if_it_is_so_again_at_a_steady_speed(computer, passes, runs, site):
    module = site("browser_runner")
    browser = module.Browser(computer, 0, [LIMITS])
    completed(browser.measure())
    built = completed(module.BrowserProgram(browser, "a.py", "").built(LIMITS))
    assert (completed(built.run(b"", LIMITS)).usage.seconds <= 1, computer.runs) == (passes, runs)
