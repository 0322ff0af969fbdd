"""Copies of the user's files, among which a program runs so that it cannot change the originals."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from gridwork.formats.companions import companions
from gridwork.running.cache import cache_folder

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
        if not message:
            return message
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

    def add_folder(self, top: Path, language: str | None = None) -> None:
        for path in companions(top, language, self.left_out, [self.root.parent, cache_folder()]):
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


def _is_tool(word: str, path: Path, here: Path) -> bool:
    if not os.path.dirname(word):  # it was found on PATH
        return path.parent != here
    in_environment = (path.parent.parent / "pyvenv.cfg").exists()
    return path.parent.name in _TOOL_FOLDERS and (
        os.path.isabs(word) or in_environment or path.is_symlink()
    )
