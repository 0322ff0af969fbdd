import os

import pytest
from helpers import DANCE, DANCE_ANSWER, assert_refused, gridwork

from gridwork import __version__
from gridwork.core.files import write_file


def test_samples(problem):
    assert problem.samples()
    for sample, answer in problem.samples():
        result = gridwork("solve", problem.name, stdin=sample.decode())
        assert (result.returncode, result.stdout, result.stderr) == (0, answer.decode(), "")


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("dance", "2 3\n10 60 40\n50 20 30\n", DANCE_ANSWER),
        ("queen", "1 1 5\n7\n", "Wrong Board\n"),
        ("flood", f"1 1 1 1 {10**18}\n{2**63 - 1}\n1\n", f"{2**63 - 1 - 10**18}\n"),
    ],
)
def test_beyond_the_statement_is_solved_with_a_note(name, text, answer):
    result = gridwork("solve", name, stdin=text)
    assert (result.returncode, result.stdout) == (0, answer)
    assert result.stderr.count("\n") == 1 and "beyond the statement" in result.stderr


def test_output_file_survives_a_failed_run(tmp_path):
    (tmp_path / "in").write_text(DANCE)
    assert gridwork("solve", "dance", "-o", "out", "in", cwd=tmp_path).stdout == ""
    assert_refused(gridwork("solve", "dance", "-o", "out", stdin="2 3 1", cwd=tmp_path), "1 found")
    assert_refused(gridwork("solve", "dance", "in", "-o", "in", cwd=tmp_path), "being read")
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"in": DANCE, "out": DANCE_ANSWER}


def test_an_interrupted_write_changes_nothing(tmp_path):
    def pieces():
        yield b"half"
        raise KeyboardInterrupt

    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_file(tmp_path / "out", pieces())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "gridwork list"),
        (["solve", "chess"], "there is no problem"),
        (["solve", "dance", "missing"], "missing: No such file"),
        (["solve", "dance", "."], "directory"),
        (["solve", "dance", "-o", "no/such"], "no folder"),
    ],
)
def test_bad_usage(words, cause, tmp_path):
    assert_refused(gridwork(*words, stdin=DANCE, cwd=tmp_path), cause)


def test_version_help_and_list():
    assert gridwork("--version").stdout == f"gridwork {__version__}\n"
    assert "gridwork solve dance" in gridwork("--help").stdout
    names = [line.split()[0] for line in gridwork("list").stdout.splitlines() if line[:1].isalpha()]
    assert names == ["queen", "flood", "dance"]


@pytest.mark.parametrize("words", ["list", "statement flood", "editorial dance", "--help"])
def test_texts_do_not_load_numpy(words):
    result = gridwork(*words.split(), env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0 and "argparse" in result.stderr and "numpy" not in result.stderr
