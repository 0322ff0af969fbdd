"""Tests that check.cpp, the checker in every package, gives the same verdicts as the judge."""

import random
import subprocess
from xml.etree import ElementTree

import pytest
from helpers import compiled

from gridwork import problems
from gridwork.export import validators
from gridwork.export.formats import FORMATS, Package
from gridwork.export.packages import Options
from gridwork.judging.verdicts import Verdict, compare

GRID, PHRASE = b"1 2\n3 4\n", b"Wrong Board\n"
ANSWERS = GRID, PHRASE, b"0\n", b"10 0 1000000000000\n"
BOM = b"\xef\xbb\xbf"
ASCII_SPACES = [b" ", b"\t", b"\n", b"\v", b"\f", b"\r", b"\r\n", b" \n"]
UNICODE_SPACES = [char for char in map(chr, range(0x80, 0x3001)) if char.isspace()]
# Some readers of text take each of these for a space, for the end of the text, or for nothing.
ODD_BYTES = [
    *(space.encode() for space in [*UNICODE_SPACES, "\u200b"]),
    *(bytes([byte]) for byte in b"\x00\x1a\x1c\x1d\x1e\x1f\x7f\x85\xa0\xff"),
    *(BOM, BOM[:1], BOM[:2], BOM * 2, b"\xff\xfe", b"\xfe\xff"),
]


@pytest.fixture(scope="module")
def checkers(tmp_path_factory):
    """Return a folder with check.cpp built as `check`, and built for CMS as `cms`.

    They start thousands of times, which is quicker without a shared library to load.
    """
    folder = tmp_path_factory.mktemp("checkers")
    (folder / "in").touch()
    for name, flags in ("check", []), ("cms", ["-DCMS"]):
        flags += "-std=c++11", "-Wall", "-Wextra", "-Werror", "-static-libstdc++"
        (folder / name).symlink_to(compiled(validators.checker(), *flags))
    return folder


def run(folder, program, *arguments, stdin=b""):
    command = [folder / program, *arguments]
    result = subprocess.run(command, input=stdin, cwd=folder, capture_output=True)
    return result.returncode, result.stdout


def agreed_verdict(folder, answer, output):
    """Return whether the judge accepts the output, and assert that the checker always agrees."""
    accepted = compare(answer, output)[0] is Verdict.AC
    (folder / "ans").write_bytes(answer)
    (folder / "out").write_bytes(output)
    testlib = run(folder, "check", "in", "out", "ans")
    kattis = run(folder, "check", "in", "ans", "./", "case_sensitive", stdin=output)
    cms = run(folder, "cms", "in", "ans", "out")
    if accepted:
        assert (testlib, kattis, cms) == ((0, b""), (42, b""), (0, b"1.0\n")), (answer, output)
    else:
        assert (testlib, kattis, cms) == ((1, b""), (43, b""), (0, b"0.0\n")), (answer, output)
    return accepted


def random_output(rng, answer):
    """Return the answer's tokens with random ASCII spacing and up to two random changes."""
    pieces = [rng.choice([b"", b"", BOM]), rng.choice([b"", *ASCII_SPACES])]
    for token in answer.split():
        pieces += token, b"".join(rng.choices(ASCII_SPACES, k=rng.randint(1, 2)))
    for _ in range(rng.choice([0, 1, 1, 2])):
        start = rng.randint(0, len(pieces))
        changes = *rng.sample(ODD_BYTES, 2), rng.randbytes(rng.randint(0, 3)), rng.choice(pieces)
        pieces[start : start + rng.randint(0, 1)] = [rng.choice(changes)]
    output = b"".join(pieces)
    if rng.random() < 0.1:
        encoding = rng.choice(["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
        return output.decode(errors="replace").encode(encoding)
    return output


@pytest.mark.parametrize("seed", range(len(ANSWERS)))
@pytest.mark.toolchain
def test_the_checker_and_the_judge_agree_on_random_outputs(seed, checkers):
    rng, answer = random.Random(seed), ANSWERS[seed]
    accepted = [agreed_verdict(checkers, answer, random_output(rng, answer)) for _ in range(150)]
    assert 30 < sum(accepted) < 120  # the outputs must exercise both verdicts


@pytest.mark.parametrize("answer", [GRID, PHRASE])
def test_only_ascii_whitespace_may_surround_tokens(answer, checkers):
    for extra in ASCII_SPACES + ODD_BYTES:
        is_space = extra in ASCII_SPACES
        assert agreed_verdict(checkers, answer, extra + answer) == (is_space or extra == BOM)
        assert agreed_verdict(checkers, answer, answer.replace(b" ", extra)) == is_space
        assert agreed_verdict(checkers, answer, answer.rstrip() + extra) == is_space


@pytest.mark.parametrize(
    ("answer", "output", "accepted"),
    [
        (GRID, GRID, True),
        (GRID, BOM + b" 1\t2 3\r\n\r\n4", True),
        (GRID, b" " + BOM + GRID, False),
        (GRID, GRID.decode().encode("utf-16"), False),
        (GRID, b"1 2\n3 04\n", False),
        (GRID, b"1 2\n3\n", False),
        (GRID, GRID + b"0\n", False),
        (GRID, b"", False),
        (GRID, BOM, False),
        (PHRASE, b"Wrong\nBoard", True),
        (PHRASE, b"wrong board\n", False),
    ],
)
def test_known_verdicts_and_the_checkers_reports(answer, output, accepted, checkers):
    assert agreed_verdict(checkers, answer, output) == accepted
    assert "token" in (checkers / "judgemessage.txt").read_text()
    status, _ = run(checkers, "check", "--group", "1", "in", "out", "ans", "report", "-appes")
    outcome = ElementTree.parse(checkers / "report").getroot().get("outcome")
    assert (status, outcome) == ((0, "accepted") if accepted else (1, "wrong-answer"))


@pytest.mark.parametrize("arguments", [[], ["in", "out", "no-such-answer"]])
def test_the_checker_does_not_blame_a_program_for_the_judges_fault(arguments, checkers):
    assert run(checkers, "check", *arguments)[0] == 3


@pytest.mark.parametrize("kind", [name for name in FORMATS if isinstance(FORMATS[name], Package)])
def test_every_package_has_the_checker(kind):
    path = {
        "kattis": "output_validators/checker/check.cpp",
        "domjudge": "output_validators/checker/check.cpp",
        "icpc": "output_validator/check.cpp",
        "polygon": "files/check.cpp",
    }[kind]
    files = FORMATS[kind].files(problems.load("queen"), Options({}, "en"))
    assert next(data for name, data in files if name == path) == validators.checker()
