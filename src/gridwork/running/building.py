"""The settings and steps that the builds of all languages share."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import NamedTuple

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats.companions import reaches_parent
from gridwork.formats.languages import source_code
from gridwork.judging.protocol import CompileError
from gridwork.running import stacks
from gridwork.running.workspace import CompilerStopped, Workspace

_BINARY = "gridwork-program.exe" if sys.platform == "win32" else "gridwork-program"
_RENAME_PAUSES = 0.1, 0.2, 0.4, 0.8, 1.5, 3, 4  # in seconds, while an antivirus holds a new file


class MissingTool(InputError):
    """The compiler or runtime that a source needs is not installed."""


class Settings(NamedTuple):
    tool: str | None = None  # the compiler or interpreter, instead of the usual one
    flags: tuple[str, ...] = ()
    checked: bool = False  # build it to stop at a bad index or an overflow


@dataclass
class Recipe:
    """What has built a source. Its edited and checked copies are then built in the same way."""

    tool: str | None = None
    toolchain: Callable[["Build"], list[str]] | None = None
    dialect: str | None = None  # the flag that names a standard or a mode


class Build(NamedTuple):
    """One build of a source. Compilers get only relative ASCII names, as Windows ones need."""

    original: Path
    source: Path  # the original's copy, in UTF-8
    tool: str
    settings: Settings
    workspace: Workspace
    megabytes: int
    online_judge: bool  # whether to define the symbol ONLINE_JUDGE
    recipe: Recipe
    linked: tuple[Path, ...] = ()  # the other sources that are compiled together with it

    @property
    def folder(self) -> Path:
        return self.workspace.built

    def renamed(self, name: str, folder: Path | None = None, prefix: str = "") -> Path:
        path = (folder or self.folder) / name
        self.workspace.copies.renamed[path] = self.original.name
        path.write_bytes(prefix.encode(errors="replace") + self.source.read_bytes())
        return path

    def compile(self, source: Path, *flags: str, last: tuple[str, ...] = ()) -> None:
        sources = source.name, *self.linked_from(source.parent)
        command = [self.tool, *sources, *flags, *self.settings.flags, *last]
        self.workspace.compile(command, source.parent)

    def linked_from(self, folder: Path) -> list[str]:
        return [os.path.join(".", os.path.relpath(path, folder)) for path in self.linked]

    def staged(self, suffix: str, prefix: str = "") -> Path:
        """Return a copy with a plain name. It lies among the files that the source may include."""
        return self.renamed(f"gridwork_main{suffix}", self.source.parent, prefix)

    def native(self, suffix: str, *flags: str, prefix: str = "", output: str = "-o ") -> list[str]:
        """Compile the source into an executable, and return its command."""
        source = self.staged(suffix, prefix)
        self.compile(source, *flags, last=tuple(f"{output}{_BINARY}".split()))
        return [self.installed(source.parent / _BINARY)]

    def installed(self, binary: Path) -> str:
        """Move a new executable out of the program's reach, with the files that hold its lines."""
        for path in list(binary.parent.glob(f"{binary.stem}.*")):
            if path.suffix in (".dSYM", ".pdb", ".mdb"):
                _move(path, self.folder)
        stacks.enlarge(moved := _move(binary, self.folder), self.megabytes)
        return str(moved)

    def in_first_dialect(
        self, dialects: Iterable[str], attempt: Callable[[str], list[str]]
    ) -> list[str]:
        """Build in each dialect until one accepts the source, and return the command."""
        errors = []
        for dialect in dialects if self.recipe.dialect is None else [self.recipe.dialect]:
            try:
                command = attempt(dialect)
            except CompilerStopped:
                raise
            except CompileError as error:
                errors.append(error)
            else:
                self.recipe.dialect = dialect
                return command
        raise furthest(errors)

    def beside_tool(self, name: str) -> str | None:
        """Return another program's path, preferring the compiler's folder: versions must match."""
        return shutil.which(name, path=Path(self.tool).parent) or shutil.which(name)

    def runtime(self, name: str) -> str:
        if path := self.beside_tool(name):
            return path
        raise MissingTool(
            Message(
                "{source} needs {tool}, which is not on PATH", source=self.original.name, tool=name
            )
        )

    def defined(self, *flags: str) -> tuple[str, ...]:
        """Return these flags, which define ONLINE_JUDGE, if this build should define it."""
        return flags if self.online_judge else ()


def tool_command(tool: str) -> list[str]:
    """Return the words that run a tool. Outside Windows, Mono runs an .exe."""
    mono = shutil.which("mono") if os.name != "nt" and tool.endswith(".exe") else None
    return [mono, tool] if mono else [tool]


def furthest(errors: list[CompileError]) -> CompileError:
    """Return the failure of the compiler that understood most of the source."""

    def first_line(error: CompileError) -> float:
        has_compiled = any("link" in one.text.lower() for one in error.errors)
        return next((one.line for one in error.errors if one.line), inf if has_compiled else 0)

    return max(errors, key=first_line)


def _move(path: Path, folder: Path) -> Path:
    for seconds in _RENAME_PAUSES:
        with suppress(PermissionError):
            return path.replace(folder / path.name)
        time.sleep(seconds)
    return path.replace(folder / path.name)


def stage(original: Path, workspace: Workspace, language: str) -> Path:
    """Copy a source's code, among copies of the files that it gets."""
    text = source_code(original, original.read_bytes())
    workspace.copies.add_folder(original.parent, language)
    if reaches_parent(text):
        workspace.copies.add_folder(original.parent.parent, language)
    copy = workspace.copies.add_file(original)
    copy.unlink(missing_ok=True)  # it may be read-only
    copy.write_bytes(text)
    return copy
