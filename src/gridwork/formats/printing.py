"""Format cases and answers as the exact bytes that a judge uses."""

from collections.abc import Iterable

from gridwork.core.contract import Answer, Case
from gridwork.formats.digits import render

CUT_MARK = b"\n...\n"


def format_case(case: Case) -> bytes:
    header = " ".join(map(str, case.header)) + "\n"
    return b"".join([header.encode(), *(piece for grid in case.grids for piece in render(grid))])


def format_answer(answer: Answer) -> bytes:
    return b"".join(answer_pieces(answer))


def answer_pieces(answer: Answer) -> Iterable[bytes]:
    return [f"{answer}\n".encode()] if isinstance(answer, str) else render(answer)


def shortened(text: bytes, most: int) -> bytes:
    """Return a long text's start and end, about `most` bytes in all, with a mark between them."""
    return text if len(text) <= most else text[: most // 2] + CUT_MARK + text[-most // 2 :]
