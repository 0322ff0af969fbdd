"""The user's cache folder, which keeps tests and precompiled headers between commands.

Every entry carries a checksum and is written atomically, and every error of the disk is ignored.
So a deleted, damaged or read-only cache only costs time, and two judges can share one.
It writes and removes files only inside a folder that it has made and marked itself.
"""

import hashlib
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from gridwork.core.files import write_file

MOST_BYTES = 1 << 30

_OURS = re.compile(r"\.?gridwork-[0-9a-f]{12,}")
# Backup tools pass over a folder with this file. Its second line shows that we made the folder.
_MARK, _MARK_TEXT = "CACHEDIR.TAG", b"Signature: 8a477f597d28d172789f06886806bc55\n# gridwork\n"


def cache_folder() -> Path:
    usual = platformdirs.user_cache_dir("gridwork", appauthor=False)
    return Path(os.path.abspath(os.environ.get("GRIDWORK_CACHE") or usual), "gridwork-cache")


class DiskCache:
    def __init__(self) -> None:
        self.folder = cache_folder()
        self._room = 0  # how much may be written before the folder's size is checked again

    def path_of(self, key: str) -> Path:
        """Return an entry's path. A file with that path and any suffix belongs to the entry."""
        return self.folder / f"gridwork-{hashlib.sha256(os.fsencode(key)).hexdigest()[:32]}"

    def get(self, key: str) -> bytes | None:
        path = self.path_of(key)
        with suppress(OSError), path.open("rb") as file:
            checksum, data = file.read(4), file.read()
            if checksum == _checksum(key, data):
                with suppress(OSError):
                    os.utime(path)  # the entries that have gone unused longest are removed first
                return data
        return None

    def put(self, key: str, data: bytes) -> None:
        with suppress(OSError):
            self.make_room(len(data))
            write_file(self.path_of(key), [_checksum(key, data), data])

    def make_room(self, size: int) -> None:
        """Create the folder, and remove old entries until that many more bytes fit in it."""
        self._claim_folder()
        if self._room < size:
            files = self._files()
            self._room = MOST_BYTES - sum(size for _, size, _ in files)
            while files and self._room < size:
                _, freed, path = files.pop()
                with suppress(OSError):
                    path.unlink()
                self._room += freed
        self._room -= size

    def _claim_folder(self) -> None:
        """Make the folder together with its mark. Raise OSError if another's is in its place."""
        if not os.path.lexists(self.folder):
            self.folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=".gridwork-", dir=self.folder.parent) as scratch:
                (draft := Path(scratch, "draft")).mkdir(0o700)
                (draft / _MARK).write_bytes(_MARK_TEXT)
                with suppress(OSError):  # another judge has just made it
                    draft.rename(self.folder)
        if (self.folder / _MARK).read_bytes() != _MARK_TEXT:
            raise FileExistsError(self.folder)

    def size(self) -> int:
        return sum(size for _, size, _ in self._files())

    def _files(self) -> list[tuple[float, int, Path]]:
        """Return the time of last use, the size and the path of each file, the newest first."""
        files = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                with suppress(OSError):
                    if name := _OURS.match(path.name):
                        entry = path.with_name(name[0])
                        used = (entry if entry.exists() else path).stat().st_mtime
                        files.append((used, path.stat().st_size, path))
        return sorted(files, reverse=True)


def _checksum(key: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(os.fsencode(key))).to_bytes(4)
