"""A package's files and folders, wherever they are kept."""

import re
import zlib
from collections.abc import Iterator
from functools import cached_property

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats.text import as_utf8

MOST_FILE_MEGABYTES = 256

LEFT_ALONE = re.compile(r"\.(?!timelimit$).*|__MACOSX|__pycache__|desktop\.ini|Thumbs\.db")
_MOST_DEPTH = 16


class Node:
    """A file or a folder. `path` leads to it from the package's top."""

    def __init__(self, path: str, size: int | None) -> None:
        self.path, self.size = path, size or 0
        self.name, self.is_folder = path.rpartition("/")[2], size is None

    def _listed(self) -> Iterator["Node"]:
        return iter(())

    def _data(self) -> bytes:
        raise NotImplementedError

    @cached_property
    def children(self) -> list["Node"]:
        kept = (one for one in self._listed() if not LEFT_ALONE.fullmatch(one.name))
        return sorted(kept, key=lambda one: one.name)

    @cached_property
    def _by_name(self) -> dict[str, "Node"]:
        folded = {one.name.casefold(): one for one in self.children}
        return folded | {one.name: one for one in self.children}

    def get(self, *paths: str) -> "Node | None":
        """Return the first of these paths that exists. As on Windows, letter case is ignored."""
        for path in paths:
            node: Node | None = self
            for name in path.replace("\\", "/").split("/"):
                node = node and (node._by_name.get(name) or node._by_name.get(name.casefold()))
            if node:
                return node
        return None

    def need(self, path: str) -> "Node":
        if not (node := self.get(path)):
            raise InputError(Message("{path} is missing", path=path))
        return node

    def inside(self, *paths: str) -> list["Node"]:
        return folder.children if (folder := self.get(*paths)) else []

    def files(self) -> Iterator["Node"]:
        """Yield the files in this folder and below it."""
        if self.path.count("/") > _MOST_DEPTH:
            raise InputError(Message("{path} lies in too many folders", path=self.path))
        for child in self.children:
            yield from child.files() if child.is_folder else [child]

    def read(self) -> bytes:
        if self.size > MOST_FILE_MEGABYTES << 20:
            raise InputError(
                Message("{path} is larger than {most} MB", path=self.path, most=MOST_FILE_MEGABYTES)
            )
        return self._data()

    def text(self) -> bytes:
        """Return the text as if it had been saved on Linux, in UTF-8."""
        data = as_utf8(self.read()).removesuffix(b"\x1a")  # old editors end a file with Ctrl-Z
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


class Held(Node):
    """A file that is kept in memory, compressed."""

    def __init__(self, path: str, data: bytes) -> None:
        super().__init__(path, len(data))
        self._packed = zlib.compress(data, 1)

    def _data(self) -> bytes:
        return zlib.decompress(self._packed)
