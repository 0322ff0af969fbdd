"""Building and calling a problem's own programs on this computer, in the sandbox if it has one."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from threading import Event, Lock

from gridwork.core.messages import Message
from gridwork.judging.crashes import read_crash
from gridwork.judging.protocol import Lack, Run, Unsupported, Usage
from gridwork.judging.tools import TOOL_LIMITS, Call
from gridwork.running.backend import Request, is_overflowing
from gridwork.running.batch import BatchRunner
from gridwork.running.building import MissingTool, Settings
from gridwork.running.cache import DiskCache
from gridwork.running.snapshot import remove
from gridwork.running.threads import THREADS, finished, open_pool
from gridwork.running.workspace import Workspace, open_workspace

# testlib.h may be included as <testlib.h>, and on Windows it would want other line ends.
_C_FLAGS = Settings(flags=("-I.", "-DFOR_LINUX"))
_FORKING = Path(__file__).with_name("scripts") / "forking.py"
_FEWEST_FORKS, _FORKED_BYTES, _FORKED_SECONDS = 3, 1 << 18, 2


class LocalToolbox:
    """A tool stays built until `exits` is closed. Several threads may use one toolbox."""

    def __init__(self, runner: Callable[[], BatchRunner], exits: ExitStack) -> None:
        self._open_runner, self._exits = runner, exits
        self._lock, self._tools = Lock(), dict[str, "LocalTool"]()

    @cached_property
    def runner(self) -> BatchRunner:
        """Opening the sandbox takes time, and many problems have no programs."""
        return self._open_runner()

    def built(self, name: str, files: dict[str, bytes]) -> "LocalTool":
        key = hashlib.sha256(repr((name, sorted(files.items()))).encode()).hexdigest()
        with self._lock:
            if key not in self._tools:
                try:
                    build = self._from_scripts if name == "run" else self._from_source
                    self._tools[key] = build(key, name, files)
                except MissingTool as error:
                    raise Unsupported(Lack.TOOL, name=error.args[0]) from None
        return self._tools[key]

    def _from_source(self, key: str, name: str, files: dict[str, bytes]) -> "LocalTool":
        """An executable is kept in the cache, since testlib.h takes seconds to compile."""
        runner, cache, is_python = self.runner, DiskCache(), ".py" in name.lower()
        key = f"tool {key} {'' if is_python else runner.conditions(name, files[name])}"
        if data := cache.get(key):
            workspace = self._exits.enter_context(open_workspace(runner.host))
            (binary := workspace.built / "tool.exe").write_bytes(data)
            binary.chmod(0o700)
            return LocalTool(workspace, [str(binary)])
        settings = {"C": _C_FLAGS, "C++": _C_FLAGS}
        program = self._exits.enter_context(runner.opened(name, files, settings))
        built = self._exits.enter_context(program.prepared(TOOL_LIMITS))
        first, *rest = map(Path, built.command)
        if not rest and first.stem == "gridwork-program":
            cache.put(key, first.read_bytes())
        return LocalTool(built.workspace, built.command)

    def _from_scripts(self, _: str, name: str, files: dict[str, bytes]) -> "LocalTool":
        if sys.platform == "win32":
            raise MissingTool(Message("a program with its own build script needs Linux or macOS"))
        workspace = self._exits.enter_context(open_workspace(self.runner.host))
        for path, data in files.items():
            (workspace.built / path).parent.mkdir(parents=True, exist_ok=True)
            (workspace.built / path).write_bytes(data)
            (workspace.built / path).chmod(0o700)
        if "build" in files:
            workspace.compile(["/usr/bin/env", "./build"], workspace.built)
        return LocalTool(workspace, ["/usr/bin/env", str(workspace.built / name)])


class LocalTool:
    def __init__(self, workspace: Workspace, command: list[str]) -> None:
        self._workspace, self._command = workspace, command
        if workspace.is_forkable:
            (workspace.built / _FORKING.name).write_bytes(_FORKING.read_bytes())

    def call_each(self, calls: Sequence[Call]) -> list[Run]:
        if len(calls) < 2:
            return self._share(calls, Event())
        with open_pool(stop := Event()) as pool:
            shares = [pool.submit(self._share, calls[at::THREADS], stop) for at in range(THREADS)]
            runs = [finished(share).result() for share in shares]
        return [runs[at % THREADS][at // THREADS] for at in range(len(calls))]

    def _share(self, calls: Sequence[Call], stop: Event) -> list[Run]:
        if not calls:
            return []
        with self._workspace.for_thread(stop) as own:
            runs = self._forked(own, calls)
            return runs + [self._called(own, self._command, call) for call in calls[len(runs) :]]

    def _forked(self, workspace: Workspace, calls: Sequence[Call]) -> list[Run]:
        """Make as many of the calls as can be made in one interpreter, which is slow to start."""
        is_plain = all(not (one.files or one.result or one.input[_FORKED_BYTES:]) for one in calls)
        if not (workspace.is_forkable and is_plain and len(calls) >= _FEWEST_FORKS):
            return []
        python, script = self._command
        command = [python, str(workspace.built / _FORKING.name), script, str(_FORKED_SECONDS)]
        listed = [
            {"arguments": one.arguments, "input": one.input.decode("latin-1")} for one in calls
        ]
        runs = []
        with suppress(ValueError):  # the script has been stopped in the middle of a line
            for line in self._called(
                workspace, command, Call(json.dumps(listed).encode())
            ).output.splitlines():
                code, seconds, *texts = json.loads(line)
                output, errors = (text.encode("latin-1") for text in texts)
                runs.append(self._run(Usage(code, seconds, 0, stderr=errors), output))
        return runs[: len(calls)]

    def _called(self, workspace: Workspace, command: list[str], call: Call) -> Run:
        folder, stdin, stdout = (workspace.folder / name for name in ("call", "stdin", "stdout"))
        result = folder / call.result if call.result else stdout

        def prepare() -> None:
            for path in folder.iterdir():
                remove(path)
            for name, data in call.files.items():
                (folder / name).write_bytes(data)
            stdin.write_bytes(call.input)

        folder.mkdir(exist_ok=True)
        words, megabytes = [*command, *call.arguments], TOOL_LIMITS.megabytes // 2
        request = Request(words, folder, stdin, stdout, TOOL_LIMITS, outputs=(stdout, result))
        usage = workspace.run(request._replace(stack_megabytes=megabytes, prepare=prepare))
        run = self._run(usage, b"")._replace(
            written=tuple({*os.listdir(folder)} - call.files.keys())
        )
        if is_overflowing(stdout) or is_overflowing(result):
            return run._replace(overflowed=True)
        if result.is_symlink() or not result.is_file():  # a link could lead out of the sandbox
            return run._replace(missing_file=result.name)
        return run._replace(output=result.read_bytes())

    def _run(self, usage: Usage, output: bytes) -> Run:
        errors = self._workspace.copies.with_original_paths(usage.stderr)
        crash = read_crash(usage.code, errors, self._workspace.source_name)
        return Run(usage._replace(stderr=errors), output, crash=crash)
