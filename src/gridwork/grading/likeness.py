"""Finding programs that are the same apart from names, spaces and comments."""

from collections import defaultdict
from collections.abc import Iterable

from gridwork.core.messages import Message, joined
from gridwork.formats.projects import ProjectFile
from gridwork.formats.source import Sort, tokens, with_directives_opened
from gridwork.grading.submissions import Submission

_MODEL = Message("Apart from names and comments, this is the model solution.")
_FEWEST_TOKENS = 40  # shorter programs are the same by chance
_MOST_NAMES = 3


def remarks(submissions: list[Submission], accepted: Iterable[ProjectFile]) -> dict[str, Message]:
    """Return a remark for each program's path, if another pupil or the model has the same code."""
    models = set(map(_outline, accepted))
    twins = defaultdict(list)
    for one in submissions:
        twins[_outline(one.program)].append(one)
    found = {}
    for outline, group in twins.items():
        pupils = sorted({one.pupil for one in group})
        for one in group if outline else []:
            others = [name for name in pupils[: _MOST_NAMES + 2] if name != one.pupil]
            if others[_MOST_NAMES:]:
                others[_MOST_NAMES:] = "…"
            text = Message(
                "Apart from names and comments, the same as: {names}.", names=joined(others)
            )
            if outline in models or others:
                found[one.program.name] = _MODEL if outline in models else text
    return found


def _outline(file: ProjectFile) -> str:
    """Return a program's tokens with every name left out, or nothing if there are few."""
    found = with_directives_opened(tokens(file.text, file.suffix), file.suffix)
    kept = [
        "$" if one.sort == Sort.NAME else one.text for one in found if one.sort != Sort.DIRECTIVE
    ]
    return "".join(kept).lower().replace("'", '"') if len(kept) >= _FEWEST_TOKENS else ""
