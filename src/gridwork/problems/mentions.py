"""The one rule by which `judge` and `grade` read a problem from a path."""

import re
import unicodedata
from functools import cache

from gridwork import problems

_LETTER = r"[^\W\d_]"


@cache
def _patterns(in_camel_case: bool) -> dict[str, re.Pattern[str]]:
    patterns = {}
    for problem in map(problems.load, problems.names()):
        words = "|".join(map(str.capitalize, (problem.name, *problem.aliases)))
        whole, inner = rf"(?i)(?<!{_LETTER})({words})(?!{_LETTER})", rf"({words})(?![a-zа-я])"
        patterns[problem.name] = re.compile(inner if in_camel_case else whole)
    return patterns


def _mention(name: str, in_camel_case: bool) -> tuple[str, re.Match[str]] | None:
    """Return the problem that a name mentions, unless it mentions several."""
    matches = ((problem, one.search(name)) for problem, one in _patterns(in_camel_case).items())
    found = [(problem, match) for problem, match in matches if match]
    return found[0] if len(found) == 1 else None


def named_in(path: str) -> str | None:
    """Return the problem that a file's name mentions, or else the nearest folder's name."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", path))
    mentions = (_mention(part, False) or _mention(part, True) for part in reversed(parts))
    return next((found[0] for found in mentions if found), None)


def without_mention(name: str) -> str:
    """Return a name without the problem's, if that is a word of its own: McQueen stays whole."""
    if not (mention := _mention(name, False)):
        return name
    sides = name[: mention[1].start()], name[mention[1].end() :]
    return " ".join(filter(None, (side.strip(" _-.") for side in sides)))
