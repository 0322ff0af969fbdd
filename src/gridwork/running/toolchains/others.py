"""Building Python, Rust, Go and JavaScript, each of which takes one call of its tool."""

import sys

from gridwork.running import stacks
from gridwork.running.building import Build

# The times of the libraries' folders change when a package is installed.
PYTHON_IDENTITY = """
import os, sys
times = [os.stat(path).st_mtime for path in sys.path if os.path.isdir(path)]
print(sys.version, ascii(os.path.realpath(sys.executable)), times)
"""
_PYTHON_CHECK = """
import sys, tokenize
sys.tracebacklimit = 0
compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], "exec")
sys.stdout.buffer.write(b"\\n" + sys.executable.encode())
"""


def python(build: Build) -> list[str]:
    # The check also names the real interpreter: a launcher or a shim is slow to start.
    check = [build.tool, "-c", _PYTHON_CHECK, str(build.source)]
    interpreter = build.workspace.compile(check, build.folder).split("\n")[-1]
    words = *build.settings.flags, *stacks.python_words(build.megabytes)
    build.workspace.is_forkable = sys.platform == "linux" and not words
    return [interpreter, *words, str(build.source)]


def rust(build: Build) -> list[str]:
    return build.native(
        ".rs",
        "-Coverflow-checks" if build.settings.checked else "-O",
        "--edition=2021",
        *build.defined("--cfg", "ONLINE_JUDGE"),
        *(f"-Clink-arg=-Wl,{word}" for word in stacks.linker_words(build.megabytes)),
    )


def go(build: Build) -> list[str]:
    source = build.renamed("main.go")
    command = [build.tool, "build", *build.settings.flags, "-o", "main.exe", source.name]
    build.workspace.compile(command, build.folder)
    return [str(build.folder / "main.exe")]


def javascript(build: Build) -> list[str]:
    build.workspace.compile([build.tool, "--check", str(build.source)], build.folder)
    return [build.tool, stacks.node_flag(build.megabytes), *build.settings.flags, str(build.source)]
