"""The runner for a class: it builds many strangers' programs at once, each in the sandbox."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from threading import Lock

from gridwork.core.messages import Message, joined
from gridwork.errors import InputError
from gridwork.judging.protocol import CompileError, Files, Limits
from gridwork.running import stacks
from gridwork.running.building import Settings
from gridwork.running.cache import DiskCache, cache_folder
from gridwork.running.discovery import find_tools
from gridwork.running.executable import Executable
from gridwork.running.gate import Gate
from gridwork.running.languages import Language, all_tools, language_in
from gridwork.running.programs import Source
from gridwork.running.sandbox import NoSandbox, Sandbox, open_sandbox
from gridwork.running.workspace import Host, naming_faults, open_workspace, temporary_folder

_NOT_ISOLATED = Message(
    "nothing was run, because here the pupils' programs could read and change your files, "
    "and use the network."
)
_IN_A_BROWSER = Message(
    "Python and C++ can be marked safely in your browser: run `gridwork serve` with the same "
    "problem, and drop the class's files on the page that opens."
)
_TRUST = Message(
    "If you have read the programs and trust them, add --trust (in the library, trust=True)."
)


@dataclass(frozen=True)
class _KeptSource(Source):
    """A source that is built once for each memory limit, as the stack's size is part of a build."""

    exits: ExitStack = field(default_factory=ExitStack)
    builds: dict[int, Executable | CompileError] = field(default_factory=dict)

    @contextmanager
    def prepared(self, limits: Limits) -> Iterator[Executable]:
        if self.text is not None or self.settings.checked:
            with super().prepared(limits) as copy:
                yield copy
            return
        if limits.megabytes not in self.builds:
            try:
                self.builds[limits.megabytes] = self.exits.enter_context(super().prepared(limits))
            except CompileError as error:
                self.builds[limits.megabytes] = error
        if isinstance(built := self.builds[limits.megabytes], CompileError):
            raise built
        yield built


class BatchRunner:
    def __init__(
        self,
        private: Iterable[Path],
        files: Files,
        settings: dict[str, Settings],
        trust: bool,
        host: Host | None = None,
    ) -> None:
        """No program sees the `private` paths. The settings are by a language's name.

        With a `host`, the programs are the user's own, and run there without a sandbox.
        """
        self._files, self._settings = files, settings
        self.host = host or Host(sandbox=self._sandbox(private, trust), gate=Gate())
        self._tools: dict[Language, list[object]] = {}
        self._precompiling = Lock()

    def _sandbox(self, private: Iterable[Path], trust: bool) -> Sandbox | None:
        with suppress(OSError):  # the sandbox can hide only a folder that exists
            DiskCache().make_room(0)
        hidden = *private, Path(tempfile.gettempdir()), cache_folder()
        chosen = find_tools([one.tool for one in self._settings.values() if one.tool])
        try:
            return open_sandbox([*all_tools(), *chosen], hidden)
        except NoSandbox as lack:
            if not trust:
                raise InputError(
                    joined([_NOT_ISOLATED, _IN_A_BROWSER, lack.args[0], _TRUST], "\n")
                ) from None
            return None

    @contextmanager
    def opened(
        self,
        name: str,
        files: dict[str, bytes],
        settings: dict[str, Settings] | None = None,
    ) -> Iterator[Source]:
        """`settings` replace the class's options, for one of the problem's own programs."""
        with naming_faults(), temporary_folder() as top, ExitStack() as exits:
            folder = Path(top, "program")  # a program may also get the folder above its own
            for path, data in files.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(data)
            chosen = self._settings_for(language_in(PurePath(name), files[name]), settings)
            how = self._files if settings is None else Files(), chosen, self.host
            yield _KeptSource(folder / name, *how, hides_folder=True, exits=exits)

    def conditions(self, name: str, data: bytes) -> str:
        language = language_in(PurePath(name), data)
        if language and language not in self._tools:
            self._tools[language] = list(self._identities(language))
        tools, settings = language and self._tools[language], self._settings_for(language)
        return repr((tools, settings, self._files, bool(self.host.sandbox), stacks.system_cap()))

    def precompile(self) -> None:
        """Make the headers that builds have missed, unless another thread is doing that."""
        if self._precompiling.acquire(blocking=False):
            try:
                self.host.precompile()
            finally:
                self._precompiling.release()

    def _settings_for(
        self, language: Language | None, settings: dict[str, Settings] | None = None
    ) -> Settings:
        settings = self._settings if settings is None else settings
        return settings.get(language.name if language else "", Settings())

    def _identities(self, language: Language) -> Iterator[object]:
        """Ask each tool what it is, because the same file may be a shim for another version."""
        chosen = self._settings_for(language).tool or language.kept_tool()
        with open_workspace(self.host) as workspace:
            for chain, tools in language.candidates(chosen):
                for tool in tools:
                    if identity := chain.identity(tool, workspace):
                        yield os.path.realpath(tool), os.stat(tool).st_mtime_ns, identity
                        break
