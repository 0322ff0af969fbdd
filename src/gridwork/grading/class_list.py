"""The coach's list of the class, and the pupils on it whose names fit a path."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats.archives import MOST_FILES
from gridwork.formats.text import as_utf8, normalised
from gridwork.grading.collecting import alphabetical

_HEADING = re.compile(
    r"(?i)((first|last|full|middle) ?|sur|(pupil|student)('s)? )?names?|pupils?|students?"
    r"|ф\W*и\W*(о\W*)?|(\W*(фамилия|имя|отчество|ученик[аи]?|учащийся))+"
)
_MOST_TITLE_ROWS = 10
Words = list[str]


def read_class_list(data: bytes) -> list[str]:
    """Read a name from each line. In a table with headings, only the names' columns count."""
    text = unicodedata.normalize("NFC", normalised(as_utf8(data)).decode())
    if "\ufffd" in text or "\0" in text:
        raise InputError(Message("this is not text in UTF-8; save the list as “CSV UTF-8”"))
    delimiter = next((sign for sign in "\t;" if sign in text), ",")
    lines = (line[:1000] for line in text.split("\n") if re.search(r"\w", line))
    rows = [
        [one.strip() for one in next(csv.reader([line], delimiter=delimiter))] for line in lines
    ]
    for top, headings in enumerate(rows[:_MOST_TITLE_ROWS]):
        if columns := [at for at, cell in enumerate(headings) if _HEADING.fullmatch(cell)]:
            rows = [[row[at] for at in columns if at < len(row)] for row in rows[top + 1 :]]
            break
    cells = ([one for one in row if re.search(r"[^\W\d]", one) and "@" not in one] for row in rows)
    names = [re.sub(r"^\d+[.)] *", "", " ".join(" ".join(row).split())) for row in cells if row]
    if crowded := next((row for row in rows if sum(" " in cell for cell in row) > 1), None):
        raise InputError(
            Message("write one name on each line, not: {line}", line=", ".join(crowded))
        )
    if not 0 < len(names) <= MOST_FILES:
        raise InputError(Message("the list must hold from 1 to {most:,} names", most=MOST_FILES))
    spelt = {name: " ".join(_words(name)) for name in names}
    commonest, count = Counter(map(spelt.get, names)).most_common(1)[0]
    if count > 1:
        text = Message(
            "{name} is listed twice; tell namesakes apart as their files do",
            name=next(name for name in names if spelt[name] == commonest),
        )
        raise InputError(text)
    return names


class ClassList:
    def __init__(self, names: list[str]) -> None:
        self._words = {name: _words(name) for name in names}

    def fitting(
        self, pieces: Sequence[str], only_whole: bool = False
    ) -> dict[str, tuple[str, ...]]:
        """Return the pupils whose names fit any of a path's folders, or its file's name.

        With each come the words that may tell a namesake from that pupil.
        """
        path, found = _words(" ".join(pieces)), dict[str, tuple[str, ...]]()
        for at, piece in enumerate(pieces):
            capitals = _words(" ".join(re.findall(r"[A-ZА-ЯЁ][^\W\d_]*", piece)))
            for name in (whole := self._whole(_words(piece))):
                own = self._words[name]
                found[name] = () if own[1:] else tuple(one for one in capitals if one not in own)
            # Only a part of a name counts for nothing in a folder that may be another pupil's.
            if not (whole or only_whole) and all(
                re.search(r"\d", folder) for folder in pieces[:at]
            ):
                found |= dict.fromkeys(self._part(capitals or _words(piece), path), (*pieces[:at],))
        return found

    def _whole(self, piece: Words) -> list[str]:
        """Return the longest names that stand whole in a piece, if possible in the same order."""
        found = {name: own for name, own in self._words.items() if _holds(piece, own)}
        longest = [
            name
            for name, own in found.items()
            if not any(len(other) > len(own) and _holds(other, own) for other in found.values())
        ]
        is_same = (Counter(found[name]) == Counter(found[longest[0]]) for name in longest)
        in_order = [name for name in longest if _follows(found[name], piece)]
        return in_order if in_order and all(is_same) else longest

    def _part(self, piece: Words, path: Words) -> list[str]:
        """Return the names of which a piece is a part, such as a surname with initials."""
        piece = [word for word in piece if not word.isdecimal()]
        found = [
            name
            for name, own in self._words.items()
            if any(word in own for word in piece if word[1:])
            and (_holds(own, piece) or _follows(piece, own) or _follows(piece, own[-1:] + own[:-1]))
        ]
        return [name for name in found if _holds(path, self._words[name])] or found


def _words(text: str) -> Words:
    spaced = re.sub(r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])", " ", text)
    return re.findall(r"[^\W\d_]+|\d+", alphabetical(spaced))


def _holds(outer: Words, inner: Words) -> bool:
    """Return whether all the words are there: apart, with initials in order, or run together."""
    if "".join(inner) in outer or "".join(inner[-1:] + inner[:-1]) in outer:
        return True
    initials = ["".join(word for word in words if not word[1:]) for words in (inner, outer)]
    return inner[0] in outer and Counter(inner) <= Counter(outer) and initials[0] in initials[1]


def _follows(inner: Words, outer: Words) -> bool:
    """Return whether the words come in this order. An initial stands for a whole word."""
    rest = iter(outer)
    return all(any(word in (one, one[0]) or one == word[0] for one in rest) for word in inner)
