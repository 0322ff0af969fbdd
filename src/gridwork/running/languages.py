"""The table of languages: their file suffixes, their tools, and the commands that install those."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from gridwork.formats.languages import SUFFIXES, languages_in, languages_named
from gridwork.judging.protocol import CompileError
from gridwork.running.building import Build, tool_command
from gridwork.running.discovery import find_tools
from gridwork.running.toolchains import csharp, gcc, jvm, msvc, others, pascal
from gridwork.running.workspace import Workspace

_INSTALLERS = {
    "winget": "winget install",
    "brew": "brew install",
    "apt-get": "sudo apt install",
    "dnf": "sudo dnf install",
}
_XCODE = "!xcode-select --install"
_SNAP = "!sudo snap install --classic kotlin"
_WINLIBS = "BrechtSanders.WinLibs.POSIX.UCRT"
_PYTHONS = ("py", "python", "python3") if sys.platform == "win32" else ("python3", "python")
_PASCAL_ABC = "pabcnetcclear", "pabcnetcclear.exe"
_CSC_VERSION = "-help" if sys.platform == "win32" else "--version"


class Toolchain(NamedTuple):
    tools: tuple[str, ...]  # in order of preference
    version_flag: str
    build: Callable[[Build], list[str]]
    has_checks: bool = False
    has_clones: bool = True  # a tool with an unknown name probably takes the same arguments

    def identity(self, tool: str, workspace: Workspace) -> str:
        """Return all that a tool says of itself. A stub, such as the Store's, says nothing."""
        words = ["-c", others.PYTHON_IDENTITY] if self.build is others.python else []
        try:
            command = [*tool_command(tool), *(words or self.version_flag.split())]
            return workspace.compile(command, workspace.folder) + workspace.warnings
        except (CompileError, OSError):
            return ""

    def version(self, tool: str, workspace: Workspace) -> str | None:
        number = re.search(r"\d+(?:\.\d+)+|\b\d+\b", said := self.identity(tool, workspace))
        return number[0] if number else "?" if said else None


class Language(NamedTuple):
    name: str
    toolchains: tuple[Toolchain, ...]  # each is tried only if those before it refuse the source
    packages: tuple[str, str, str, str]  # one for each installer; "!" starts a whole command

    @property
    def suffixes(self) -> tuple[str, ...]:
        return SUFFIXES[self.name]

    @property
    def variable(self) -> str:
        """The environment variable that names the tool to use."""
        return f"GRIDWORK_{self.word.upper()}"

    @property
    def word(self) -> str:
        return self.name.replace("++", "pp").replace("#", "sharp").lower()

    @property
    def tools(self) -> list[str]:
        return [name for chain in self.toolchains for name in chain.tools]

    def kept_tool(self) -> str | None:
        return os.environ.get(self.variable, "").strip('" ') or None  # cmd's set keeps quotes

    def candidates(self, chosen: str | None) -> list[tuple[Toolchain, Iterator[str]]]:
        """Return the toolchains to try with their tools' paths: only one, if a tool is chosen."""
        if not chosen:
            return [(chain, find_tools(chain.tools)) for chain in self.toolchains]
        named = [one for one in self.toolchains if Path(chosen).stem.lower() in one.tools]
        chain, *_ = named or [one for one in self.toolchains if one.has_clones]
        return [(chain, find_tools([chosen]))]

    @property
    def install_line(self) -> str:
        linux = "dnf" if shutil.which("dnf") else "apt-get"
        installer = {"win32": "winget", "darwin": "brew"}.get(sys.platform, linux)
        package = self.packages[list(_INSTALLERS).index(installer)]
        return package[1:] if package[0] == "!" else f"{_INSTALLERS[installer]} {package}"


_CPP = Language(
    "C++",
    (
        Toolchain(("g++", "clang++", "c++"), "-dumpversion", gcc.cpp, has_checks=True),
        Toolchain(("cl",), "", msvc.cpp, has_clones=False),
    ),
    (_WINLIBS, _XCODE, "g++", "gcc-c++"),
)
_C = Language(
    "C",
    (
        Toolchain(("gcc", "clang", "cc"), "-dumpversion", gcc.c, has_checks=True),
        Toolchain(("cl",), "", msvc.c, has_clones=False),
    ),
    (_WINLIBS, _XCODE, "gcc", "gcc"),
)
KNOWN = (
    Language(
        "Python",
        (Toolchain((*_PYTHONS, sys.executable), "--version", others.python),),
        ("Python.Python.3.12", "python", "python3", "python3"),
    ),
    _CPP,
    _C,
    Language(
        "Pascal",
        (
            Toolchain(("fpc",), "-iV", pascal.free_pascal, has_checks=True),
            Toolchain(_PASCAL_ABC, "/Version:", pascal.pascal_abc, has_checks=True),
        ),
        ("FreePascal.FreePascalCompiler", "fpc", "fp-compiler", "fpc"),
    ),
    Language(
        "Java",
        (Toolchain(("javac",), "-version", jvm.java),),
        ("Microsoft.OpenJDK.21", "--cask temurin", "default-jdk", "java-latest-openjdk-devel"),
    ),
    Language(
        "C#",
        (
            Toolchain(("dotnet",), "--list-sdks", csharp.dotnet, has_clones=False),
            Toolchain(("mcs", "csc"), _CSC_VERSION, csharp.framework),
        ),
        ("Microsoft.DotNet.SDK.10", "--cask dotnet-sdk", "mono-devel", "dotnet-sdk-10.0"),
    ),
    Language(
        "Kotlin",
        (Toolchain(("kotlinc",), "-version", jvm.kotlin),),
        ("!scoop install kotlin", "kotlin", _SNAP, _SNAP),
    ),
    Language(
        "Rust",
        (Toolchain(("rustc",), "--version", others.rust, has_checks=True),),
        ("Rustlang.Rustup", "rust", "rustc", "rust"),
    ),
    Language(
        "Go",
        (Toolchain(("go",), "version", others.go),),
        ("GoLang.Go", "go", "golang", "golang"),
    ),
    Language(
        "JavaScript",
        (Toolchain(("node", "nodejs"), "--version", others.javascript),),
        ("OpenJS.NodeJS.LTS", "node", "nodejs", "nodejs"),
    ),
)


def language_in(path: PurePath, data: bytes) -> Language | None:
    """Return a source's language. If its name does not tell, several compilers may be tried."""
    return _combined(languages_in(path, data))


def language_of(path: PurePath) -> Language | None:
    return _combined(languages_named(path))


def _combined(names: list[str]) -> Language | None:
    found = [one for name in names for one in KNOWN if one.name == name]
    chains = tuple(chain for one in found for chain in one.toolchains)
    return found[0]._replace(toolchains=chains) if found else None


def all_tools() -> list[str]:
    """Return the paths of all installed compilers, interpreters and runtimes."""
    names = (name for one in KNOWN for name in (one.kept_tool(), *one.tools) if name)
    return list(find_tools([*names, "java", "mono"]))
