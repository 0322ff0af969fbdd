"""Copies of the user's files, among which a program runs so that it cannot change the originals.

The rule: a program gets the source files in its folder and below it, and the small files beside
it. A command's language is unknown, so there every file counts as a source file. Hidden folders,
virtual environments and test data are left out.
"""

import os
import re
import shutil
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gridwork.running.cache import cache_folder

_MOST_ENTRIES, _MOST_BYTES = 2000, 128 << 20  # the nearest and smallest files are copied first
_SMALL_BYTES = 1 << 20
_DATA_SUFFIXES = {".in", ".out", ".ans", ".txt", ".log"}  # a stale input.txt would mislead
_TOOL_FOLDERS = {"bin", "sbin", "Scripts"}


class Copies:
    """The copy of /a/b is `root`/a/b, so relative paths between copies still hold."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.left_out: set[str] = set()  # the names of the entries for which there was no room
        self.renamed: dict[Path, str] = {}  # a copy made for a compiler, and its original's name
        self.hidden: Path | None = None  # an original folder that messages must not mention
        self._drive = ""

    def path_of(self, original: Path) -> Path:
        self._drive = original.drive
        return self.root / original.relative_to(original.anchor)

    def with_original_paths(self, message: bytes) -> bytes:
        for copy, name in self.renamed.items():
            short = rb"(?<![\w.-])" + re.escape(os.fsencode(copy.name))
            either = re.escape(os.fsencode(copy)) + b"|" + short
            message = os.fsencode(name).join(re.split(either, message))
        message = message.replace(os.fsencode(self.root), os.fsencode(self._drive))
        for folder in self.hidden, self.root.parent:
            message = message.replace(os.fsencode(f"{folder}{os.sep}"), b"") if folder else message
        return message

    def add_file(self, original: Path) -> Path:
        copy = self.path_of(original)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if not copy.exists():
            with suppress(PermissionError, FileNotFoundError):
                shutil.copy2(original, copy)
        return copy

    def add_folder(self, top: Path, suffixes: tuple[str, ...] | None = None) -> None:
        """Copy by the module's rule. Source files have these suffixes, or any if none are given."""
        for path in companions(top, suffixes, self.left_out, self.root.parent):
            self.add_file(path)

    def add_command(self, command: list[str], program: str) -> list[str]:
        """Copy the current folder and the files that a command names, and point it at the copies.

        `program` is the file that the first word stands for. An installed tool is not copied.
        """
        here, words = Path.cwd(), [os.path.abspath(program), *command[1:]]
        self.add_folder(here)
        first = 1 if _is_tool(command[0], Path(words[0]), here) else 0
        files = [at for at in range(first, len(words)) if os.path.isfile(words[at])]
        for word in " ".join(command[1:]).split():  # a shell's script is one argument
            if os.path.isfile(word) and not os.path.isabs(word):
                self.add_file(Path(os.path.abspath(word)))
            elif word.startswith("..") and not here.is_relative_to(os.path.abspath(word)):
                self.add_folder(Path(os.path.abspath(word)))
        for at in files[:1]:  # the executable, or the interpreter's script
            path = Path(os.path.abspath(words[at]))
            words[at] = str(self.add_file(path))
            if not path.is_relative_to(here):
                self.add_folder(path.parent)
        return words


def companions(
    top: Path,
    suffixes: tuple[str, ...] | None,
    left_out: set[str] | None = None,
    ours: Path | None = None,
) -> Iterator[Path]:
    """Yield the files that a program in this folder gets, and note those that find no room."""
    waiting, room, count = deque([top]), _MOST_BYTES, 0
    seen = {os.path.realpath(folder) for folder in (top, ours, cache_folder()) if folder}
    while waiting:
        for size, path in _entries(folder := waiting.popleft()):
            count += 1
            is_source = suffixes is None or path.suffix.lower() in suffixes
            if size < 0:
                is_wanted = path.name[0] != "." and not os.path.exists(path / "pyvenv.cfg")
            else:
                is_data = path.suffix.lower() in _DATA_SUFFIXES and path.name != "a.out"
                is_wanted = not is_data and (is_source or (folder == top and size <= _SMALL_BYTES))
            if is_wanted and (count > _MOST_ENTRIES or size > room):
                if left_out is not None:
                    left_out.add(path.name)
            elif is_wanted and size >= 0:
                yield path
                room -= size
            elif is_wanted and (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                waiting.append(path)


def _is_tool(word: str, path: Path, here: Path) -> bool:
    if not os.path.dirname(word):  # it was found on PATH
        return path.parent != here
    in_environment = (path.parent.parent / "pyvenv.cfg").exists()
    return path.parent.name in _TOOL_FOLDERS and (
        os.path.isabs(word) or in_environment or path.is_symlink()
    )


def _entries(folder: Path) -> list[tuple[int, Path]]:
    """Return a folder's subfolders with the size -1, then its files from the smallest up."""
    entries = []
    with suppress(OSError):
        for entry in os.scandir(folder):
            with suppress(OSError):
                if entry.is_dir() or entry.is_file():
                    entries.append((-1 if entry.is_dir() else entry.stat().st_size, Path(entry)))
    return sorted(entries)
