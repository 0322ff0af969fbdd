"""Writing results whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from gridwork.errors import InputError


def note(text: str) -> None:
    print(f"gridwork: note: {text}", file=sys.stderr)


def check_output(path: str | None, source: str | None = None) -> None:
    """Refuse, before any work is done, an output file that could not or should not be written."""
    if path is None or path == "-":
        return
    if Path(path).is_dir() or path.endswith(os.sep):
        raise InputError(f"{path!r} is a folder; give a file name")
    if not Path(path).parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {Path(path).parent}")
    if source and os.path.isfile(source) and os.path.isfile(path) and Path(path).samefile(source):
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
