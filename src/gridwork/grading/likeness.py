"""Finding programs that are the same apart from names, spaces and comments."""

import hashlib
from collections import defaultdict
from typing import NamedTuple

from gridwork.core.messages import Message, joined
from gridwork.formats.projects import ProjectFile
from gridwork.formats.source import Sort, tokens, with_directives_opened
from gridwork.grading.submissions import Submission
from gridwork.judging.tests import Suite

_MODEL = Message("Apart from names and comments, this is the model solution.")
_FEWEST_TOKENS = 40  # shorter programs are the same by chance
_MOST_NAMES = 3


class Copies(NamedTuple):
    """Programs that several pupils have sent, or that are a model solution."""

    submissions: list[Submission]
    is_model: bool


def copies(submissions: list[Submission], models: set[str]) -> list[Copies]:
    twins = defaultdict(list)
    for one in submissions:
        twins[_outline(one.program)].append(one)
    found = (Copies(group, outline in models) for outline, group in twins.items() if outline)
    return [
        one for one in found if one.is_model or len({twin.pupil for twin in one.submissions}) > 1
    ]


def remarks(groups: list[Copies]) -> dict[str, Message]:
    """Return a remark for each of these programs, by its path."""
    found = {}
    for group, is_model in groups:
        pupils = sorted({one.pupil for one in group})
        for one in group:
            others = [name for name in pupils[: _MOST_NAMES + 2] if name != one.pupil]
            if others[_MOST_NAMES:]:
                others[_MOST_NAMES:] = "…"
            text = Message(
                "Apart from names and comments, the same as: {names}.", names=joined(others)
            )
            found[one.program.name] = _MODEL if is_model else text
    return found


def model_outlines(suite: Suite) -> set[str]:
    return {*map(_outline, suite.models()), *suite.model_outlines}


def _outline(file: ProjectFile) -> str:
    """Return a hash of a program's tokens without its names, or nothing if there are few."""
    found = with_directives_opened(tokens(file.text, file.suffix), file.suffix)
    kept = [
        "$" if one.sort == Sort.NAME else one.text for one in found if one.sort != Sort.DIRECTIVE
    ]
    text = "".join(kept).lower().replace("'", '"').encode(errors="replace")
    return hashlib.sha256(text).hexdigest() if len(kept) >= _FEWEST_TOKENS else ""
