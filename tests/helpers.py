import hashlib
import io
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import warm
from hypothesis import strategies as st

from gridwork import problems
from gridwork.core.waiting import completed
from gridwork.diagnosis.detectors.crashes import finding_of
from gridwork.diagnosis.evidence import Cost
from gridwork.diagnosis.pipeline import examine
from gridwork.diagnosis.reasons import why_wrong
from gridwork.diagnosis.report import Report
from gridwork.judging import suite
from gridwork.judging.examiner import Examiner
from gridwork.judging.generated import GeneratedSuite
from gridwork.judging.inprocess import InProcess
from gridwork.judging.judge import Options
from gridwork.judging.protocol import CompileError, Limits, Listing, Program
from gridwork.judging.tests import Suite, Test
from gridwork.reports.findings import sentence
from gridwork.reports.view import View
from gridwork.running.cache import DiskCache
from gridwork.running.languages import KNOWN
from gridwork.running.programs import Source

ROOT = Path(__file__).parent.parent
GRIDWORK = [sys.executable, "-m", "gridwork"]
ROOMY = Limits(30, 256)
DANCE = "2 3\n1 6 4\n5 2 3\n"
DANCE_ANSWER = "4 2 3\n1 6 5\n"
# With these variables `doctor` tries only Python and C++, instead of every compiler that is here.
FEW_LANGUAGES = {one.variable: "absent" for one in KNOWN if one.name not in ("Python", "C++")}


def gridwork(*words, stdin="", fresh=False, **options):
    """Run the command. Only a `fresh` one has its own hash seed, and this process's limits."""
    is_warm = not fresh and options.keys() <= {"cwd", "env", "check"}
    command = [*(warm.command if is_warm else GRIDWORK), *map(str, words)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", **options)


@cache
def suite_texts(name):
    return list(suite.texts(problems.load(name)))


def on_a_terminal(*words, **variables):
    """All that the command shows there."""
    ours, theirs = os.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    environment = {**os.environ, "TERM": "xterm", **variables}
    with subprocess.Popen([*warm.command, *map(str, words)], env=environment, **streams):
        os.close(theirs)
        shown = b""
        with suppress(OSError), open(ours, "rb", buffering=0) as screen:
            while piece := screen.read(4096):
                shown += piece
    return shown.decode()


def shell(command, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": folder, "env": {**os.environ, "PATH": path, **variables}}
    return subprocess.run(
        command, shell=True, capture_output=True, encoding="utf-8", errors="replace", **options
    )


def warm_shell(command, folder, **variables):
    """Like `shell` but quicker. Limits, signals and closed streams do not reach `gridwork`."""
    path = os.pathsep.join([*warm.folders, os.environ["PATH"]])
    return shell(command, folder, PATH=path, **variables)


def contents(folder):
    paths = sorted(folder.rglob("*"))
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in paths}


def as_program(source):
    """Return a solution as the judge runs it when it looks for known mistakes."""
    return InProcess(source) if source.suffix == ".py" else Source(source)


@cache
def kept_tests(name):
    return GeneratedSuite(problems.load(name), store=DiskCache(), keep_in_memory=True)


class Seen:
    """A report with its view in English: `findings` and `why` are in words."""

    def __init__(self, report, problem="", show_fix=False):
        self.report, self.view = report, View(report, str, problem, show_fix)
        self.findings = self.view.findings
        self.why = self.view.main and (self.view.main.why or None)

    def __getattr__(self, name):
        return getattr(self.report, name)


def judge(problem, program, limits=None, tests=None, ceiling=Cost.SEARCH, observer=None, **options):
    tests = tests or kept_tests(problem.name)
    work = examine(tests, program, limits or tests.limits, Options(**options), ceiling, observer)
    return Seen(completed(work), problem.name)


def examiner_of(problem, runnable, limits=ROOMY):
    return Examiner(kept_tests(problem.name), runnable, limits)


def attempt(examiner, case):
    return completed(examiner.ask(suite.solve_case(examiner.suite.problem, case)))


def verdict_of(program, limits, text, answer):
    examiner = Examiner(Suite([], limits), program, limits)
    return completed(examiner.ask(Test(text, answer))).verdict


def crash_of(trial, listing):
    """The finding for a trial's crash, in words."""
    return worded([finding_of(trial.run.crash, trial, listing)])[0]


def worded(findings):
    return Seen(Report(findings=list(findings))).findings


def refused(name, text, message="Error"):
    """The findings for a source that a compiler has refused with this message."""

    class Refused(Program):
        def listing(self):
            return Listing(name, text.split("\n"), Path(name).suffix)

        def prepared(self, limits):
            raise CompileError(message, name)

    return judge(problems.load("queen"), Refused()).findings


def why_of(examiner, trial):
    return " ".join(map(sentence, completed(why_wrong(examiner, trial))))


def solution(problem, name):
    return next(path for path in problems.load(problem).solutions("*") if path.name == name)


def output_of(command, data):
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def require(program):
    return shutil.which(program) or pytest.skip(f"{program} is not on PATH")


def compiled(source, *flags):
    """Return g++'s executable for these bytes. Workers and later runs share it."""
    command = [require("g++"), *flags, "-xc++", "-"]
    key = repr((command, os.stat(command[0]).st_mtime, source)).encode()
    path = ROOT / "build" / "compiled" / hashlib.sha256(key).hexdigest()[:16]
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        subprocess.run([*command, "-o", draft], input=source, check=True)
        draft.replace(path)
    return path


def assert_refused(result, *causes):
    assert (result.returncode, result.stdout) == (2, "")
    assert "Traceback" not in result.stderr
    for cause in causes:
        assert cause in result.stderr


def shuffled(rows, columns, seed=0):
    return np.random.default_rng(seed).permutation(rows * columns).reshape(rows, columns) + 1


def shapes(low, high):
    return st.tuples(st.integers(low, high), st.integers(low, high))


def grids(shape, values):
    row = st.lists(values, min_size=shape[1], max_size=shape[1])
    return st.lists(row, min_size=shape[0], max_size=shape[0])


def permutations(shape):
    numbers = st.permutations(range(1, shape[0] * shape[1] + 1))
    return numbers.map(lambda flat: np.reshape(flat, shape).tolist())


@st.composite
def fields(draw):
    shape = draw(shapes(1, 4))
    depths = draw(grids(shape, st.integers(0, draw(st.sampled_from([1, 2, 3, 7])))))
    entry = tuple(draw(st.integers(0, side - 1)) for side in shape)
    return depths, draw(permutations(shape)), entry, draw(st.integers(0, np.sum(depths) + 2))


def once(program, limits=ROOMY, text=b""):
    """A trial whose right output is 7."""
    with program.prepared(limits) as runnable:
        examiner = Examiner(Suite([], limits), runnable, limits)
        return completed(examiner.ask(Test(text, b"7\n")))


def filled(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return stream.getvalue()
