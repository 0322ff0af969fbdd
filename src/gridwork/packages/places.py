"""A package's files in a folder on disk, or in a zip, which is never unpacked."""

import os
from collections.abc import Iterator
from pathlib import Path
from posixpath import basename, normpath
from typing import IO

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats import archives
from gridwork.packages.nodes import LEFT_ALONE, Node

_MOST_LINKS = 8


class _Unreadable(Node):
    """An entry that does no harm until it is needed."""

    def __init__(self, path: str, cause: Message) -> None:
        super().__init__(path, 0)
        self._cause = cause

    def _data(self) -> bytes:
        raise InputError(Message("cannot read {path}: {cause}", path=self.path, cause=self._cause))


_OUTSIDE = Message("it is a link to something that is not in the problem's folder")


class OnDisk(Node):
    def __init__(self, top: Path, path: str = "", size: int | None = None) -> None:
        super().__init__(path, size)
        self._top, self.name = top, self.name or Path(os.path.abspath(top)).name

    def _listed(self) -> Iterator[Node]:
        for entry in os.scandir(self._top / self.path) if self.is_folder else ():
            path = f"{self.path}/{entry.name}".lstrip("/")
            # A stranger's link could put one of the coach's own files on the class's site.
            if entry.is_symlink() and not self._holds(entry.path):
                yield _Unreadable(path, _OUTSIDE)
            elif entry.is_dir() or entry.is_file():
                yield OnDisk(self._top, path, None if entry.is_dir() else entry.stat().st_size)

    def _holds(self, link: str) -> bool:
        target = Path(os.path.realpath(link))
        return target.exists() and target.is_relative_to(os.path.realpath(self._top))

    def _data(self) -> bytes:
        with open(os.path.join(self._top, self.path), "rb") as file:
            return file.read()


class _Zipped(Node):
    def __init__(self, path: str, entry: archives.Entry | None = None) -> None:
        super().__init__(path, entry.size if entry else None)
        self._entry, self.members = entry, dict[str, Node]()

    def _listed(self) -> Iterator[Node]:
        return iter(self.members.values())

    def _data(self) -> bytes:
        assert self._entry and self._entry.open
        with archives.reading(), self._entry.open() as stream:
            return stream.read()


def in_zip(stream: IO[bytes]) -> Node:
    """Return the top of a zip, below any folders that only wrap it. The stream must stay open."""
    with archives.reading():
        listed = {"/".join(one.parts): one for one in archives.entries(".zip", stream) if one.open}
        size = sum(entry.size for entry in listed.values())
        if len(listed) > archives.MOST_FILES or size > archives.MOST_UNPACKED_MEGABYTES << 20:
            raise InputError(
                Message(
                    "too large: a zip may hold {files:,} files and {megabytes} MB; "
                    "unpack it, and give the folder",
                    files=archives.MOST_FILES,
                    megabytes=archives.MOST_UNPACKED_MEGABYTES,
                )
            )
        names = [name for name in listed if not any(map(LEFT_ALONE.fullmatch, name.split("/")))]
        shared = os.path.commonprefix(names).rfind("/") + 1  # noqa: RUF071
        top = _Zipped("")
        top.name = basename(names[0][: shared - 1]) if shared else ""
        for name in names:
            folder, (*above, last) = top, name[shared:].split("/")
            for part in above:
                inner = folder.members.get(part)
                if not (isinstance(inner, _Zipped) and inner.is_folder):
                    inner = folder.members[part] = _Zipped(f"{folder.path}/{part}".lstrip("/"))
                folder = inner
            folder.members[last] = _file(name[shared:], name, listed)
    return top


def _file(path: str, name: str, listed: dict[str, archives.Entry]) -> Node:
    """Return a zip's file. A link's own contents are the path of its target."""
    for _ in range(_MOST_LINKS):
        if not (entry := listed.get(name)):
            break
        if entry.fault != archives.LINK:
            return _Unreadable(path, entry.fault) if entry.fault else _Zipped(path, entry)
        name = normpath(f"{name}/../{_Zipped(path, entry).read().decode()}")
    return _Unreadable(path, _OUTSIDE)
