"""The one rule by which `judge` and `grade` read a problem from a path."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache

from gridwork import problems

_LETTER = r"[^\W\d_]"
_SHORTEST_WORD = 3  # a shorter name, such as A, may be a pupil's initial


class Mentions:
    def __init__(self, aliases: Mapping[str, Sequence[str]]) -> None:
        """`aliases` holds each problem's name, with the other words for it."""
        self._whole, self._inner = dict[str, re.Pattern[str]](), dict[str, re.Pattern[str]]()
        for name, others in aliases.items():
            known = (unicodedata.normalize("NFC", word) for word in (name, *others))
            words = "|".join(re.escape(word.capitalize()) for word in known)
            if len(name) < _SHORTEST_WORD:
                self._whole[name] = re.compile(rf"(?i)^({words})(?=(\.[\w+]+){{0,2}}$)")
                continue
            after = r"[^\W_]" if name[-1].isdigit() else _LETTER
            self._whole[name] = re.compile(rf"(?i)(?<!{_LETTER})({words})(?!{after})")
            if name[0].isalpha() and name[-1].isalpha():
                self._inner[name] = re.compile(rf"({words})(?![a-zа-я])")

    def named_in(self, path: str) -> str | None:
        """Return the problem that a file's name mentions, or else the nearest folder's name."""
        parts = reversed(re.split(r"[/\\]", unicodedata.normalize("NFC", path)))
        mentions = (_mention(part, self._whole) or _mention(part, self._inner) for part in parts)
        return next((found[0] for found in mentions if found), None)

    def without_mention(self, name: str) -> str:
        """Return a name without the problem's, if that is a word by itself: McQueen stays whole."""
        if not (mention := _mention(name, self._whole)):
            return name
        sides = name[: mention[1].start()], name[mention[1].end() :]
        return " ".join(filter(None, (side.strip(" _-.") for side in sides)))


def _mention(name: str, patterns: dict[str, re.Pattern[str]]) -> tuple[str, re.Match[str]] | None:
    """Return the problem that a name mentions, unless it mentions several."""
    matches = ((problem, pattern.search(name)) for problem, pattern in patterns.items())
    found = [(problem, match) for problem, match in matches if match]
    return found[0] if len(found) == 1 else None


@cache
def our_mentions() -> Mentions:
    return Mentions({one.name: one.aliases for one in problems.by_difficulty()})
