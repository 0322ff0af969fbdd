"""The hand-in file, and the settings in a folder of such files. docs/site.md describes both.

These are stored formats: every later release must open what this one writes.
"""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats.text import as_utf8

SUFFIX, CLASS_FILE = ".gridwork", "gridwork-class.json"
MOST_BYTES, MOST_PROGRAMS = 8 << 20, 200

_HAND_IN, _CLASS, _VERSION = "gridwork hand-in", "gridwork class", 1
_LONGEST_NAME = 60
_DAMAGED = Message("the file is damaged, or is not one of gridwork's")


class Handed(NamedTuple):
    problem: str
    suffix: str
    code: str


class HandIn(NamedTuple):
    pupil: str
    device: str  # it tells apart two pupils who have given one name
    programs: list[Handed]
    arrived: datetime | None = None  # only the coach's server knows this


class ClassSettings(NamedTuple):
    problems: Sequence[str] = ()  # our problems' names, and the others' full paths
    deadline: datetime | None = None
    pupils: Mapping[str, str] = {}  # the name that the coach has given to a device or a file


def _loaded(data: bytes, name: str) -> dict[str, Any]:
    try:
        found = json.loads(as_utf8(data))
    except (ValueError, RecursionError):
        raise InputError(_DAMAGED) from None
    if not isinstance(found, dict) or found.get("format") != name:
        raise InputError(_DAMAGED)
    if found.get("version") != _VERSION:
        raise InputError(Message("the file is from a newer gridwork; upgrade to open it"))
    return found


def _text(value: object, pattern: str = "(?s).*") -> str:
    if not (isinstance(value, str) and re.fullmatch(pattern, value)):
        raise InputError(_DAMAGED)
    return value.encode(errors="replace").decode()


def _each(values: object, kind: type) -> list[Any]:
    if not (isinstance(values, list) and all(isinstance(one, kind) for one in values)):
        raise InputError(_DAMAGED)
    return values


def _time(value: object) -> datetime | None:
    try:
        return None if value is None else datetime.fromisoformat(_text(value)).astimezone()
    except (ValueError, OverflowError, OSError):
        raise InputError(_DAMAGED) from None


def _name(value: object) -> str:
    shown = (one if one.isprintable() and one not in "/\\" else " " for one in _text(value)[:1000])
    if not (name := " ".join(unicodedata.normalize("NFC", "".join(shown)).split())):
        raise InputError(_DAMAGED)
    return name[:_LONGEST_NAME]


def read_hand_in(data: bytes) -> HandIn:
    if len(data) > MOST_BYTES:
        raise InputError(Message("larger than {most} MB", most=MOST_BYTES >> 20))
    found = _loaded(data, _HAND_IN)
    if len(listed := _each(found.get("programs"), dict)) > MOST_PROGRAMS:
        raise InputError(Message("it holds more than {most} programs", most=MOST_PROGRAMS))
    programs = [
        Handed(
            _text(one.get("problem"), r"[^/\0-\x1f]{1,255}"),
            _text(one.get("suffix"), r"\.[A-Za-z0-9+]{1,10}"),
            _text(one.get("code")),
        )
        for one in listed
    ]
    device = _text(found.get("device"), "[0-9a-f]{16}")
    return HandIn(_name(found.get("pupil")), device, programs, _time(found.get("arrived")))


def hand_in_text(hand_in: HandIn) -> bytes:
    values = hand_in._asdict() | {"programs": [one._asdict() for one in hand_in.programs]}
    return _dumped(_HAND_IN, values)


def read_class_settings(data: bytes) -> ClassSettings:
    found = _loaded(data, _CLASS)
    (pupils,) = _each([found.get("pupils", {})], dict)
    names = {_text(sender): _name(name) for sender, name in pupils.items()}
    return ClassSettings(_each(found.get("problems", []), str), _time(found.get("deadline")), names)


def class_settings_text(settings: ClassSettings) -> bytes:
    return _dumped(_CLASS, settings._asdict())


def _dumped(name: str, values: dict[str, object]) -> bytes:
    whole = {"format": name, "version": _VERSION, **values}
    return json.dumps(whole, ensure_ascii=False, indent=1, default=datetime.isoformat).encode(
        errors="replace"
    )
