"""Programs under `grade`, against files and a loopback server that these tests set up."""

import json
import os
import socket

import pytest
from helpers import ROOMY, contents, once, require
from programs import DEEP

from gridwork import problems
from gridwork.judging.protocol import CompileError, Files, Limits
from gridwork.reports.words import detail
from gridwork.running.languages import all_tools, language_of
from gridwork.running.programs import Source
from gridwork.running.sandbox import NoSandbox, open_sandbox
from gridwork.running.workspace import Host

TRY_EACH = """
import json, os, socket
def works(attempt):
    try:
        return attempt() is not None
    except (OSError, KeyError):
        return False
print(json.dumps([name for name, attempt in {%s}.items() if works(attempt)]))
"""


def written(folder, text, suffix="py"):
    (folder / "a" / "b").mkdir(parents=True, exist_ok=True)
    (folder / "a" / "b" / f"mine.{suffix}").write_text(text)
    return folder / "a" / "b" / f"mine.{suffix}"


def confined(*private, tools=()):
    require("bwrap")
    try:
        return Host(sandbox=open_sandbox([*all_tools(), *map(str, tools)], private))
    except NoSandbox:
        pytest.skip("bubblewrap does not work here")


def test_only_its_own_folder_is_open(tmp_path, monkeypatch):
    monkeypatch.setenv("COACHS_SECRET", "1")
    (secret := tmp_path / "classmate.py").write_text("mine")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "own folder": "open('scratch', 'w')",
            "own temporary folder": "open(os.environ['TMPDIR'] + '/scratch', 'w')",
            "read": f"open({str(secret)!r})",
            "write": f"open({str(tmp_path / 'new')!r}, 'w')",
            "write above": "open('../new', 'w')",
            "solution": f"open({str(problems.load('queen').accepted('.py'))!r})",
            "network": f"socket.create_connection({server.getsockname()!r}, 5)",
            "variable": "os.environ['COACHS_SECRET']",
            "process": f"os.stat('/proc/{os.getpid()}')",
        }
        text = TRY_EACH % ", ".join(f"{name!r}: lambda: {code}" for name, code in attempts.items())
        source = written(tmp_path, text)
        before = contents(tmp_path)
        assert json.loads(once(Source(source, host=confined())).run.output) == list(attempts)[:2]
        assert contents(tmp_path) == before
        assert json.loads(once(Source(source)).run.output) == list(attempts)


def test_private_files_inside_an_installation_are_hidden(tmp_path):
    names = "bin/tool", "data", "class/one.py", "two.py", "lib/python3/site-packages/gridwork/a.py"
    for name in names:
        (tmp_path / "kit" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "kit" / name).write_text("text")
    (kit := tmp_path / "link").symlink_to(tmp_path / "kit")
    reads = (f"{name!r}: lambda: open({str(kit / name)!r}).read() or None" for name in names)
    source = written(tmp_path, TRY_EACH % ", ".join(reads))
    host = confined(kit / "class", kit / "two.py", tools=[kit / "bin" / "tool"])
    assert json.loads(once(Source(source, host=host)).run.output) == ["bin/tool", "data"]


def test_the_compiler_is_confined_too(tmp_path):
    require("gcc")
    (tmp_path / "classmate.c").write_text('int puts(const char*); int main() { puts("7"); }')
    source = written(tmp_path, f'#include "{tmp_path}/classmate.c"\n', "c")
    assert once(Source(source)).verdict == "AC"
    with pytest.raises(CompileError, match="No such file"):
        once(Source(source, host=confined()))


def test_a_link_is_no_output(tmp_path):
    (tmp_path / "answer").write_text("7\n")
    source = written(tmp_path, f"import os; os.symlink({str(tmp_path / 'answer')!r}, 'out')")
    assert once(Source(source, Files(None, "out"), host=confined())).run.missing_file == "out"


@pytest.mark.parametrize(
    ("text", "verdict", "code"),
    [
        ("import os; os.abort()", "RE", -6),
        ("raise SystemExit(255)", "RE", 255),
        ("while True: pass", "TLE", -9),
        ("import time; time.sleep(99)", "TLE", -9),
        ("b'x' * (70 << 20); print(7)", "MLE", None),
    ],
)
def test_verdicts_are_the_same_inside(text, verdict, code, tmp_path):
    trial = once(Source(written(tmp_path, text), host=confined()), Limits(0.5, 64))
    assert trial.verdict == verdict and code in (None, trial.run.usage.code)


@pytest.mark.toolchain
@pytest.mark.parametrize("suffix", DEEP)
def test_every_language_works_inside(suffix, tmp_path):
    source = written(tmp_path, DEEP[suffix], suffix)
    require(language_of(source).tools[0])
    assert once(Source(source, host=confined(tmp_path)), ROOMY).verdict == "AC"


@pytest.mark.parametrize(
    ("text", "verdict", "words"),
    [
        ("import os, time\nfor _ in range(7): os.fork()\ntime.sleep(9)", "RE", "64 processes"),
        ("for n in range(30): open(str(n), 'wb').write(bytes(10 << 20))", "OLE", "256 MB of files"),
        ("open('/dev/shm/a', 'wb').truncate(300 << 20)", "OLE", "256 MB of files"),
    ],
)
def test_processes_and_written_bytes_are_capped(text, verdict, words, tmp_path):
    trial = once(Source(written(tmp_path, text), host=confined()), Limits(10, 2048))
    assert trial.verdict == verdict and words in detail(trial)
