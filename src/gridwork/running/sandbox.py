"""Keeping other people's programs from the network and the user's files, with bubblewrap."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats.text import decode
from gridwork.judging.protocol import Usage
from gridwork.running.backend import Request

OUR_HEADERS = Path(__file__).with_name("include")

_PACKAGE = Path(__file__).resolve().parent.parent
_SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /nix/store"
_KEPT_VARIABLES = (
    "PATH HOME LANG LC_ALL LD_LIBRARY_PATH JAVA_HOME GOROOT PYENV_VERSION RUSTUP_HOME "
    "RUSTUP_TOOLCHAIN"
)
_APART = "--unshare-all --cap-drop ALL --die-with-parent --proc /proc --dev /dev --remount-ro /dev"
_SIGNAL_CODES = range(129, 193)  # how bubblewrap reports a death by signal


class NoSandbox(InputError):
    """Programs cannot be isolated here. The message says what would let them be."""


class Sandbox:
    """A sandboxed program sees only the system's folders and the installed tools, read-only."""

    def __init__(self, bwrap: str, tools: Iterable[str], private: Iterable[Path]) -> None:
        rustup = os.environ.get("RUSTUP_HOME", Path.home() / ".rustup")
        paths = [*map(Path, _SYSTEM.split()), Path(rustup), *_installations(tools)]
        wanted = {path.resolve() for path in paths if path.exists()}
        hidden = {path.resolve() for path in (*private, *_our_copies(wanted)) if path.exists()}
        self._start = [bwrap, *_APART.split()]
        self._folders = ["/"]  # the in-memory mounts, which are made read-only last
        shown: dict[Path, bool] = {}

        def is_in_view(path: Path) -> bool:
            """Return whether the nearest listed folder above the path is shown, not hidden."""
            return next((shown[one] for one in path.parents if one in shown), False)

        for path in sorted(wanted | hidden):  # a folder comes before what it holds
            is_seen = is_in_view(path)
            shown[path] = path not in hidden
            if shown[path] and not is_seen:
                self._start += "--ro-bind", str(path), str(path)
            elif is_seen and not shown[path]:
                self._hide(path)
        for link in sorted(_links(paths)):
            if not is_in_view(link):
                self._start += "--symlink", str(link.resolve()), str(link)

    def _hide(self, path: Path) -> None:
        if path.is_dir():
            self._start += "--tmpfs", str(path)
            self._folders.append(str(path))
        else:
            self._start += "--ro-bind", os.devnull, str(path)

    def confined(self, request: Request, readable: Iterable[Path], temporary: str) -> Request:
        """Wrap a request in bubblewrap. Its folder is a mount, so no link can take its place."""
        variables = {
            name: os.environ[name] for name in _KEPT_VARIABLES.split() if name in os.environ
        }
        variables |= {"GOCACHE": temporary, "JAVA_OPTS": f"-Djava.io.tmpdir={temporary}"}
        variables |= request.environment
        words = ["/usr/bin/env", "-i", *map("=".join, variables.items()), *self._start]
        for path in map(str, (OUR_HEADERS, *readable)):
            words += "--ro-bind", path, path
        for path in temporary, str(request.folder):
            words += "--bind", path, path
        words += "--bind", temporary, "/dev/shm"  # Python's locks and pools live there
        for path in self._folders:
            words += "--remount-ro", path
        if request.extra_input:  # the filter of confinement.py
            words += "--seccomp", "3"
        words += "--chdir", str(request.folder), "--", *request.command
        is_program = bool(request.outputs)  # a compiler's cache may be larger than the cap
        capped = (request.folder, Path(temporary)) if is_program else ()
        return request._replace(command=words, capped=capped)


def as_outside(usage: Usage) -> Usage:
    return usage._replace(code=128 - usage.code) if usage.code in _SIGNAL_CODES else usage


def open_sandbox(tools: Iterable[str], private: Iterable[Path]) -> Sandbox:
    """Return a sandbox that hides the private paths, or raise NoSandbox."""
    if sys.platform == "win32":
        raise NoSandbox(
            Message(
                "Isolation needs Linux with bubblewrap. On Windows, `wsl --install` adds Linux; "
                "install gridwork and bubblewrap inside it."
            )
        )
    if sys.platform != "linux":
        raise NoSandbox(Message("Isolation needs Linux with bubblewrap, as in a virtual machine."))
    if not (bwrap := shutil.which("bwrap")):
        command = f"sudo {'dnf' if shutil.which('dnf') else 'apt'} install bubblewrap"
        raise NoSandbox(
            Message("Isolation needs bubblewrap. To install it, run: {command}", command=command)
        )
    trial = [bwrap, "--ro-bind", "/", "/", *_APART.split(), "true"]
    if (result := subprocess.run(trial, capture_output=True)).returncode:
        raise NoSandbox(
            Message(
                "Isolation needs bubblewrap, which fails here: {error}\n"
                "It must be allowed to make user namespaces. On Ubuntu 24.04 that takes an "
                "AppArmor profile for bwrap, and in a container a setting of the container.",
                error=decode(result.stderr).strip()[:300],
            )
        )
    return Sandbox(os.path.abspath(bwrap), tools, private)


def _installations(tools: Iterable[str]) -> Iterator[Path]:
    """Yield each tool, and the folder that it is installed in unless that is a personal one."""
    home = Path.home().resolve()
    personal = home, *home.parents, home / ".local", home / ".cargo"
    for tool in map(Path, tools):
        yield tool
        if (tool.parent.parent / "pyvenv.cfg").exists():
            yield tool.parent.parent
        folder = tool.resolve().parent
        if folder.name in ("bin", "shims") and folder.parent not in personal:
            yield folder.parent
        elif (tool.name == "dotnet" or tool.suffix == ".exe") and folder not in personal:
            yield folder


def _our_copies(installations: Iterable[Path]) -> Iterator[Path]:
    """Yield the folders in which gridwork is installed, because they hold the model solutions."""
    yield _PACKAGE.parent.parent if _PACKAGE.parent.name == "src" else _PACKAGE
    for folder in installations:
        for prefix in "", "local/", "versions/*/":
            yield from folder.glob(f"{prefix}lib/python*/*-packages/{_PACKAGE.name}")


def _links(paths: Iterable[Path]) -> set[Path]:
    """Return the symbolic links that are followed, directly or in turn, to reach these paths."""
    steps = (step for path in paths for step in (path, *path.parents))
    links = {step.parent.resolve() / step.name for step in steps if step.is_symlink()}
    return links and links | _links(link.parent / link.readlink() for link in links)
