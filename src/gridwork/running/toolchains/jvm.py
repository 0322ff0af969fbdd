"""Building Java and Kotlin for the Java virtual machine."""

import re
from pathlib import Path

from gridwork.core.messages import Message
from gridwork.formats.source import Sort, masked
from gridwork.formats.text import decode
from gridwork.judging.protocol import CompileError
from gridwork.running.building import Build


def java(build: Build) -> list[str]:
    text = decode(build.source.read_bytes())
    code = _outside_braces(masked(text, ".java", {Sort.STRING: " "}))
    public = re.search(r"\bpublic\s+(?:final\s+)?class\s+(\w+)", code)
    name = public[1] if public else "Main"
    source = build.folder / f"{name}.java"
    build.workspace.copies.renamed[source] = build.original.name
    source.write_bytes(text.encode())  # javac refuses a comment in another encoding
    for path in build.linked:
        path.write_bytes(decode(path.read_bytes()).encode())
    build.compile(source, "-J-XX:-UsePerfData", "-encoding", "UTF-8", "-d", ".")
    classes = sorted(build.folder.rglob("*.class"), key=lambda path: (path.stem != name, path))
    mains = [path for path in classes if b"\0\4main" in path.read_bytes()]
    if not mains:
        raise CompileError(Message("no class has a main method"))
    main = ".".join(mains[0].relative_to(build.folder).with_suffix("").parts)
    return [*_virtual_machine(build), "-cp", build.workspace.backend.plain_name(build.folder), main]


def _outside_braces(code: str) -> str:
    depth, outside = 0, []
    for piece in re.split("([{}])", code):
        depth = max(0, depth + (piece == "{") - (piece == "}"))
        outside += [] if depth else [piece]
    return " ".join(outside)


def kotlin(build: Build) -> list[str]:
    build.compile(build.renamed("main.kt"), "-nowarn", "-include-runtime", "-d", "main.jar")
    folder = build.workspace.backend.plain_name(build.folder)
    return [*_virtual_machine(build), "-jar", str(Path(folder, "main.jar"))]


def _virtual_machine(build: Build) -> list[str]:
    return [
        build.runtime("java"),
        f"-Xmx{build.megabytes}m",
        f"-Xss{min(build.megabytes, 1024)}m",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        *build.defined("-DONLINE_JUDGE=true"),
    ]
