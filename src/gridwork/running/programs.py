"""A program on this computer is given either as a source file or as a command."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from gridwork.core.messages import Message, joined
from gridwork.errors import InputError
from gridwork.formats.companions import companions
from gridwork.formats.languages import HEADER_SUFFIXES, source_code
from gridwork.formats.projects import ProjectFile, handle, linked_sources
from gridwork.formats.text import decode
from gridwork.judging.protocol import (
    CompileError,
    Files,
    Lack,
    Limits,
    Listing,
    Program,
    Unsupported,
)
from gridwork.running import confinement, stacks
from gridwork.running.building import Build, MissingTool, Recipe, Settings, furthest, stage
from gridwork.running.executable import Executable
from gridwork.running.hazards import find_hazard, without_console_calls
from gridwork.running.languages import KNOWN, Language, language_in, language_of
from gridwork.running.workspace import CompilerStopped, Host, Workspace, open_workspace

_STREAMS, _USUAL = Files(), Settings()
_LISTED_BYTES, _SEARCHED_BYTES = 1 << 20, 4 << 20
_COMPILERS = (
    r"(?i)(?:[\w-]+-)?(?:g\+\+|gcc|cc|c\+\+|clang|clang\+\+)(?:-[\d.]+)?"
    r"|cl|fpc|ppc\w+|pabcnetc\w*|javac|kotlinc|mcs|csc|rustc"
)


def is_executable(path: Path) -> bool:
    """Return whether a file is a program that runs as it is, and is no source to be built."""
    is_marked = (
        path.suffix.lower() == ".exe" if sys.platform == "win32" else os.access(path, os.X_OK)
    )
    if not (is_marked and path.is_file()) or language_of(path):
        return False
    return (head := _head(path)).startswith(b"#!") or not language_in(path, head)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_LISTED_BYTES)


def _code(path: Path) -> bytes:
    return source_code(path, path.read_bytes() if language_of(path) else _head(path))


def _listing(path: Path) -> Listing:
    language = language_in(path, _head(path))
    lines = re.split(r"\r\n?|\n", decode(_code(path)[:_LISTED_BYTES]))
    return Listing(path.name, lines, language.suffixes[0] if language else "")


def _with_neighbours(path: Path) -> list[Path]:
    """Return the file, and the headers and modules beside it whose names its text mentions."""
    if not (language := language_of(path)):
        return [path]
    words, suffixes = ProjectFile(path, _head(path)).words, (*language.suffixes, *HEADER_SUFFIXES)
    beside = (one for one in path.parent.iterdir() if one.suffix.lower() in suffixes)
    return [path, *(one for one in beside if handle(one, True) in words and one.is_file())]


def _linked(source: Path, language: Language) -> tuple[Path, ...]:
    program, *others = (
        ProjectFile(path, _head(path))
        for path in dict.fromkeys([source, *companions(source.parent, language.name)])
    )
    return tuple(map(Path, linked_sources(program, others)))


class _Local(Program):
    def watched_files(self) -> list[Path]:
        """Return the files that the program's author edits."""
        raise NotImplementedError

    def contents(self) -> list[bytes]:
        heads = []
        for path in self.watched_files():
            with suppress(OSError, InputError), path.open("rb") as file:
                heads.append(_code(path) if language_of(path) else file.read(_SEARCHED_BYTES))
        return heads

    def other(self, path: Path) -> Program:
        return Source(path)


@dataclass(frozen=True)
class Source(_Local):
    path: Path
    files: Files = _STREAMS
    settings: Settings = _USUAL
    host: Host | None = None
    text: str | None = None  # built instead of the file's own text
    recipe: Recipe = field(default_factory=Recipe, compare=False)  # its edited copies share this
    hides_folder: bool = False  # its folder is a temporary one, which messages should not name

    def listing(self) -> Listing:
        return _listing(self.path)

    def edited(self, text: str, will_run: bool = True) -> "Source":
        language = self._language()
        if will_run and not confinement.is_available():
            files = list(companions(self.path.parent, language.name))
            if hazard := find_hazard(self.path, language.suffixes[0], files):
                raise Unsupported(Lack.CONFINEMENT, hazard)
        return replace(self, text=without_console_calls(text, language.suffixes[0]))

    def watched_files(self) -> list[Path]:
        return _with_neighbours(self.path)

    def has_checks(self) -> bool:
        return any(one.has_checks for one in self._language().toolchains)

    def with_checks(self) -> "Source":
        if not self.has_checks():
            raise Unsupported(Lack.CHECKS)
        return replace(self, settings=self.settings._replace(checked=True))

    @contextmanager
    def prepared(self, limits: Limits) -> Iterator[Executable]:
        self.path.open("rb").close()  # an unreadable file is bad usage, not a compile error
        language, original = self._language(), self.path.parent.resolve() / self.path.name
        with open_workspace(self.host) as workspace:
            source = stage(original, workspace, language.name)
            workspace.copies.hidden = original.parent if self.hides_folder else None
            workspace.source_name, workspace.is_checked = original.name, self.settings.checked
            if self.text is not None:
                source.write_bytes(self.text.encode(errors="replace"))
            build = partial(self._built, language, original, source, workspace, limits)
            try:
                command = build()
            except CompilerStopped:
                raise
            except CompileError:  # only now is it clear that a neighbour cannot do harm
                if not (linked := _linked(source, language)):
                    raise
                command = build(*linked)
            if self.text is not None and confinement.is_available():
                workspace.confine()
            yield Executable(workspace, command, source.parent, self.files, limits.megabytes)

    def _language(self) -> Language:
        if language := language_in(self.path, _head(self.path)):
            return language
        raise InputError(
            Message(
                "cannot tell the language of {source} (known: {suffixes}); "
                "to run any other program, give its command after --",
                source=self.path.name,
                suffixes=" ".join(suffix for one in KNOWN for suffix in one.suffixes),
            )
        )

    def _built(
        self,
        language: Language,
        original: Path,
        source: Path,
        workspace: Workspace,
        limits: Limits,
        *linked: Path,
    ) -> list[str]:
        """Build with each toolchain's first real tool, until one of them accepts the source."""
        recipe, errors = self.recipe, list[CompileError]()
        if self.text is None and not self.settings.checked:  # the file may have changed
            recipe.tool = recipe.toolchain = recipe.dialect = None
        else:
            recipe = replace(recipe)
        chosen = self.settings.tool or language.kept_tool()
        shared = self.settings, workspace, limits.megabytes, self.files == _STREAMS, recipe
        for chain, tools in language.candidates(chosen):
            if recipe.tool:
                tools = iter([recipe.tool] if chain.build is recipe.toolchain else [])
            for tool in tools:
                if self.settings.checked and not chain.has_checks:
                    raise Unsupported(Lack.CHECKS)
                try:
                    command = chain.build(Build(original, source, tool, *shared, linked))
                except CompilerStopped:
                    if self.settings.checked:
                        raise Unsupported(Lack.CHECKS) from None
                    raise
                except (CompileError, OSError) as error:
                    if not (recipe.tool or chain.version(tool, workspace)):
                        continue  # the tool is a stub
                    if isinstance(error, OSError):
                        raise
                    error.tool = Path(tool).stem.lower()
                    errors.append(error)
                    break
                recipe.tool, recipe.toolchain = tool, chain.build
                return command
        if errors and self.settings.checked:
            raise Unsupported(Lack.CHECKS)
        if errors:
            raise furthest(errors)
        if chosen:
            cause = Message("cannot run {name!r}: no such program", name=chosen)
            raise InputError(
                cause if self.settings.tool else joined([language.variable, cause], ": ")
            )
        raise MissingTool(
            Message(
                "{source} needs {tool}, which is not installed or not on PATH; "
                "to install it, run: {command}",
                source=self.path.name,
                tool=language.tools[0],
                command=language.install_line,
            )
        )


@dataclass(frozen=True)
class Command(_Local):
    words: list[str]
    files: Files = _STREAMS
    host: Host | None = None

    def listing(self) -> Listing | None:
        sources = (Path(word) for word in self.words if os.path.isfile(word))
        return next((_listing(path) for path in sources if language_of(path)), None)

    def watched_files(self) -> list[Path]:
        named = [Path(word) for word in self.words if os.path.isfile(word)]
        return [one for path in named for one in _with_neighbours(path)]

    @contextmanager
    def prepared(self, limits: Limits) -> Iterator[Executable]:
        words = self.words
        self._refuse_a_compiler()
        if not (program := shutil.which(words[0])):
            if os.path.isfile(words[0]):
                raise InputError(
                    Message(
                        "cannot run {name!r}: try ./{name}, and is it executable?", name=words[0]
                    )
                )
            raise InputError(Message("cannot run {name!r}: no such program", name=words[0]))
        with open_workspace(self.host) as workspace:
            command = workspace.copies.add_command(words, program)
            workspace.source_name = listing.name if (listing := self.listing()) else ""
            if Path(command[0]).is_relative_to(workspace.folder):
                stacks.enlarge(Path(command[0]), limits.megabytes)
            folder = workspace.copies.path_of(Path.cwd())
            yield Executable(workspace, command, folder, self.files, limits.megabytes)

    def _refuse_a_compiler(self) -> None:
        first, *rest = self.words
        name = re.sub(r"(?i)\.(exe|bat|cmd)$", "", os.path.basename(first))
        is_compiler = re.fullmatch(_COMPILERS, name) or [name, *rest[:1]] == ["go", "build"]
        if is_compiler and (source := next(filter(language_of, map(Path, rest)), None)):
            raise InputError(
                Message(
                    "{name} only compiles, so its output is no answer; "
                    "give just {source}, without --, and it will be compiled and run",
                    name=name,
                    source=source,
                )
            )


def program_in(
    path: Path, files: Files = _STREAMS, settings: Settings = _USUAL, host: Host | None = None
) -> Source | Command:
    """Return the program in a file, which is either a source or an executable."""
    if is_executable(path) and settings == _USUAL:
        return Command([os.path.join(".", path)], files, host)
    return Source(path, files, settings, host)
