"""The parts of the site that no problem changes. They are made once, and kept in the cache.

Only making one needs Node and the network.
"""

import gzip
import hashlib
import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats.text import decode
from gridwork.running.cache import DiskCache
from gridwork.running.languages import KNOWN
from gridwork.running.sandbox import OUR_HEADERS
from gridwork.serving import SOURCES
from gridwork.serving.licences import licences
from gridwork.wording import LANGUAGES

SUFFIX = ".gzip"  # given the suffix .gz, some hosts would unpack a file

_PACKAGE = Path(__file__).parent.parent
_KEPT_VERSIONS = 3  # of each part, since several installs may share the cache
_LEAST_NODE = 20
_PYODIDE_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json"
_PLATFORM = "--platform pyemscripten_2026_0_wasm32 --python-version 3.14 --only-binary :all:"
_FOR_MARKING = r"^xlsxwriter/|^pygments/lexers/"
_UNUSED_IN_LIBRARIES = (
    r"/tests/|\.(pyi|h|a|pxd|c|cpp)$|^numpy/(f2py|fft|polynomial|testing|_pyinstaller)/"
    r"|^clang|^xlsxwriter|^babel/locale-data/(?!(root|{languages})\.dat)"
    r"|^pygments/(formatters/|styles/|lexers/(?!(__init__|_mapping|c_cpp|python)\.))"
).format(languages="|".join(LANGUAGES))
_UNUSED_IN_PACKAGE = r"^gridwork/(cli|examples|export|library|running|serving)/"


def files_in(folder: Path) -> list[Path]:
    return sorted(
        one for one in folder.rglob("*") if one.is_file() and "__pycache__" not in one.parts
    )


def hash_of(contents: Iterable[bytes]) -> str:
    digests = (hashlib.sha256(data).digest() for data in contents)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:10]


def compressed(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


class Kit:
    def __init__(self, tell: Callable[[str], None]) -> None:
        cache, self._tell = DiskCache(), tell
        cache.make_room(0)  # this makes the folder, or refuses another's
        self._folder = cache.folder / "site"

    def parts(self) -> dict[str, Path]:
        """Return each part's folder. Its name changes with its contents."""
        lock, own = SOURCES / "package-lock.json", Path(__file__)
        cpp = [
            *files_in(SOURCES / "cpp"),
            *files_in(OUR_HEADERS),
            SOURCES / "src/runners/cpp/flags.js",
        ]
        app = [*files_in(SOURCES / "src"), SOURCES / "bundle.js", SOURCES / "python/harness.py"]
        libraries = [SOURCES / "requirements.txt", SOURCES / "notices.txt", own]
        return {
            "pyodide": self._part("pyodide", [lock, *libraries], self._write_pyodide),
            "clang": self._part("clang", [lock, *cpp], self._write_clang),
            "app": self._part("app", [lock, *app], partial(self._run_script, "bundle.js")),
            "package": self._part("package", [own, *_own_files().values()], _write_package),
        }

    def _part(self, name: str, inputs: list[Path], make: Callable[[Path], None]) -> Path:
        # Git may have changed the line ends on Windows.
        texts = (path.read_bytes().replace(b"\r\n", b"\n") for path in inputs)
        folder = self._folder / f"{name}-{hash_of(texts)}"
        if not folder.exists():
            with self._scratch() as scratch:
                (draft := scratch / "part").mkdir()
                make(draft)
                with suppress(OSError):  # another command has just made it
                    draft.rename(folder)
        with suppress(OSError):
            os.utime(folder)
        older = sorted(self._folder.glob(f"{name}-*"), key=lambda one: -one.stat().st_mtime)
        for old in older[_KEPT_VERSIONS:]:
            shutil.rmtree(old, ignore_errors=True)
        return folder

    @contextmanager
    def _scratch(self, parent: Path | None = None) -> Iterator[Path]:
        self._folder.mkdir(exist_ok=True)
        with TemporaryDirectory(
            prefix=".draft-", dir=parent or self._folder, ignore_cleanup_errors=True
        ) as folder:
            yield Path(folder)

    def _modules(self) -> Path:
        """Return the folder that holds node_modules."""

        def install(folder: Path) -> None:
            npm = _node_tool("npm")
            self._tell(Message("downloading the site's parts; this is done only once"))
            for name in "package.json", "package-lock.json":
                shutil.copy(SOURCES / name, folder)
            _download([npm, "ci", "--no-audit", "--no-fund", "--fetch-retries=1"], folder)

        return self._part("modules", [SOURCES / "package-lock.json"], install)

    def _run_script(self, script: str, output: Path, *words: str) -> None:
        """Node looks for packages above a script, so the sources are copied to beside them."""
        node = _node_tool("node")
        with self._scratch(self._modules()) as work:
            for name in "src", "cpp", "python":
                shutil.copytree(SOURCES / name, work / name)
            for name in "bundle.js", "package.json":
                shutil.copy(SOURCES / name, work)
            result = subprocess.run([node, script, output, *words], cwd=work, capture_output=True)
        if result.returncode:
            raise InputError(
                Message("the site could not be built: {cause}", cause=decode(result.stderr)[-2000:])
            )

    def _write_pyodide(self, folder: Path) -> None:
        modules = self._modules()
        for name in _PYODIDE_FILES.split():
            shutil.copy(modules / "node_modules/pyodide" / name, folder)
        wheels = dict(
            _wheel_files(self._part("wheels", [SOURCES / "requirements.txt"], _download_wheels))
        )
        used = (name for name in wheels if not re.search(_UNUSED_IN_LIBRARIES, name))
        _write_zip(folder / "libraries.zip", {name: wheels[name] for name in used})
        _write_zip(
            folder / "marking.zip",
            {name: data for name, data in wheels.items() if re.search(_FOR_MARKING, name)},
        )
        _compress(folder)
        (folder / "licenses.txt").write_text(licences(modules, wheels.items()), "utf-8-sig")

    def _write_clang(self, folder: Path) -> None:
        self._modules()
        self._tell(Message("preparing the C++ compiler for browsers; this takes a minute or two"))
        self._run_script("cpp/build.js", folder, str(OUR_HEADERS))
        _compress(folder)


def _node_tool(name: str) -> str:
    node, tool = shutil.which("node"), shutil.which(name)
    said = subprocess.run([node, "--version"], capture_output=True).stdout if node else b""
    if tool and (version := re.match(rb"v(\d+)", said)) and int(version[1]) >= _LEAST_NODE:
        return tool
    command = next(one for one in KNOWN if one.name == "JavaScript").install_line
    raise InputError(
        Message(
            "the first build of the site needs Node.js {version} or newer, with npm. "
            "Install it, open a new terminal, and try again. To install it, run: {command}",
            version=_LEAST_NODE,
            command=command + " npm" * ("sudo" in command),
        )
    )


def _download(command: list[str], folder: Path) -> None:
    if (result := subprocess.run(command, cwd=folder, capture_output=True)).returncode:
        raise InputError(
            Message(
                "the first build of the site needs the internet, and a download has failed. "
                "Connect, and try again. The cause was:\n{cause}",
                cause=decode(result.stderr).strip()[-600:],
            )
        )


def _download_wheels(folder: Path) -> None:
    """An install by pipx or uv has no pip, so a new environment lends one."""
    with TemporaryDirectory() as spare:
        python = Path(sys.executable)
        if subprocess.run([python, "-m", "pip", "--version"], capture_output=True).returncode:
            _download([sys.executable, "-m", "venv", spare], folder)
            python = Path(spare, "Scripts" if os.name == "nt" else "bin", "python")
        words = ["download", "--quiet", "--no-deps", "--retries", "1", *_PLATFORM.split()]
        _download(
            [str(python), "-m", "pip", *words, "-r", str(SOURCES / "requirements.txt")], folder
        )


def _wheel_files(wheels: Path) -> Iterator[tuple[str, bytes]]:
    for wheel in files_in(wheels):
        with zipfile.ZipFile(wheel) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist())


def _own_files() -> dict[str, Path]:
    files = {one.relative_to(_PACKAGE.parent).as_posix(): one for one in files_in(_PACKAGE)}
    used = {name: files[name] for name in sorted(files) if not re.search(_UNUSED_IN_PACKAGE, name)}
    return used | {one.name: one for one in sorted(SOURCES.glob("python/*.py"))}


def _write_package(folder: Path) -> None:
    _write_zip(
        folder / "gridwork.zip", {name: path.read_bytes() for name, path in _own_files().items()}
    )
    _compress(folder)


def _write_zip(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:  # it is compressed as a whole later
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)


def _compress(folder: Path) -> None:
    def replace(path: Path) -> None:
        path.with_name(path.name + SUFFIX).write_bytes(compressed(path.read_bytes()))
        path.unlink()

    with ThreadPoolExecutor() as pool:
        list(pool.map(replace, files_in(folder)))
