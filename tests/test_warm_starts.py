"""A Python program's short runs are forks of one interpreter, and behave as real ones do."""

import sys

import pytest
from helpers import judge, solution

from gridwork import problems
from gridwork.judging.protocol import Limits
from gridwork.running.programs import Source

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks programs")

LIMITS = Limits(2, 256)
PROGRAMS = {
    "streams": "import sys\nprint(input()[::-1], 'ё', __name__); sys.stderr.write('x'); exit(3)",
    "descriptors": "import os\nos.write(1, open(0, 'rb').read() + bytes(os.fstat(0).st_size))",
    "traceback": "def f(x):\n    return 1 // x\nf(0)",
    "message": "import sys\nsys.exit('no')",
    "thread": "import threading, time\nthreading.Timer(0.05, print, [input()]).start()",
    "open file": "out = open(1, 'w')\nout.write('kept')",
    "own stream": "import os, sys\nclass Out(list):\n    write = list.append\n"
    "    def flush(self): os.write(1, ''.join(self).encode()); self.clear()\n"
    "sys.stdout = Out()\nprint('kept')",
    "exit handler": "import atexit\natexit.register(print, 'last')",
    "neighbour": "import heapq\nprint(heapq.OWN)",
    "deep stack": "import sys, functools\nsys.setrecursionlimit(10**6)\n"
    "f = functools.lru_cache(None)(lambda n: n and f(n - 1) + 1)\nprint(f(100_000))",
    "state": "import math\nprint(hasattr(math, 'seen'))\nmath.seen = True",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_fork_ends_as_a_real_run_does(name, tmp_path):
    (tmp_path / "a.py").write_text(PROGRAMS[name], "utf-8")
    (tmp_path / "heapq.py").write_text("OWN = 1" if name == "neighbour" else "")
    with Source(tmp_path / "a.py").prepared(LIMITS) as program:
        runs = [one.run(b"abc\n", LIMITS) for one in (program, program.warmed(), program.warmed())]
    real, *forks = ((one.output, one.usage.code, one.usage.stderr, one.crash) for one in runs)
    assert forks == [real, real] and any(real)


def test_forks_share_an_interpreter_but_not_their_random_numbers(tmp_path):
    (tmp_path / "a.py").write_text("import random\nprint(hash('a'), random.random())")
    with Source(tmp_path / "a.py").prepared(LIMITS) as program:
        first, second = (program.warmed().run(b"", LIMITS).output.split() for _ in range(2))
    assert first[0] == second[0] and first[1] != second[1]


def test_a_fork_is_stopped_at_the_limit(tmp_path):
    (tmp_path / "a.py").write_text("hangs = input() == 'hang'\nwhile hangs: pass")
    with Source(tmp_path / "a.py").prepared(LIMITS) as program:
        warm = program.warmed()
        assert warm.run(b"hang\n", Limits(0.2, 256)).usage.seconds > 0.2
        assert warm.run(b"end\n", LIMITS).usage.code == 0


@pytest.mark.toolchain
def test_what_fails_only_in_a_fork_is_no_verdict(tmp_path):
    fails_in_a_fork = "import sys\nassert not sys._getframe().f_back\n"
    (tmp_path / "a.py").write_text(fails_in_a_fork + solution("queen", "queen.py").read_text())
    report = judge(problems.load("queen"), Source(tmp_path / "a.py"))
    assert report.verdict == "AC"
