"""The policy, on made-up runs."""

import pytest
from fakes import LIMITS
from hypothesis import given
from hypothesis import strategies as st

from gridwork.judging.crashes import read_crash
from gridwork.judging.protocol import Run, Usage
from gridwork.judging.verdicts import (
    Cause,
    WrongCell,
    WrongCount,
    WrongText,
    compare,
    failure_of,
    single_spaced,
    tokens,
)

FLOOD = b"x" * (2**16 + 17)  # just past what a one-byte input can call for


def run(code=0, seconds=1, megabytes=1, stalled=False, stderr=b"", output=b"1\n", **rest):
    return Run(
        Usage(code, seconds, megabytes, stalled, stderr),
        output,
        crash=read_crash(code, stderr, ""),
        **rest,
    )


def classify(run, limits, text, expected):
    return failure_of(run, limits, len(text)) or compare(expected, run.output)


@pytest.mark.parametrize(
    ("made", "verdict", "reason"),
    [
        (run(seconds=2, megabytes=256, stderr=b"MemoryError"), "AC", None),
        (run(seconds=2.001), "TLE", Cause.CPU_LIMIT),
        (run(code=-9, seconds=3, stalled=True), "TLE", Cause.CPU_LIMIT),
        (run(code=-9, stalled=True), "TLE", Cause.WAITING),
        (run(code=-9, seconds=3, megabytes=256.1), "MLE", Cause.MEMORY_LIMIT),
        (run(code=1, stderr=b"java.lang.OutOfMemoryError"), "MLE", Cause.ALLOCATION),
        (run(code=-6, stderr=b"what(): std::bad_alloc"), "MLE", Cause.ALLOCATION),
        (run(code=1, stderr=b"RuntimeError: out of memory block"), "RE", Cause.CRASH),
        (run(code=-11), "RE", Cause.CRASH),
        (run(seconds=3, megabytes=999, overflowed=True), "OLE", Cause.OUTPUT_LIMIT),
        (run(seconds=3, output=FLOOD), "OLE", Cause.STILL_PRINTING),
        (run(stalled=True, output=FLOOD), "OLE", Cause.STILL_PRINTING),
        (run(seconds=3, output=FLOOD[1:]), "TLE", Cause.CPU_LIMIT),
        (run(output=FLOOD), "WA", WrongCell((0, 0), FLOOD.decode(), "1")),
        (run(output=b"", missing_file="a.out"), "WA", Cause.NO_FILE),
        (run(output=b" \n"), "WA", Cause.NO_OUTPUT),
    ],
)
def test_classification(made, verdict, reason):
    assert classify(made, LIMITS, b"?", b"1\n") == (verdict, reason)


@pytest.mark.parametrize(
    ("expected", "output", "verdict", "reason"),
    [
        (b"Wrong Board\n", b"\xef\xbb\xbfWrong  Board \r\n\r\n", "AC", None),
        (b"Wrong Board\n", b"Wrong\nBoard", "AC", Cause.LINE_BREAKS),
        (b"Wrong Board\n", b"wrong board\n", "WA", WrongText("wrong board", "Wrong Board")),
        (b"Wrong Board\n", b"Wrong Board 1", "WA", WrongText("Wrong Board 1", "Wrong Board")),
        (b"Wrong Board\n", b"Wrong \xff", "WA", WrongText("Wrong \ufffd", "Wrong Board")),
        (b"1 2 3\n4 5 6\n", b"1 2 3 \r\n4 5 6 \r\n", "AC", None),
        (b"1 2 3\n4 5 6\n", b"1 2 3 4 05 7", "WA", WrongCell((1, 1), "05", "5")),
        (b"1 2 3\n4 5 6\n", b"1 2 3\n4", "WA", WrongCount(4, 6)),
        (b"1 2\n", "1\xa02".encode(), "WA", WrongCell((0, 0), "1\xa02", "1")),
        (b"1 2\n", b"1\x1f2", "WA", WrongCell((0, 0), "1\x1f2", "1")),
        (b"1 2\n", b"1\v2\f", "AC", None),
        (b"1\n", b"1 1", "WA", WrongCount(2, 1)),
    ],
)
def test_comparison(expected, output, verdict, reason):
    assert compare(expected, output, expected == b"Wrong Board\n") == (verdict, reason)


def test_a_large_input_excuses_much_output():
    assert classify(run(seconds=3, output=FLOOD), LIMITS, b"??", b"1\n")[0] == "TLE"


@given(*[st.text("12 \t\r\n\v\f\x1c", max_size=8).map(str.encode)] * 2)
def test_outputs_are_alike_when_single_spaced_just_if_their_tokens_are(first, second):
    assert (single_spaced(first) == single_spaced(second)) == (tokens(first) == tokens(second))
    assert single_spaced(b"\xef\xbb\xbf" + first).decode() == " ".join(tokens(first))
