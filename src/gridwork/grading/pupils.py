"""Deciding whose each file is. Files share a row only on a stated ground, and never on a guess."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from gridwork.core.messages import Message, joined
from gridwork.formats.archives import without_suffix
from gridwork.formats.exports import Parts
from gridwork.formats.languages import bare_name
from gridwork.grading.class_list import ClassList
from gridwork.grading.collecting import Collection
from gridwork.problems.mentions import Mentions, our_mentions

_APART = Message(
    "Nothing shows whose file this is; "
    "correct its name on the coach's page, or use --by folder or --pupils."
)
_UNLISTED = Message("This fits nobody on the class list.")


class Grounds(NamedTuple):
    """What the coach has said about the class."""

    by_folder: bool = False
    class_list: list[str] | None = None
    mentions: Mentions = our_mentions()  # the problems that a path may name
    pupils: Mapping[str, str] = {}  # corrections, by a file's sender
    problems: Mapping[str, str] = {}  # corrections, by a file's name


class _Unit(NamedTuple):
    """Files that are surely one pupil's: what an export has joined, a top folder, or one file."""

    ground: str
    label: Parts  # its name if it stays alone
    folders: Parts  # the path without the problem's name is these folders and the stem
    stem: str
    problem: str | None = None  # set if it may join units that differ only in the problem
    has_own_name: bool = False  # its file's name holds more than the problem, as a pupil's would

    @property
    def key(self) -> Parts:
        return (*self.folders, self.stem) if self.stem else self.folders

    @property
    def export(self) -> Parts | None:
        return self.label[:-1] if self.ground == "export" else None


class _Row(NamedTuple):
    label: Parts
    units: list[_Unit]
    doubt: Message | None = None  # why it may be only a part of a pupil's work


class Roll:
    """The rows that a class's programs make, and the row to which any other file belongs."""

    def __init__(self, found: Collection, programs: list[str], grounds: Grounds) -> None:
        self._found, self._grounds, self._mentions = found, grounds, grounds.mentions
        self._list = ClassList(grounds.class_list or [])
        by_path = [one for one in programs if one not in found.handed] or programs
        self._given = len(shared_start(_parts(one)[: found.depths[one]] for one in by_path))
        self._wrappers = self._wrapping_folders(programs)
        units = {name: self._unit(name) for name in programs}
        # A folder that holds everyone's work is nobody's.
        self._common = shared_start(unit.key[:-1] for unit in units.values())
        rows = list((self._by_list if grounds.class_list else _by_paths)(set(units.values())))
        self._shared = shared_start(row.label[:-1] for row in rows)
        self.doubts: dict[str, Message | None] = {}  # for each row's name, in the list's order
        self._names: dict[_Unit, str] = {}
        for row in rows:
            name = self._name(row.label)
            while name in self.doubts:
                name += "*"
            self.doubts[name] = row.doubt
            self._names |= dict.fromkeys(row.units, name)
        self._holders = defaultdict[Parts, set[str]](set)  # the rows with a program in each folder
        for name, unit in units.items():
            for folder in self._folders_of(name):
                self._holders[folder].add(self._names[unit])

    def owner(self, name: str) -> str | None:
        """Return a file's row: by its unit, by a folder that is one row's, or by the list."""
        if known := self._names.get(unit := self._unit(name)):
            return known
        holders = (self._holders.get(folder, set()) for folder in self._folders_of(name))
        options = *(holders if unit.ground == "file" else []), self._fitting(unit)
        return next((min(names) for names in options if len(names) == 1), None)

    def sender(self, name: str, may_be_work: bool) -> str | None:
        """Return the row for a file that cannot be used, even if its sender has no program."""
        if (owner := self.owner(name)) or (self._grounds.class_list and not may_be_work):
            return owner
        if (unit := self._unit(name)).ground != "file":
            return self._name(unit.label if self._name(unit.key) in self.doubts else unit.key)
        if empty := next((one for one in self._folders_of(name) if one not in self._holders), ()):
            return self._name(self._cleaned(empty[self._given :]))
        return self._name(unit.key or unit.label) if may_be_work else None

    def _name(self, label: Parts) -> str:
        return "/".join(label[len(shared_start([self._shared, label[:-1]])) :])

    def _folders_of(self, name: str) -> list[Parts]:
        parts = _parts(name)
        return [parts[:end] for end in range(self._given + 1, len(parts))]

    def _wrapping_folders(self, programs: list[str]) -> dict[Parts, int]:
        """Return for each given path how many folders in it only wrap all the top folders."""
        inside = defaultdict(list)
        for name in programs:
            parts, depth = _parts(name), self._found.depths[name]
            inside[parts[:depth]].append(self._cleaned(parts[depth:-1], is_named=True))
        return {
            root: min(len(shared_start(folders)), max(1, *map(len, folders)) - 1)
            for root, folders in inside.items()
        }

    def _unit(self, name: str) -> _Unit:
        parts, depth = _parts(name), self._found.depths[name]
        export, is_hand_in = self._found.exports.get(name), name in self._found.handed
        if export and (is_hand_in or self._mentions.without_mention(export.pupil)):
            above, pupil = export.folders[self._given :], export.pupil
            label = *above, f"{pupil} ({export.number})" if export.number else pupil
            return _Unit(
                "export",
                label,
                self._cleaned(above),
                pupil,
                self._mentions.named_in("/".join(above)),
            )
        inside = self._cleaned(parts[depth:-1], is_named=True)[
            self._wrappers.get(parts[:depth], 0) :
        ]
        top = next(
            (at for at, one in enumerate(inside) if self._mentions.without_mention(one) == one),
            None,
        )
        if self._grounds.by_folder and top is not None:
            above = *self._cleaned(parts[self._given : depth]), *inside[:top]
            return _Unit("folder", (*above, inside[top]), above, inside[top])
        written = bare_name(PurePosixPath(name))
        stem = self._mentions.without_mention(plain := re.sub(r" ?\(\d+\)", "", _parts(written)[0]))
        folders = self._cleaned(parts[self._given : -1], is_named=stem != plain)
        # A copy's number, or a number alone, can as well be another pupil's as another attempt's.
        is_numbered = re.search(r"\(\d+\)", written) or re.fullmatch(r"[\W\d]+", stem)
        label = tuple(name.split("/")[self._given :])
        problem = None if is_numbered else self._mentions.named_in(name)
        has_own_name = bool(problem and stem and self._mentions.named_in(label[-1]))
        return _Unit("file", label, folders, stem, problem, has_own_name)

    def _cleaned(self, folders: Parts, is_named: bool = False) -> Parts:
        """Leave out the problem's nearest mention, and the folders that only name a problem."""
        kept = list[str]()
        for folder in map(without_suffix, reversed(folders)):
            if rest := self._mentions.without_mention(folder):
                kept.insert(0, folder if is_named else rest)
            is_named |= rest != folder
        return tuple(kept)

    def _by_list(self, units: set[_Unit]) -> Iterator[_Row]:
        fits = {unit: self._fitting(unit) for unit in sorted(units, key=lambda one: one.label)}
        # Two pupils may bear one name. Each export is a class of its own, with its own marks.
        marks = defaultdict(set)
        for unit in units:
            for name, mark in fits[unit].items():
                marks[name, unit.export].add(mark)
        listed = {name: _Row((name,), []) for name in self._grounds.class_list or []}
        yield from listed.values()
        for unit, fitting in fits.items():
            names = sorted(fitting)
            has_namesake = any(
                fitting[one] and len(marks[one, unit.export] - {()}) > 1 for one in names
            )
            if len(names) == 1 and not has_namesake:
                listed[names[0]].units.append(unit)
            else:
                doubt = Message("This may be the work of: {names}.", names=joined(names[:3]))
                yield _Row(unit.label, [unit], doubt if names else _UNLISTED)

    def _fitting(self, unit: _Unit) -> dict[str, Parts]:
        """Return the listed names that fit a unit, each with a mark that may tell a namesake."""
        if unit.ground == "export":  # two users of one export are two pupils, whatever their names
            return dict.fromkeys(self._list.fitting([unit.stem]), unit.label)
        shared = len(shared_start([self._common, unit.folders]))
        return self._list.fitting(unit.key[shared:]) or self._list.fitting(
            unit.key, only_whole=True
        )


def _by_paths(units: set[_Unit]) -> Iterator[_Row]:
    """Join the units whose paths differ only in the problem, if each has a problem of its own."""
    groups = defaultdict[Parts, list[_Unit]](list)
    for unit in sorted(units, key=lambda one: one.label):
        groups[unit.key].append(unit)
    below = Counter(key[:end] for key in groups for end in range(len(key) + 1))
    for key, group in groups.items():
        first, problems = group[0], {unit.problem for unit in group} - {None}
        is_file = first.ground == "file"
        if (group[1:] and len(problems) < len(group)) or (is_file and below[key] > 1):
            yield from (_Row(one.label, [one], _APART if is_file else None) for one in group)
        elif is_file and first.folders and below[first.folders] == 1 and not first.has_own_name:
            yield _Row(first.folders, group)
        else:
            is_stray = is_file and first.folders and not problems
            names = ", ".join(unit.label[-1] for unit in group)
            yield _Row(key or (names,), group, _APART if is_stray else None)


def shared_start(paths: Iterable[Parts]) -> Parts:
    shared = takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))
    return tuple(parts[0] for parts in shared)


def _parts(name: str) -> Parts:
    return tuple(unicodedata.normalize("NFC", name).split("/"))
