"""Sorting a class's files into submissions: a pupil's program, with the files that it gets."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import PurePath
from posixpath import relpath
from typing import NamedTuple

from gridwork.core.messages import Message
from gridwork.formats.companions import reaches_parent
from gridwork.formats.projects import reached
from gridwork.grading.collecting import NOT_A_PROGRAM, Collection, File, Skipped, alphabetical
from gridwork.grading.pupils import Grounds, Roll
from gridwork.problems.mentions import Mentions


class Submission(NamedTuple):
    pupil: str
    program: File
    files: dict[str, bytes]  # the program and all that it gets, by their paths from its folder
    parts: list[str]  # the names of those that it is known to need
    withheld: str | None  # a file that it needs, but that may be a classmate's

    @property
    def file_name(self) -> str:
        return plain_name(self.program.path.name)


class Sorted(NamedTuple):
    submissions: list[Submission]
    skipped: list[Skipped]
    rows: dict[str, Message | None]  # each pupil, and why the row may be only a part of their work
    senders: dict[str, str | None]  # the row of each skipped file that has one


class _Neighbours:
    """Finds the files near a program that a source mentions, without comparing every pair."""

    def __init__(self, files: list[File]) -> None:
        self._index = defaultdict[PurePath, dict[str, list[File]]](lambda: defaultdict(list))
        for file in files:
            for folder in file.path.parents:
                for word in file.handles:
                    self._index[folder][word].append(file)

    def mentioned(self, program: File, file: File) -> Iterator[File]:
        folder = program.path.parent
        near = self._index[folder.parent if reaches_parent(program.data) else folder]
        return (
            one for word in sorted(file.words & near.keys()) for one in near[word] if one != file
        )

    def needed(self, program: File, file: File) -> Iterator[File]:
        return filter(file.needs, self.mentioned(program, file))


def sort_out(collection: Collection, grounds: Grounds) -> Sorted:
    near = _Neighbours([*collection.files, *collection.neighbours])
    sources = [file for file in collection.files if file.language]
    needs = {file: reached(file, partial(near.needed, file)) for file in sources}
    parts = {one for file in sources for one in needs[file] if not one.is_runnable}
    programs = [file for file in sources if file not in parts]
    extras = {
        _lesser(file, other, grounds.mentions)
        for file in programs
        for other in set(needs[file]) - parts
        if other.path.parent == file.path.parent and file not in needs.get(other, [])
    }
    # A program and its test, say, count as one if nobody else has a program in their folder.
    roll = Roll(collection, [file.name for file in programs if file not in extras], grounds)
    if not all(roll.owner(file.name) for file in programs):
        alone = (one for one in programs if one not in extras or not roll.owner(one.name))
        roll = Roll(collection, [file.name for file in alone], grounds)
    owners = {file: roll.owner(file.name) for file in collection.files}
    renamed = _renamed(programs, owners, grounds.pupils)
    for file, owner in owners.items():
        owners[file] = grounds.pupils.get(file.sender) or renamed.get(owner, owner)
        file.problem = grounds.problems.get(file.name, file.problem)
    submissions = [_submission(file, near, owners) for file in programs]
    used = {name for one in submissions for name in (one.program.name, *one.parts)}
    spare = (Skipped(one.name, NOT_A_PROGRAM) for one in collection.files if one.name not in used)
    skipped = sorted([*collection.skipped, *spare])
    senders = {one.name: roll.sender(one.name, one.may_hold_a_program) for one in skipped}
    senders = {name: renamed.get(row, row) for name, row in senders.items()}
    doubts = {name: doubt for name, doubt in roll.doubts.items() if name not in renamed}
    rows = (
        dict.fromkeys([*filter(None, senders.values()), *(one.pupil for one in submissions)])
        | doubts
    )
    order = [*doubts, *rows] if grounds.class_list else sorted(rows, key=alphabetical)
    return Sorted(submissions, skipped, {name: rows[name] for name in order}, senders)


def _renamed(
    programs: list[File], owners: dict[File, str | None], corrections: Mapping[str, str]
) -> dict[str | None, str]:
    """Return the new name of each row all of whose programs the coach has given to others."""
    names = defaultdict(set)
    for file in programs:
        names[owners[file]].add(corrections.get(file.sender))
    return {row: min(filter(None, new)) for row, new in names.items() if row and None not in new}


def _lesser(user: File, used: File, mentions: Mentions) -> File:
    """Return the one of two programs that only serves the other, as its test or its module does."""
    is_named = mentions.named_in(used.path.name)
    return user if is_named and len(used.path.stem) < len(user.path.stem) else used


def _submission(program: File, near: _Neighbours, owners: dict[File, str | None]) -> Submission:
    """Give a program the files that it mentions, directly or in turn, except other rows' files."""
    pupil = owners[program] or program.name

    def allowed(files: Iterator[File]) -> Iterator[File]:
        return (file for file in files if owners.get(file) in (pupil, None))

    given = reached(program, lambda file: allowed(near.mentioned(program, file)))
    parts = reached(program, lambda file: allowed(near.needed(program, file)))
    met = {file.path.name for file in parts} | {f"{name}.py" for name in sys.stdlib_module_names}
    wanted = (one for file in (program, *parts) for one in near.needed(program, file))
    withheld = next(
        (one.name for one in wanted if one != program and one.path.name not in met), None
    )
    folder = f"/{program.path.parent}"
    files = {
        "/".join(map(plain_name, relpath(f"/{file.path}", folder).split("/"))): file.data
        for file in (*given, program)
    }
    return Submission(pupil, program, files, sorted(file.name for file in parts), withheld)


def plain_name(name: str) -> str:
    """Return the name without the characters that some file system would refuse."""
    return re.sub(r"[^\w .+()-]", "_", name)[-100:]
