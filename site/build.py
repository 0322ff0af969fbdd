"""Builds the site into build/site. `make site` runs it.

Every file but index.html and the service worker goes into a folder that is named by a hash, so a
browser may keep it for ever, and a new build is never mixed with an old one.
"""

import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from string import Template

from licences import licences
from texts import notices, texts_json

import gridwork
from gridwork.wording import LANGUAGES

SITE = Path(__file__).resolve().parent
MODULES = SITE / "node_modules"
PACKAGE = Path(gridwork.__file__).parent
PARTS = SITE.parent / "build" / "site-parts"  # what is slow to make is kept here between builds

_PYODIDE_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json"
_PLATFORM = "--platform pyemscripten_2026_0_wasm32 --python-version 3.14 --only-binary :all:"
_UNUSED_IN_LIBRARIES = (
    r"/tests/|\.(pyi|h|a|pxd|c|cpp)$|^numpy/(f2py|fft|polynomial|testing|_pyinstaller)/"
    r"|^clang|^babel/locale-data/(?!(root|{languages})\.dat)"
    r"|^pygments/(formatters/|styles/|lexers/(?!(__init__|_mapping|c_cpp|python)\.))"
).format(languages="|".join(LANGUAGES))
_UNUSED_IN_PACKAGE = r"__pycache__|^gridwork/(cli|export|grading|library|running)/"


def hash_of(paths: Iterable[Path]) -> str:
    digests = (hashlib.sha256(path.read_bytes()).digest() for path in sorted(paths))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:10]


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def write_zip(path: Path, files: Iterable[tuple[str, bytes]], unused: str) -> None:
    with zipfile.ZipFile(path, "w") as archive:  # it is compressed as a whole later
        for name, data in files:
            if not re.search(unused, name):  # a ZipInfo has a fixed date, so the hash is stable
                archive.writestr(zipfile.ZipInfo(name), data)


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
        shutil.copy(MODULES / "pyodide" / name, folder)
    write_zip(folder / "libraries.zip", wheel_files(wheels), _UNUSED_IN_LIBRARIES)
    compress(folder)


def write_clang(folder: Path) -> None:
    subprocess.run(["node", "cpp/build.js", folder], cwd=SITE, check=True)
    compress(folder)


def write_package(folder: Path) -> None:
    files = [(path.relative_to(PACKAGE.parent).as_posix(), path) for path in files_in(PACKAGE)]
    files += [(path.name, path) for path in sorted(SITE.glob("python/*.py"))]
    contents = ((name, path.read_bytes()) for name, path in files)
    write_zip(folder / "gridwork.zip", contents, _UNUSED_IN_PACKAGE)
    compress(folder)


def compress(folder: Path) -> None:
    """Replace each file with its gzip. Given the suffix .gz, some hosts would unpack it."""

    def replace(path: Path) -> None:
        path.with_name(f"{path.name}.gzip").write_bytes(
            gzip.compress(path.read_bytes(), 6, mtime=0)
        )
        path.unlink()

    with ThreadPoolExecutor() as pool:
        list(pool.map(replace, files_in(folder)))


def add_hashed(site: Path, name: str, write: Callable[[Path], object]) -> Path:
    """Add a folder that `write` fills, and name it after its contents."""
    (folder := site / name).mkdir(parents=True)
    write(folder)
    return folder.rename(site / f"{name}-{hash_of(files_in(folder))}")


def write_app(folder: Path, parts: dict[Path, str]) -> None:
    files = {
        path.stem: {
            "part": "" if path.stem == "checked.pch" else name,  # few programs need that one
            "path": f"{inside.name}/{path.name}",
            "bytes": path.stat().st_size,
        }
        for inside, name in parts.items()
        for path in files_in(inside)
    }
    subprocess.run(["node", "bundle.js", folder, json.dumps(files)], cwd=SITE, check=True)
    for language in LANGUAGES:
        (folder / f"texts.{language}.json").write_text(texts_json(language), "utf-8")


def build(output: Path) -> None:
    lock, requirements = SITE / "package-lock.json", SITE / "requirements.txt"
    wheels = part("wheels", [requirements], download_wheels)
    cpp = [*files_in(SITE / "cpp"), *files_in(PACKAGE / "running/include")]
    pyodide = part(
        "pyodide", [lock, requirements, Path(__file__)], partial(write_pyodide, wheels=wheels)
    )
    clang = part("clang", [lock, SITE / "src/runners/cpp/flags.js", *cpp], write_clang)
    draft = PARTS / "site"
    shutil.rmtree(draft, ignore_errors=True)
    parts = {add_hashed(draft, "package", write_package): "pyodide"}
    for name, folder in ("pyodide", pyodide), ("clang", clang):
        parts[add_hashed(draft, name, partial(shutil.copytree, folder, dirs_exist_ok=True))] = name
    app = add_hashed(draft, "app", partial(write_app, parts=parts))
    (draft / "licenses.txt").write_text(licences(wheel_files(wheels)), "utf-8-sig")

    scripts = json.dumps([path.relative_to(draft).as_posix() for path in files_in(app)])
    worker = (SITE / "src/service-worker.js").read_text("utf-8")
    (draft / "service-worker.js").write_text(f"const SCRIPTS = {scripts};\n\n{worker}", "utf-8")
    page = Template((SITE / "index.html").read_text("utf-8")).substitute(notices(), app=app.name)
    (draft / "index.html").write_text(page, "utf-8")

    shutil.rmtree(output, ignore_errors=True)
    draft.rename(output)


if __name__ == "__main__":
    build(SITE.parent / "build" / "site")
    print("The site is in build/site. `make serve` shows it.")
