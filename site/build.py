"""Builds the site into build/site. `make site` runs it.

Every file but index.html and the service worker goes into a folder that is named by a hash, so a
browser may keep it for ever, and a new build is never mixed with an old one.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from html import escape
from pathlib import Path
from string import Template

from texts import texts_json, waiting

import gridwork
from gridwork.wording import LANGUAGES

SITE = Path(__file__).resolve().parent
MODULES = SITE / "node_modules"
PARTS = SITE.parent / "build" / "site-parts"  # what is slow to make is kept here between builds

_PYODIDE_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json"
_PLATFORM = "--platform pyemscripten_2026_0_wasm32 --python-version 3.14 --only-binary :all:"
_UNUSED_IN_LIBRARIES = (
    r"/tests/|\.(pyi|h|a|pxd|c|cpp)$|^numpy/(f2py|fft|polynomial|testing|_pyinstaller)/"
    r"|^babel/locale-data/(?!(root|{languages})\.dat)"
    r"|^pygments/(formatters/|styles/|lexers/(?!(__init__|_mapping|c_cpp|python)\.))"
).format(languages="|".join(LANGUAGES))
_UNUSED_IN_PACKAGE = r"__pycache__|^gridwork/(cli|export|grading|library|running)/"


def hash_of(paths: Iterable[Path]) -> str:
    digests = (hashlib.sha256(path.read_bytes()).digest() for path in sorted(paths))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:10]


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def write_zip(path: Path, files: Iterable[tuple[str, bytes]], unused: str) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files:
            if not re.search(unused, name):  # a ZipInfo has a fixed date, so the hash is stable
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def part(name: str, inputs: list[Path], make: Callable[[Path], None]) -> Path:
    """Return the folder that `make` fills, making it only if one of its inputs has changed."""
    folder = PARTS / f"{name}-{hash_of(inputs)}"
    if not folder.exists():
        draft = PARTS / f"{name}-draft"
        for old in PARTS.glob(f"{name}-*"):
            shutil.rmtree(old)
        draft.mkdir(parents=True)
        make(draft)
        draft.rename(folder)
    return folder


def download_wheels(folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *_PLATFORM.split()]
    subprocess.run([*pip, "-r", SITE / "requirements.txt", "--dest", folder], check=True)


def wheel_files(wheels: Path) -> Iterator[tuple[str, bytes]]:
    for wheel in files_in(wheels):
        with zipfile.ZipFile(wheel) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist())


def write_pyodide(folder: Path, wheels: Path) -> None:
    for name in _PYODIDE_FILES.split():
        shutil.copy(MODULES / "pyodide" / name, folder / name.replace(".mjs", ".js"))
    write_zip(folder / "libraries.zip", wheel_files(wheels), _UNUSED_IN_LIBRARIES)


def write_clang(folder: Path) -> None:
    subprocess.run(["node", "clang.js", folder], cwd=SITE, check=True)


def write_app(folder: Path, vendors: dict[str, Path]) -> None:
    names = json.dumps({key: f"../{path.name}" for key, path in vendors.items()})
    subprocess.run(["node", "bundle.js", folder, names], cwd=SITE, check=True)
    package = Path(gridwork.__file__).parent
    files = [(path.relative_to(package.parent).as_posix(), path) for path in files_in(package)]
    files += [(path.name, path) for path in sorted(SITE.glob("python/*.py"))]
    contents = ((name, path.read_bytes()) for name, path in files)
    write_zip(folder / "gridwork.zip", contents, _UNUSED_IN_PACKAGE)
    for language in LANGUAGES:
        (folder / f"texts.{language}.json").write_text(texts_json(language), "utf-8")


def licences(wheels: Path) -> str:
    """Return the notices of all the software that the site carries."""
    notices = [(SITE / "notices.txt").read_text("utf-8")]
    for path, entry in json.loads((SITE / "package-lock.json").read_bytes())["packages"].items():
        if path and not entry.get("dev"):
            name = path.removeprefix("node_modules/")
            texts = (file.read_text("utf-8") for file in sorted((SITE / path).glob("LICEN[CS]E*")))
            notices.append("\n\n".join([f"{name} {entry['version']}: {entry['license']}", *texts]))
    for name, data in wheel_files(wheels):
        if re.search(r"dist-info/.*(LICENSE|COPYING)|LICENSE\.unicode", name) and data:
            notices.append(f"{name}\n\n{data.decode(errors='replace')}")
    return f"\n\n{'=' * 80}\n\n".join(notices)


def build(output: Path) -> None:
    lock, requirements = SITE / "package-lock.json", SITE / "requirements.txt"
    wheels = part("wheels", [requirements], download_wheels)
    cpp = [
        path
        for path in files_in(SITE / "src/runners/cpp")
        if path.suffix != ".js" or path.stem == "flags"
    ]
    shared = files_in(Path(gridwork.__file__).parent / "running/include")
    vendors = {
        "pyodide": part(
            "pyodide", [lock, requirements, Path(__file__)], lambda to: write_pyodide(to, wheels)
        ),
        "clang": part("clang", [lock, SITE / "clang.js", *shared, *cpp], write_clang),
    }
    draft = PARTS / "site"
    shutil.rmtree(draft, ignore_errors=True)
    write_app(draft / "app", vendors)
    app = (draft / "app").rename(draft / f"app-{hash_of(files_in(draft / 'app'))}")
    for folder in vendors.values():
        shutil.copytree(folder, draft / folder.name)
    (draft / "licenses.txt").write_text(licences(wheels), "utf-8-sig")

    manifest = json.dumps(
        {
            name: [path.relative_to(draft).as_posix() for path in files_in(draft / folder.name)]
            for name, folder in {"app": app, **vendors}.items()
        }
    )
    worker = (SITE / "src/service-worker.js").read_text("utf-8")
    (draft / "service-worker.js").write_text(f"const MANIFEST = {manifest};\n\n{worker}", "utf-8")
    lines = "".join(f'<p lang="{code}">{escape(waiting(code))}</p>' for code in LANGUAGES)
    page = Template((SITE / "index.html").read_text("utf-8")).substitute(
        app=app.name, waiting=lines
    )
    (draft / "index.html").write_text(page, "utf-8")

    shutil.rmtree(output, ignore_errors=True)
    draft.rename(output)


if __name__ == "__main__":
    build(SITE.parent / "build" / "site")
    print("The site is in build/site. `make serve` shows it.")
