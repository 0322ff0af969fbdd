"""The files that a command line names. Only here does "-" mean a standard stream."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from gridwork.cli import replacing
from gridwork.cli.streams import require_stdout
from gridwork.core.files import check_writable, in_the_way, write_file
from gridwork.core.messages import Message
from gridwork.errors import InputError

STREAM = "-"


def _same(first: str | int, second: str | int) -> bool:
    try:
        return os.path.samestat(os.stat(first), os.stat(second))
    except OSError:
        return False


class Input:
    def __init__(self, word: str = STREAM) -> None:
        self.file: str | int = 0 if word == STREAM else word
        self.name = Message("standard input") if word == STREAM else word
        self.short_name = self.name if word == STREAM else os.path.basename(word)

    @property
    def is_file(self) -> bool:
        """Whether the input is a regular file, which unlike a pipe can be read again."""
        return self.file != 0 and os.path.isfile(self.file)

    @property
    def is_typed(self) -> bool:
        return self.file == 0 and os.isatty(0)

    def read(self, most: int) -> bytes:
        """Read at most `most` bytes, in pieces so that this much memory is not reserved at once."""
        if self.file == 0 and sys.stdin is None:
            raise InputError(Message("standard input is closed"))
        with open(self.file, "rb", buffering=0, closefd=self.file != 0) as stream:
            known, size = os.fstat(stream.fileno()).st_size, 0
            pieces: list[bytes] = []
            while max(known, size) <= most:
                if not (piece := stream.read(max(known - size, 1 << 16))):
                    return b"".join(pieces)
                pieces.append(piece)
                size += len(piece)
        raise InputError(Message("the input is past the size limit of {most} MiB", most=most >> 20))


class Output:
    """A destination. `guard` raises InputError for an existing file that must not be replaced."""

    guard = staticmethod(replacing.check_no_program)

    def __init__(self, word: str = STREAM) -> None:
        self.word = word
        # A stream that is open already is written where it stands, whatever name it goes by.
        self._descriptor: int | None = None
        if word == STREAM:
            self._descriptor = 1
        elif match := re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,4})", word):
            self._descriptor = int(match[1])
        elif os.path.islink(word):
            self._descriptor = next((number for number in (1, 2) if _same(word, number)), None)

    @property
    def is_stdout(self) -> bool:
        return self._descriptor == 1

    @property
    def is_file(self) -> bool:
        """Whether the output is a regular file or a new one, not a stream, a device or a pipe."""
        return self._descriptor is None and (
            os.path.isfile(self.word) or not os.path.exists(self.word)
        )

    @property
    def exists(self) -> bool:
        return self.is_file and os.path.exists(self.word)

    def check(self, *sources: str | int) -> None:
        """Refuse an output that cannot be written, or that is one of the files being read."""
        path = Path(self.word)
        if self._descriptor is not None:
            return
        if path.is_dir() or self.word.endswith(("/", os.sep)):
            raise InputError(Message("{path!r} is a folder; give a file name", path=self.word))
        if not path.parent.is_dir():
            raise InputError(
                Message(
                    "cannot write {path}: there is no folder {folder}",
                    path=path,
                    folder=path.parent,
                )
            )
        if self.exists and any(_same(self.word, source) for source in sources):
            raise InputError(
                Message(
                    "{path} is the file being read; give another name for the result", path=path
                )
            )
        if self.is_file:
            self.guard(path)
            check_writable(path)

    def check_new(self, force: bool) -> None:
        self.check()
        if self.exists and not force:
            raise in_the_way(self.word)

    def write(self, pieces: Iterable[bytes]) -> None:
        if self.is_file:
            self.guard(Path(self.word))  # it may have changed since it was checked
            write_file(Path(self.word), pieces)
            return
        if self.is_stdout:
            require_stdout()
        target = self.word if self._descriptor is None else self._descriptor
        with open(target, "wb", closefd=self._descriptor is None) as stream:
            stream.writelines(pieces)

    def as_folder(self) -> Path:
        if self.word in (STREAM, ""):
            raise InputError(
                Message("a folder's name is needed here, not {word!r}", word=self.word)
            )
        return Path(self.word)


class PageOutput(Output):
    guard = staticmethod(replacing.check_page)


def check_page(page: Output | None, with_json: bool, *sources: str | int) -> None:
    if page:
        if page.is_stdout and with_json:
            raise InputError(Message("--json and --html cannot both go to standard output"))
        page.check(*sources)
