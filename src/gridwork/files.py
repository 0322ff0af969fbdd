"""Writing results whole or not at all."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from gridwork.errors import InputError


def note(text: str) -> None:
    print(f"gridwork: note: {text}", file=sys.stderr)


def check_output(path: str | None, *sources: str | None) -> None:
    """Refuse, before any work is done, an output file that could not or should not be written."""
    if path is None or path == "-":
        return
    if Path(path).is_dir() or path.endswith(os.sep):
        raise InputError(f"{path!r} is a folder; give a file name")
    if not Path(path).parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {Path(path).parent}")
    for source in filter(os.path.isfile, filter(None, sources)):
        if os.path.isfile(path) and os.path.samefile(path, source):
            raise InputError(f"{path} is the file being read; give another name for the result")


def write_file(path: str | None, pieces: Iterable[bytes]) -> None:
    """Write to the file, or to standard output for None and "-"."""
    if path is None or path in ("-", "/dev/stdout"):
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            stream.writelines(pieces)
    elif os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
        with open(path, "wb") as stream:
            stream.writelines(pieces)
    else:
        target = Path(os.path.realpath(path))
        draft = _draft_in(target.parent)
        try:
            with draft.open("xb") as stream:
                stream.writelines(pieces)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, path) from None
        finally:
            draft.unlink(missing_ok=True)


def _draft_in(folder: Path) -> Path:
    return folder / f".gridwork-{os.urandom(6).hex()}"


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]], overwrite: bool) -> int:
    """Put every file in place, or none. Other files there are left alone. Returns the count."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(f"{folder} exists and is not a folder")
    folder = Path(os.path.realpath(folder))
    draft = _draft_in(next(path for path in (folder, *folder.parents) if path.exists()))
    try:
        names = []
        for name, data in files:
            target = folder / name
            if target.is_dir():
                raise InputError(f"{target} is a folder, where a file has to go")
            if not overwrite and target.exists() and target.read_bytes() != data:
                raise InputError(f"{target} exists; give --force to overwrite it")
            (draft / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / "new" / name).write_bytes(data)
            names.append(name)
        with ExitStack() as undo:
            for number, name in enumerate(names):
                _move_in(draft / "new" / name, folder / name, draft / str(number), undo)
            undo.pop_all()
        return len(names)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _move_in(source: Path, target: Path, backup: Path, undo: ExitStack) -> None:
    """Each step's undoing is noted before the step, since Ctrl-C can come between any two."""

    def on_failure(step: Callable[[], object]) -> None:
        undo.callback(_if_possible, step)

    for parent in reversed(target.parents):
        if not parent.exists():
            on_failure(parent.rmdir)
            parent.mkdir()
    if os.path.lexists(target):
        on_failure(lambda: backup.replace(target))
        target.replace(backup)
    on_failure(target.unlink)
    source.replace(target)


def _if_possible(step: Callable[[], object]) -> None:
    with suppress(OSError):
        step()
