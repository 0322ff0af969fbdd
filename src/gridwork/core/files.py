"""Writing files and folders so that they appear whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from gridwork.core.messages import Message
from gridwork.errors import InputError

PAGE_MARK = '<meta name="generator" content="gridwork">'  # only a page with this is ever replaced


def check_writable(path: Path) -> None:
    """Raise OSError unless a file can be created at or near the path. Permissions can mislead."""
    draft = _draft_near(path)
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        _if_possible(draft.unlink)


def check_folder(folder: Path) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(Message("{path} exists and is not a folder", path=folder))
    check_writable(folder)


def check_empty_folder(folder: Path, force: bool) -> None:
    check_folder(folder)
    if folder.is_dir() and any(folder.iterdir()) and not force:
        raise InputError(Message("{path} is not empty; give --force to write into it", path=folder))


def in_the_way(path: object) -> InputError:
    return InputError(Message("{path} exists; give --force to overwrite it", path=path))


def write_file(path: Path, pieces: Iterable[bytes]) -> None:
    target = Path(os.path.realpath(path))
    draft = _draft_near(target)
    try:
        with draft.open("xb") as stream:
            stream.writelines(pieces)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        _if_possible(draft.unlink)


def _draft_near(path: Path) -> Path:
    path = Path(os.path.realpath(path))
    folder = next(
        one for one in (path, *path.parents) if one.is_dir() or (one != path and one.exists())
    )
    return folder / f".gridwork-{os.urandom(6).hex()}"


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]], overwrite: bool) -> int:
    """Write all the files into the folder, or none of them, and return their count."""
    check_folder(folder)
    folder = Path(os.path.realpath(folder))
    draft = _draft_near(folder)
    try:
        names = []
        for name, data in files:
            target = folder / name
            if target.is_dir():
                raise InputError(Message("{path} is a folder, where a file has to go", path=target))
            if not overwrite and target.exists() and target.read_bytes() != data:
                raise in_the_way(target)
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
    """Move a file into place. Each undo step is registered first, in case of Ctrl-C."""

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
