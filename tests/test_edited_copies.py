"""An edited copy runs code that its author never ran, so it must not reach outside its folder."""

import json
import socket

import pytest
from helpers import ROOMY, contents, filled, judge, once, require, solution
from test_repair import PASCAL
from test_sandbox import TRY_EACH, confined

from gridwork import problems
from gridwork.formats.companions import companions
from gridwork.reports.text import as_text
from gridwork.running import confinement
from gridwork.running.hazards import find_hazard
from gridwork.running.languages import language_of
from gridwork.running.programs import Source

PYTHON = solution("queen", "queen.py").read_text().replace("board[cell] > 0", "board[cell] > 1")
CPP = solution("queen", "queen.cpp").read_text().replace("move < k;", "move < k - 1;")
DORMANT = {
    "a.py": "import os\nDEBUG = False\nif DEBUG:\n    os.remove('KEPT')\n" + PYTHON,
    "a.cpp": CPP.replace(
        "int m, n, k;", 'int local = 0;\nif (local > 0) freopen("KEPT", "w", stdout); int m, n, k;'
    ),
    "a.pas": PASCAL.replace("value > 0", "value > 1").replace(
        "  read(m,", "  if k = 1 then begin assign(output, 'KEPT'); rewrite(output) end; read(m,"
    ),
}


def hazard_of(path):
    files = list(companions(path.parent, (language := language_of(path)).name))
    return find_hazard(path, language.suffixes[0], files)


@pytest.fixture
def unconfined(monkeypatch):
    """Behave as on Windows or macOS."""
    monkeypatch.setattr(confinement, "is_available", lambda: False)


def judged(folder, name, text):
    require({"py": "python3", "cpp": "g++", "pas": "fpc"}[name.partition(".")[2]])
    filled(
        folder, {"kept.txt": "mine", name: text.replace("KEPT", (folder / "kept.txt").as_posix())}
    )
    report = judge(problems.load("queen"), Source(folder / name))
    assert (folder / "kept.txt").read_text() == "mine"
    return report


@pytest.mark.posix
@pytest.mark.parametrize("name", DORMANT)
@pytest.mark.toolchain
def test_the_line_is_found_and_dormant_code_does_no_harm(name, tmp_path):
    assert "repair" in [found.kind for found in judged(tmp_path, name, DORMANT[name]).findings]


def test_without_confinement_the_search_is_skipped_and_the_report_says_why(unconfined, tmp_path):
    report = judged(tmp_path, "a.py", DORMANT["a.py"])
    assert not any(found.line for found in report.findings)
    assert "a.py, line 4" in as_text(
        report.report, report.view
    ) and "was not looked for" in as_text(report.report, report.view)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.py",
            "import sys\nsys.stdin = open('input.txt')\nsys.stdout = open('output.txt', 'w')\n"
            + PYTHON,
        ),
        ("a.cpp", CPP.replace("int m, n, k;", 'int m, n, k; if (0) system("pause");')),
    ],
    ids=["files", "pause"],
)
@pytest.mark.toolchain
def test_without_confinement_an_ordinary_program_gets_its_line(name, text, unconfined, tmp_path):
    assert "repair" in [found.kind for found in judged(tmp_path, name, text).findings]


@pytest.mark.posix
@pytest.mark.parametrize("has_bubblewrap", [False, True])
def test_an_edited_copy_can_change_only_its_own_folder(has_bubblewrap, tmp_path):
    kept = str(filled(tmp_path, {"kept": "mine", "a/b/mine.py": ""}) / "kept")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "own folder": "open('output.txt', 'w')",
            "own temporary folder": "open(os.environ['TMPDIR'] + '/scratch', 'w')",
            "thread": "__import__('_thread').start_new_thread(int, ())",
            "write": f"open({kept!r}, 'a')",
            "create": f"open({kept + '2'!r}, 'w')",
            "truncate": f"[os.truncate({kept!r}, 0)]",
            "mode": f"[os.chmod({kept!r}, 0)]",
            "date": f"[os.utime({kept!r}, (0, 0))]",
            "link": f"[os.link({kept!r}, 'linked')]",
            "rename": f"[os.rename({kept!r}, 'moved')]",
            "remove": f"[os.remove({kept!r})]",
            "shell": "os.system('true') == 0 or None",
            "fork": "os.fork() or os._exit(0)",
            "signal": "[os.kill(os.getppid(), 0)]",
            "network": f"socket.create_connection({server.getsockname()!r}, 5)",
        }
        text = TRY_EACH % ", ".join(f"{name!r}: lambda: {code}" for name, code in attempts.items())
        source = Source(tmp_path / "a/b/mine.py", host=confined() if has_bubblewrap else None)
        before = contents(tmp_path)
        assert json.loads(once(source.edited(text), ROOMY).run.output) == list(attempts)[:3]
        assert contents(tmp_path) == before


def hazard(folder, files):
    found = hazard_of(filled(folder, files) / next(iter(files)))
    return found and found.text


@pytest.mark.parametrize(
    ("suffix", "text", "named"),
    [
        ("py", "import shutil", "shutil"),
        ("py", "from os import system as s", "system"),
        ("py", "import os as o\no.popen('a')", "popen"),
        ("py", "from os import *", "*"),
        ("py", "import os\ngetattr(os, 'fo' + 'rk')()", "getattr"),
        ("py", "__import__('socket')", "__import__"),
        ("py", "import os\nopen(os.path.expanduser('~') + 'a', 'w')", "expanduser"),
        ("py", "import os\nopen(os.environ['OUT'], 'w')", "environ"),
        ("py", r"name = r'C:\Users\a.txt'", "C:"),
        ("py", "name = f'../{n}.txt'", "../"),
        ("py", "import os\nopen(os.path.join('..', 'a'), 'w')", ".."),
        ("py", "import os\nos.path.os.system('a')", "system"),
        ("cpp", 'int main() { system("del a"); }', "system"),
        ("cpp", '#define OUT "/home/a.txt"\nint main() {}', "/home"),
        ("cpp", "#define RUN popen\nint main() {}", "popen"),
        ("cpp", 'std::ofstream f(R"(D:\\a)");', "D:"),
        ("cpp", "#include <sys/socket.h>", "sys/socket.h"),
        ("cpp", '#include "windows.h"', "windows.h"),
        ("cpp", '#include "../far.h"', "../far.h"),
        ("cpp", "auto p = std::filesystem::current_path().parent_path();", "filesystem"),
        ("c", "int main() { fork(); }", "fork"),
        ("pas", r"begin ASSIGN(f, 'c:\a.txt') end.", "c:"),
        ("pas", "uses SysUtils, Dos; begin end.", "Dos"),
        ("pas", "uses SysUtils; begin ExecuteProcess('a', '') end.", "ExecuteProcess"),
        ("pas", "begin chdir(s) end.", "chdir"),
        ("pas", "procedure a; external 'c';", "external"),
    ],
)
def test_a_source_that_can_reach_outside_is_known(suffix, text, named, unconfined, tmp_path):
    assert named in hazard(tmp_path, {f"a.{suffix}": text})


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.py": "import tools.debug",
            "tools/debug.py": "import deep",
            "deep.py": "import subprocess",
        },
        {"a.cpp": '#include "debug.h"', "debug.h": "#define LOG subprocess; popen"},
        {"a.pas": "uses Debug; begin end.", "debug.pas": "unit debug; uses process;"},
        {"a.pas": "{$I more.inc} begin end.", "more.inc": "uses process;"},
    ],
)
def test_the_files_that_it_uses_count_too(files, unconfined, tmp_path):
    assert hazard(tmp_path, files)


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "import io, os, sys\nread = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline"},
        {"a.py": '"""See C:/a."""\na.remove(1 / 2)  # os.system("/a")\nprint("x:", "...\\n", "/")'},
        {
            "a.py": "import helper\nopen('chess' + '.out', 'w').write('1\\n')",
            "helper.py": "import heapq",
        },
        {"a.cpp": '#define T "a"\nint link() { freopen(T".in", "r", stdin); }'},
        {
            "a.cpp": "#include \"pch.h\"\nint a = remove(v.begin(), v.end(), '/'); // system",
            "pch.h": "",
        },
        {"a.cpp": "#include <ext/pb_ds/assoc_container.hpp>\n#include <conio.h>"},
        {"a.pas": "{$I+} uses Crt, System.SysUtils; begin assign(input, 'input.txt') end."},
    ],
)
def test_an_ordinary_source_cannot(files, unconfined, tmp_path):
    assert hazard(tmp_path, files) is None


def test_no_shipped_solution_can(problem, unconfined):
    assert [path.name for path in problem.solutions("*") if hazard_of(path)] == []
