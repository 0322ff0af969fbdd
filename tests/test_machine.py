"""A fault of the machine is an error, never a verdict or a traceback."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from glob import glob

import pytest
from helpers import (
    DANCE,
    DANCE_ANSWER,
    GRIDWORK,
    ROOT,
    assert_refused,
    filled,
    gridwork,
    require,
    shell,
    solution,
)
from programs import DEEP


def on_a_new_disk(options, command, folder):
    mount = f"mount -t tmpfs -o {options} none ."
    if shell(f"unshare -rm {mount}", folder).returncode:
        pytest.skip("no disk can be mounted here")
    return shell(f"unshare -rm sh -c '{mount}; cd $PWD; {command}'", folder)


@pytest.mark.parametrize(
    ("kilobytes", "source"), [(1100, "queen.py"), (64, "queen.cpp"), (200, "queen.cpp")]
)
def test_a_full_disk(kilobytes, source, tmp_path):
    require("g++")
    judge = f"TMPDIR=$PWD gridwork judge queen --json {solution('queen', source)}"
    assert_refused(on_a_new_disk(f"size={kilobytes}k", judge, tmp_path), "no space is left")


@pytest.mark.parametrize("option", ["--save", "--html"])
def test_a_read_only_destination_is_refused_before_judging(option, tmp_path):
    (tmp_path / "disk").mkdir()
    judge = f"gridwork judge queen --json {option} kept -- touch {tmp_path / 'ran'}"
    assert_refused(on_a_new_disk("ro", judge, tmp_path / "disk"), "kept: Read-only")
    assert os.listdir(tmp_path) == ["disk"]


@pytest.mark.parametrize("way", ["f", "< f", "- | cat"])
def test_a_small_input_needs_little_address_space(way, tmp_path):
    (tmp_path / "f").write_text(DANCE)
    result = shell(f"ulimit -v 500000; cat f | gridwork solve dance {way}", tmp_path)
    assert result.stdout == DANCE_ANSWER


@pytest.mark.parametrize(
    ("command", "code", "said"),
    [
        ("solve dance <&-", 2, "standard input is closed"),
        ("solve dance f >&-", 2, "standard output is closed"),
        ("list >&-", 2, "standard output is closed"),
        ("statement flood >&-", 2, "standard output is closed"),
        ("judge queen -- true >&-", 2, "standard output is closed"),
        ("solve dance f >/dev/full", 2, "No space"),
        ("solve dance missing 2>&-", 2, ""),
        ("solve dance missing 2>/dev/full", 2, ""),
        ("solve dance f -o out <&- >&- 2>&- && grep -q '4 2 3' out", 0, ""),
        ("judge queen -- true <&- 2>&- >out", 1, ""),
    ],
)
def test_closed_streams(command, code, said, tmp_path):
    (tmp_path / "f").write_text(DANCE)
    result = shell(f"gridwork {command}", tmp_path)
    assert (result.returncode, result.stdout) == (code, "")
    assert said in result.stderr and result.stderr.count("\n") == bool(said)


@pytest.mark.parametrize("module", ["argparse", "gridwork.core.contract", "datetime", "numpy.lib"])
def test_ctrl_c_during_start_up(module):
    code = f"""
import os, sys
def press(event, args):
    if event == "import" and args[0] == {module!r}:
        os.kill(os.getpid(), 2)
sys.addaudithook(press)
from gridwork.cli.main import run
run()"""
    result = subprocess.run(
        [sys.executable, "-c", code, "solve", "dance"], input=b"", capture_output=True
    )
    assert (result.returncode, result.stderr) == (130, b"")


def test_an_interrupted_compile_leaves_nothing(tmp_path):
    require("g++")
    (tmp_path / "tmp").mkdir()
    os.mkfifo(tmp_path / "never.h")
    (tmp_path / "a.cpp").write_text('#include "never.h"')
    environment = {**os.environ, "TMPDIR": str(tmp_path / "tmp")}
    with subprocess.Popen(
        [*GRIDWORK, "judge", "queen", tmp_path / "a.cpp"], env=environment
    ) as judge:
        # Unlike rglob, this passes over a folder that the judge has just removed.
        while not glob("**/*.s", root_dir=tmp_path / "tmp", recursive=True, include_hidden=True):
            assert judge.poll() is None
            time.sleep(0.01)
        judge.send_signal(signal.SIGINT)
    assert (judge.returncode, os.listdir(tmp_path / "tmp")) == (130, [])


@pytest.mark.parametrize(
    "words",
    [
        "solve dance @.missing",
        "validate dance @ @.missing",
        "judge queen @",
        "judge queen --save @.kept -- true",
        "export flood --format domjudge -o @.zip",
        "list @",
    ],
)
def test_escape_codes_in_names_stay_text(words, tmp_path):
    name = "a\x1b[2J\x9b"
    (tmp_path / name).write_text(DANCE)
    result = gridwork(*words.replace("@", name).split(" "), cwd=tmp_path)
    assert "a\\x1b[2J\\x9b" in result.stdout + result.stderr
    assert not {"\x1b", "\x9b"} & set(result.stdout + result.stderr)


@pytest.mark.toolchain
def test_a_stack_that_cannot_be_raised_is_named(tmp_path):
    require("g++")
    (tmp_path / "a.cpp").write_text(DEEP["cpp"])
    result = shell("ulimit -s 8192; gridwork judge queen a.cpp --json", tmp_path)
    findings = json.loads(result.stdout)["findings"]
    assert [found["kind"] for found in findings] == ["stack-limit"]
    assert "could not be raised" in findings[0]["text"] and "8 MB" in findings[0]["text"]
    graded = shell("ulimit -s 8192; gridwork grade queen a.cpp -o a.csv", tmp_path).stdout
    assert "not be raised" in graded and "not be raised" in (tmp_path / "a.csv").read_text("utf-8")


@pytest.mark.parametrize("folder", ["wording", "problems/queen"])
@pytest.mark.parametrize("damage", ["rm", "printf '\\377' >"])
def test_a_missing_or_damaged_catalogue_is_named(folder, damage, tmp_path):
    shutil.copytree(ROOT / "src/gridwork", tmp_path / "gridwork")
    result = shell(f"{damage} gridwork/{folder}/ru.po; python -m gridwork list --lang ru", tmp_path)
    assert_refused(result, f"{folder}/ru.po is missing or damaged")


@pytest.mark.parametrize("disk", ["size=40k", "size=2m", "nr_inodes=12"])
def test_a_full_disk_is_no_missing_compiler_and_replaces_no_table(disk, tmp_path):
    require("g++")
    filled(tmp_path, {"marks.csv": "complete", "a.cpp": "#include <regex>\nint main() {}"})
    (tmp_path / "disk").mkdir()
    grade = "TMPDIR=$PWD gridwork grade queen ../a.cpp --fresh --force -o ../marks.csv"
    fill = "head -c 2008k /dev/zero >junk; " if disk == "size=2m" else ""
    assert_refused(on_a_new_disk(disk, fill + grade, tmp_path / "disk"), "no space is left")
    assert (tmp_path / "marks.csv").read_text() == "complete"


@pytest.mark.parametrize(
    ("tool", "script", "said"),
    [
        ("g++", "kill -9 $$", "was killed"),
        (
            "bwrap",
            'case "$*" in *--chdir*) echo "bwrap: no memory" >&2; exit 1;; esac',
            "no memory",
        ),
    ],
)
def test_a_tool_that_the_machine_stops_costs_no_mark(tool, script, said, tmp_path):
    filled(tmp_path, {f"bin/{tool}": f"#!/bin/sh\n{script}\n", "a.cpp": "int main() {}"})
    (tmp_path / "bin" / tool).chmod(0o755)
    grade = "PATH=$PWD/bin:$PATH gridwork grade queen a.cpp --fresh -o marks.csv"
    assert_refused(shell(grade, tmp_path), said)
    assert not (tmp_path / "marks.csv").exists()
