"""The one rule for the files that a program gets, under `judge` and `grade` alike.

A program gets the source files in its folder and below it, and the small files beside it. If its
text refers to the folder above, the same holds for that folder. Hidden folders, virtual
environments and test data are left out.
"""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath

from gridwork.formats.languages import HEADER_SUFFIXES, SUFFIXES

SMALL_BYTES = 1 << 20

_MOST_ENTRIES, _MOST_BYTES = 2000, 128 << 20  # the nearest and smallest files are taken first
_TEST_SUFFIXES = {".in", ".out", ".ans", ".txt", ".log"}  # a stale input.txt would mislead
_PARENT_FOLDER = rb"""["']\.\.["'/\\]|\.parent\.parent|\.parents\[|dirname\(.*dirname\("""


def reaches_parent(source: bytes) -> bool:
    return bool(re.search(_PARENT_FOLDER, source))


def is_test_data(path: PurePath) -> bool:
    is_numbered = re.fullmatch(r"\d+(\.a)?", path.name)  # as Polygon names its tests
    return bool(is_numbered) or (path.suffix.lower() in _TEST_SUFFIXES and path.name != "a.out")


def companions(
    top: Path,
    language: str | None,
    left_out: set[str] | None = None,
    avoided: Iterable[Path] = (),
) -> Iterator[Path]:
    """Yield the files that a program in this folder gets, and note those that find no room.

    If the language is unknown, as a command's is, then every file counts as a source file.
    """
    waiting, room, count = deque([top]), _MOST_BYTES, 0
    seen = set(map(os.path.realpath, [top, *avoided]))
    suffixes = language and (*SUFFIXES[language], *HEADER_SUFFIXES, ".json")
    while waiting:
        for size, path in _entries(folder := waiting.popleft()):
            count += 1
            if size < 0:
                is_wanted = path.name[0] != "." and not os.path.exists(path / "pyvenv.cfg")
            else:
                is_source = not suffixes or path.suffix.lower() in suffixes
                is_beside = folder == top and size <= SMALL_BYTES
                is_wanted = (is_source or is_beside) and not is_test_data(path)
            if is_wanted and (count > _MOST_ENTRIES or size > room):
                if left_out is not None:
                    left_out.add(path.name)
            elif is_wanted and size >= 0:
                yield path
                room -= size
            elif is_wanted and (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                waiting.append(path)


def _entries(folder: Path) -> list[tuple[int, Path]]:
    """Return a folder's subfolders with the size -1, then its files from the smallest up."""
    entries = []
    with suppress(OSError):
        for entry in os.scandir(folder):
            with suppress(OSError):
                if entry.is_dir() or entry.is_file():
                    entries.append((-1 if entry.is_dir() else entry.stat().st_size, Path(entry)))
    return sorted(entries)
