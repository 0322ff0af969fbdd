"""Programs that use files instead of their standard streams."""

import json
import subprocess

import pytest
from helpers import gridwork, require, solution

RIGHT = solution("queen", "queen.py").read_text()
WRONG = RIGHT.replace("enumerate(route, 1)", "enumerate(route[::-1], 1)")
READS, WRITES = "sys.stdin = open({!r})\n", "sys.stdout = open({!r}, 'w')\n"
BOTH = READS.format("input.txt") + WRITES.format("output.txt")


def judged(folder, text, *words):
    (folder / "a.py").write_text("import sys\n" + text)
    return json.loads(gridwork("judge", "queen", "a.py", "--json", *words, cwd=folder).stdout)


def warning(report):
    return "".join(found["text"] for found in report["findings"] if found["kind"] == "files")


@pytest.mark.parametrize(
    ("start", "names"),
    [
        (BOTH, "input.txt, output.txt"),
        (READS.format("INPUT.TXT") + WRITES.format("OUTPUT.TXT"), "INPUT.TXT, OUTPUT.TXT"),
        (READS.format("chess.in"), "chess.in"),
        (WRITES.format("chess.out"), "chess.out"),
        (
            "n = 'chess'; sys.stdin = open(n + '.in'); sys.stdout = open(n + '.out', 'w')\n",
            "chess.in, chess.out",
        ),
        ("open('log.txt', 'w').write('x'); " + READS.format("input.txt"), "input.txt"),
    ],
)
@pytest.mark.parametrize(
    ("body", "verdict"), [(RIGHT, "AC"), (WRONG, "WA")], ids=["right", "wrong"]
)
def test_a_program_is_judged_through_its_files(start, names, body, verdict, tmp_path):
    (tmp_path / "input.txt").write_text("stale")
    report = judged(tmp_path, start + body, "--samples")
    assert report["verdict"] == verdict and f"({names})" in warning(report)
    assert report["runs"][0]["got"][0].isdigit()
    assert {path.name for path in tmp_path.iterdir()} == {"a.py", "input.txt"}


@pytest.mark.parametrize(
    "start",
    [
        "# open('input.txt'), open('output.txt')\n",
        "open('debug.txt', 'w').write('1')\n",
        "import os\nif os.path.exists('input.txt'): " + READS.format("input.txt"),
    ],
)
@pytest.mark.parametrize(
    ("body", "verdict"), [(RIGHT, "AC"), (WRONG, "WA")], ids=["right", "wrong"]
)
def test_a_program_that_works_with_streams_gets_no_warning(start, body, verdict, tmp_path):
    report = judged(tmp_path, start + body, "--samples")
    assert (report["verdict"], warning(report)) == (verdict, "")


@pytest.mark.toolchain
def test_a_crash_after_reading_is_the_programs_own(tmp_path):
    report = judged(tmp_path, "n = open('input.txt').read()\nn[99]\nopen('output.txt', 'w')")
    assert [(one["kind"], one["line"]) for one in report["findings"]] == [
        ("exception", 3),
        ("files", 2),
    ]


def test_streams_can_be_insisted_on(tmp_path):
    report = judged(tmp_path, BOTH + RIGHT, "--files", "-", "-")
    assert report["verdict"] == "RE" and "Leave out --files" in warning(report)
    report = judged(tmp_path, BOTH + RIGHT, "--files", "input.txt", "output.txt", "--samples")
    assert (report["verdict"], report["findings"]) == ("AC", [])


@pytest.mark.toolchain
def test_an_executables_files_are_found(tmp_path):
    opening = 'freopen("chess.in", "r", stdin); int m, n, k;'
    text = solution("queen", "queen.cpp").read_text().replace("int m, n, k;", opening)
    subprocess.run([require("g++"), "-xc++", "-"], input=text, text=True, cwd=tmp_path, check=True)
    report = json.loads(gridwork("judge", "queen", "./a.out", "--json", cwd=tmp_path).stdout)
    assert report["verdict"] == "AC" and "(chess.in)" in warning(report)


@pytest.mark.toolchain
def test_one_class_can_hold_both_sorts(tmp_path):
    require("g++")
    text = solution("queen", "queen.cpp").read_text()
    opening = 'freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout); int m, n, k;'
    (tmp_path / "files.cpp").write_text(text.replace("int m, n, k;", opening))
    (tmp_path / "streams.cpp").write_text(text)
    report = json.loads(gridwork("grade", "queen", tmp_path, "--json").stdout)
    assert [one["score"] for one in report["programs"]] == [100, 100]
