"""From a source file or a user's command to a command that runs in the scratch folder."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from gridwork.errors import InputError
from gridwork.judge.runner import Limits, Runner
from gridwork.reading import decode

_DATA_SUFFIXES = {".in", ".out", ".ans", ".txt", ".log"}
_MIRROR_BYTES = 128 << 20
_PYTHON_CHECK = """
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
sys.stdout.buffer.write(b"\\n" + sys.executable.encode())
"""


class CompileError(Exception):
    """Holds the compiler's message."""


class Build:
    def __init__(self, source: Path, runner: Runner, limits: Limits) -> None:
        self.source, self.runner, self.limits = source.absolute(), runner, limits
        self.folder = Path(tempfile.mkdtemp(dir=runner.scratch))
        self.binary = str(self.folder / "program")

    def tool(self, *names: str) -> str:
        for path in filter(None, map(shutil.which, names)):
            return os.path.abspath(path)
        raise InputError(
            f"{self.source.name} needs {' or '.join(names)}, which is not on PATH; "
            "install it, or give the command to run after --"
        )

    def step(self, *command: str | Path) -> str:
        succeeded, log = self.runner.build(list(map(str, command)), self.folder)
        if not succeeded:
            raise CompileError(decode(log).strip())
        return decode(log)

    def copy(self, name: str) -> str:
        """For compilers that mind a file's name or its byte-order mark."""
        (self.folder / name).write_bytes(decode(self.source.read_bytes()).encode())
        return name


def _python(build: Build) -> list[str]:
    # The check also names the real interpreter: a version manager's shim is slow to start.
    python = build.tool("python3", "python", sys.executable)
    return [
        build.step(python, "-c", _PYTHON_CHECK, build.source).split("\n")[-1],
        str(build.source),
    ]


def _c(build: Build) -> list[str]:
    build.step(build.tool("gcc", "clang", "cc"), "-O2", build.source, "-o", build.binary, "-lm")
    return [build.binary]


def _cpp(build: Build) -> list[str]:
    compiler = build.tool("g++", "clang++", "c++")
    build.step(compiler, "-O2", "-std=gnu++20", build.source, "-o", build.binary)
    return [build.binary]


def _rust(build: Build) -> list[str]:
    flags = "-O", "--edition=2021", "--crate-name=program"
    build.step(build.tool("rustc"), *flags, build.source, "-o", build.binary)
    return [build.binary]


def _go(build: Build) -> list[str]:
    build.step(build.tool("go"), "build", "-o", build.binary, build.copy("main.go"))
    return [build.binary]


def _java(build: Build) -> list[str]:
    javac, java = build.tool("javac"), build.tool("java")
    text = decode(build.source.read_bytes())
    code = re.sub(r"""(["'])(?:\\.|[^\\\n])*?\1|//.*|/\*[\s\S]*?\*/""", " ", text)
    public = re.search(r"\bpublic\s+(?:final\s+)?class\s+(\w+)", _outside_braces(code))
    name = public[1] if public else "Main"
    build.step(javac, "-encoding", "UTF-8", "-d", ".", build.copy(f"{name}.java"))
    classes = sorted(build.folder.rglob("*.class"), key=lambda path: (path.stem != name, path))
    mains = [path for path in classes if b"\0\4main" in path.read_bytes()]
    if not mains:
        raise CompileError("no class has a main method")
    main = ".".join(mains[0].relative_to(build.folder).with_suffix("").parts)
    megabytes = build.limits.megabytes
    flags = f"-Xmx{megabytes}m", f"-Xss{min(megabytes, 1024)}m", "-XX:+UseSerialGC"
    return [java, *flags, "-XX:-UsePerfData", "-cp", str(build.folder), main]


def _outside_braces(code: str) -> str:
    count = 1
    while count:
        code, count = re.subn(r"\{[^{}]*\}", " ", code)
    return code


def _javascript(build: Build) -> list[str]:
    node = build.tool("node", "nodejs")
    build.step(node, "--check", build.source)
    # Node must notice the end of its stack before the system does; macOS allows only 64 MB.
    stack = min(build.limits.megabytes, 60 if sys.platform == "darwin" else 1024) * 900
    return [node, f"--stack-size={stack}", str(build.source)]


LANGUAGES: dict[str, Callable[[Build], list[str]]] = {
    ".py": _python,
    ".c": _c,
    **dict.fromkeys([".cpp", ".cc", ".cxx"], _cpp),
    ".java": _java,
    ".rs": _rust,
    ".go": _go,
    **dict.fromkeys([".js", ".mjs", ".cjs"], _javascript),
}


def from_source(source: Path, runner: Runner, limits: Limits) -> list[str]:
    source.open("rb").close()  # an unreadable file is bad usage, not a compile error
    if source.suffix.lower() not in LANGUAGES:
        raise InputError(
            f"cannot tell the language of {source.name} (known: {' '.join(LANGUAGES)}); "
            "to run any other program, give its command after --"
        )
    return LANGUAGES[source.suffix.lower()](Build(source, runner, limits))


def from_command(words: list[str], runner: Runner) -> list[str]:
    """Mirror the current folder in the scratch one, so that relative paths work."""
    program = shutil.which(words[0])
    if not program:
        advice = f"; try ./{words[0]}, and is it executable?" if os.path.isfile(words[0]) else ""
        raise InputError(f"cannot run {words[0]!r}: no such program{advice}")
    _mirror(Path.cwd(), runner.work, " ".join(words))
    arguments = [str(Path.cwd() / word) if word.startswith("../") else word for word in words[1:]]
    return [str(Path.cwd() / program), *arguments]


def _mirror(folder: Path, copy: Path, command: str) -> None:
    """Files are copied while there is room, so that a program cannot overwrite the user's.

    Data files that the command does not name are left out: a stale input.txt would mislead.
    """
    room = _MIRROR_BYTES
    for entry in folder.iterdir():
        is_data = entry.suffix.lower() in _DATA_SUFFIXES
        if is_data and not re.search(rf"(?<![\w.-]){re.escape(entry.name)}(?![\w.-])", command):
            continue
        plain = entry.is_file() and not entry.is_symlink() and os.access(entry, os.R_OK)
        if plain and (size := entry.stat().st_size) <= room // 4:
            shutil.copy2(entry, copy)
            room -= size
        else:
            (copy / entry.name).symlink_to(entry)
