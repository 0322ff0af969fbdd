"""A new problem is one new folder: tests/toy goes through every command, with no tool edited."""

import json
import os
import re
import shutil

import pytest
from helpers import FEW_LANGUAGES, ROOT, gridwork

from gridwork import problems

PACKAGE = ROOT / "src" / "gridwork"


@pytest.mark.toolchain
def test_a_toy_problem_works_in_every_command(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "lib" / "gridwork")
    toy = shutil.copytree(ROOT / "tests" / "toy", tmp_path / "lib/gridwork/problems/mirror")
    environment, used = {**os.environ, **FEW_LANGUAGES, "PYTHONPATH": str(tmp_path / "lib")}, set()

    def run(command, *words, code=0):
        used.add(command)
        words = words if command in ("list", "doctor", "completion") else ("mirror", *words)
        result = gridwork(command, *words, stdin="1 2\n3 4\n", cwd=tmp_path, env=environment)
        assert result.returncode == code, result.stderr
        return result.stdout

    assert "mirror each row" in run("list")
    assert re.search(r"Python +3\.\d+", run("doctor"))
    assert "mirror" in run("completion", "bash")
    assert run("solve") == "4 3\n"
    assert run("gen", "--size", "2x3").startswith("2 3\n")
    assert "4 tests" in run("tests", "-o", "test")
    assert run("validate", *tmp_path.glob("test/*.in")).count(": valid") == 4
    assert "0 ≤ цифра ≤ 9" in run("statement", "--lang", "ru")
    assert "Reverse" in run("editorial")
    assert "backwards" in run("explain", "--html", "page.html")
    assert "Mirrored" in (tmp_path / "page.html").read_text("utf-8")
    for kind in "cpp", "python", "kattis", "icpc", "domjudge", "polygon":
        run("export", "--format", kind, "-o", "mine.py" if kind == "python" else kind)
    assert (tmp_path / "icpc/submissions/accepted/mirror.cpp").read_text().startswith("#include")
    assert "AC: passed 4 tests" in run("judge", "mine.py")
    report = json.loads(run("judge", toy / "solutions/wrong_answer/copy.py", "--json", code=1))
    assert report["counterexample"]["input"] in ("1 2\n0 1\n", "1 2\n1 0\n")
    assert report["findings"][0]["text"] == "Reverse each row."
    assert re.search(r"mine.py +100 +AC", run("grade", "mine.py"))
    # Three commands take no built-in problem, and the two others need the site's parts.
    used |= {"example", "stress", "verify", "serve", "site"}
    assert used == {path.stem for path in PACKAGE.glob("cli/commands/[a-z]*.py")}


def test_no_tool_names_a_problem():
    tools = [
        path
        for path in PACKAGE.rglob("*.*")
        if path.suffix in (".py", ".js") and "problems" not in path.relative_to(PACKAGE).parts
    ]
    names = re.compile(rf"\b({'|'.join(problems.names())})\b", re.IGNORECASE)
    naming = {
        path.relative_to(PACKAGE).as_posix()
        for path in tools
        if names.search(path.read_text("utf-8"))
    }
    assert naming == {"__init__.py", "cli/arguments.py"}  # the public API, and the help's examples
