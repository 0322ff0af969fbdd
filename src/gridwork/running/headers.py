"""A precompiled bits/stdc++.h in the cache. Making it takes three compiles' time, once."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gridwork.core.files import check_writable, write_file
from gridwork.errors import InputError
from gridwork.formats.source import opens_with_everything
from gridwork.formats.text import decode
from gridwork.judging.protocol import CompileError
from gridwork.running.cache import DiskCache

_TEXT = b"#include <bits/stdc++.h>\n"
_UNUSABLE = b"unusable"  # stored instead of a checksum, so that the header is not made again
_USUAL_BYTES = 150 << 20


class Headers:
    """Each compiler command has its own header. `make` makes those that were requested."""

    def __init__(self, cache: DiskCache) -> None:
        self._cache = cache
        self.missing: set[tuple[str, ...]] = set()

    def find(self, source: bytes, command: tuple[str, ...]) -> Path | None:
        """Return the header to include first, if this source can use it and it is intact."""
        if _can_use_header(source, command):
            header, stored = self._path(command), self._cache.get(_key(command))
            with suppress(OSError):
                if stored and stored == _checksum(header):
                    return header
        return None

    def request(self, source: bytes, command: tuple[str, ...]) -> None:
        """Note that this command has built a source that a header would have made quicker."""
        if _can_use_header(source, command) and self._cache.get(_key(command)) != _UNUSABLE:
            with suppress(OSError):
                self._cache.make_room(0)
                check_writable(self._path(command))
                self.missing.add(command)

    def reject(self, command: tuple[str, ...]) -> None:
        """Stop using a header that the compiler cannot read, although it is intact."""
        if self.find(_TEXT, command):
            self._cache.put(_key(command), _UNUSABLE)

    def make(self, run_compiler: Callable[[list[str], Path], object]) -> None:
        for command in list(self.missing):
            header = self._path(command)
            draft = header.with_suffix(f".{os.urandom(4).hex()}")
            try:
                self._cache.make_room(_USUAL_BYTES)
                if not header.exists() or header.read_bytes() != _TEXT:  # clang checks its date
                    write_file(header, [_TEXT])
                words = [*command, "-x", "c++-header", header.name, "-o", draft.name]
                run_compiler(words, header.parent)
                draft.replace(compiled(header))
                self._cache.put(_key(command), _checksum(header))
            except CompileError:
                self._cache.put(_key(command), _UNUSABLE)
            except (InputError, OSError):
                pass  # without the header, compiling is only slower
            finally:
                with suppress(OSError):
                    draft.unlink()
            self.missing.discard(command)

    def _path(self, command: tuple[str, ...]) -> Path:
        return self._cache.path_of(_key(command)).with_suffix(".h")


def _can_use_header(source: bytes, command: tuple[str, ...]) -> bool:
    has_own_includes = any(flag.startswith(("-I", "-include", "-isys")) for flag in command)
    return not has_own_includes and opens_with_everything(decode(source))


def compiled(header: Path) -> Path:
    return header.with_suffix(".h.gch")


def _key(command: tuple[str, ...]) -> str:
    """Name a header by the compiler's flags and file, which changes when it is upgraded."""
    tool, paths = os.stat(command[0]), map(os.environ.get, ("CPATH", "CPLUS_INCLUDE_PATH"))
    return repr((command, tool.st_size, tool.st_mtime_ns, *paths))


def _checksum(header: Path) -> bytes:
    checksum = zlib.crc32(header.read_bytes())
    with compiled(header).open("rb", buffering=0) as file:
        while piece := file.read(1 << 18):
            checksum = zlib.crc32(piece, checksum)
    return checksum.to_bytes(4)
