"""Listing the entries of a zip or a tar archive, without unpacking anything to disk."""

import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from gzip import BadGzipFile
from typing import IO, NamedTuple, cast

from gridwork.core.messages import Message
from gridwork.errors import InputError

SUFFIXES = ".zip", ".tar", ".tar.gz", ".tgz"
LINK = Message("a link")
MOST_FILES, MOST_UNPACKED_MEGABYTES = 5000, 256

_MOST_TAR_GIGABYTES = 2  # a tar has no index, so even the files that are passed over cost time
_ENCRYPTED, _UTF8_NAME, _FROM_UNIX, _UNICODE_PATH = 0x1, 0x800, 3, 0x7075
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, BadGzipFile, zlib.error),
    *(EOFError, NotImplementedError, UnicodeDecodeError),
)


class Entry(NamedTuple):
    parts: tuple[str, ...]  # its path inside the archive
    size: int
    open: Callable[[], IO[bytes]] | None  # None for a folder
    fault: Message | None = None  # why it cannot be read


@contextmanager
def reading() -> Iterator[None]:
    """Turn the errors of a damaged archive into InputError."""
    try:
        yield
    except _DAMAGE:
        raise InputError(Message("the archive is damaged, or is no archive at all")) from None


def without_suffix(name: str) -> str:
    return next((name[: -len(one)] for one in SUFFIXES if name.lower().endswith(one)), name)


def entries(name: str, stream: IO[bytes]) -> Iterator[Entry]:
    """Yield an archive's entries in its own order. They can be read while the stream is open."""
    found = _in_zip(stream) if name.lower().endswith(".zip") else _in_tar(stream)
    return (entry for entry in found if entry.parts)


def _in_zip(stream: IO[bytes]) -> Iterator[Entry]:
    archive = zipfile.ZipFile(stream)
    for info in archive.infolist():
        name, fault = _zip_name(info), None
        if stat.S_ISLNK(info.external_attr >> 16):
            fault = LINK
        # zipfile unpacks bzip2 and LZMA all at once, so no size limit could be enforced on them.
        elif info.flag_bits & _ENCRYPTED or info.compress_type > zipfile.ZIP_DEFLATED:
            fault = Message("it has a password, or an unusual compression")
        opener = None if name.endswith(("/", "\\")) else partial(archive.open, info)
        yield Entry(_parts(name), info.file_size, opener, fault)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """Read a name alike under every Python: only from 3.12 does zipfile know Unicode Path."""
    if info.flag_bits & _UTF8_NAME:
        return info.orig_filename
    raw, extra = info.orig_filename.encode("cp437"), info.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and extra[4:9] == struct.pack("<BI", 1, zlib.crc32(raw)):
            return extra[9 : 4 + size].decode()
        extra = extra[4 + size :]
    # Otherwise it is read as Russian Windows writes it. Names that differ must stay different.
    return raw.decode("utf-8" if info.create_system == _FROM_UNIX else "cp866", "surrogateescape")


def _in_tar(stream: IO[bytes]) -> Iterator[Entry]:
    archive = tarfile.open(fileobj=stream, encoding="utf-8", errors="surrogateescape")  # noqa: SIM115
    for info in archive:
        if info.offset_data + info.size > _MOST_TAR_GIGABYTES << 30:
            raise InputError(Message("larger than {most} GB unpacked", most=_MOST_TAR_GIGABYTES))
        opener = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
        fault = None if info.isfile() or info.isdir() else LINK
        yield Entry(_parts(info.name), info.size, None if info.isdir() else opener, fault)


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))
