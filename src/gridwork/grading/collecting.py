"""Finding a class's sources in files, folders and archives, and listing all else as skipped."""

import io
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import datetime
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats import archives, hand_ins
from gridwork.formats.archives import MOST_FILES, MOST_UNPACKED_MEGABYTES
from gridwork.formats.companions import SMALL_BYTES, companions, is_test_data
from gridwork.formats.exports import Exported, exported, is_online_text, without_markup
from gridwork.formats.languages import HEADER_SUFFIXES, may_be_source
from gridwork.formats.projects import ProjectFile, handle
from gridwork.wording.errors import described

NOT_A_PROGRAM = Message("not a program")
LEFT_ALONE = Message("hidden, or made by a tool")
EMPTY = Message("an empty folder")

_LEFT_ALONE_NAME = re.compile(
    r"\..*|__MACOSX|__pycache__|venv|site-packages|node_modules|obj|cmake-build-.*|CMakeFiles"
    r"|(.*\.)?(AssemblyInfo|AssemblyAttributes|Designer)\.cs|desktop\.ini|Thumbs\.db"
)
_ENVIRONMENT_MARKS = "pyvenv.cfg", "conda-meta"  # a folder that holds one is a Python environment
_OTHER_ARCHIVES = ".rar", ".7z", ".gz", ".xz", ".bz2"
_MOST_DEPTH = 2  # a class's archive may hold pupils' archives
_MOST_ENTRIES = 200_000  # in one archive; the files of a virtual environment count only here
_TOO_LARGE = Message(
    "too large: the limits are {files:,} files and {megabytes} MB of sources, "
    "for all archives together",
    files=MOST_FILES,
    megabytes=MOST_UNPACKED_MEGABYTES,
)

Opener = Callable[[], IO[bytes]]


class File(ProjectFile):
    def __init__(self, name: str, data: bytes, export: Exported | None = None) -> None:
        """`name` is as the user would give it. In an export, `path` is as the pupil wrote it."""
        parts = export and (*export.folders, f"{export.pupil} {export.number}", *export.inside)
        super().__init__(PurePosixPath(*parts or [name]), data)
        self.name = self.sender = name  # the coach's corrections know a hand-in by its device
        self.problem: str | None = None  # set if the pupil or the coach has said which it solves
        self.arrived: datetime | None = None


class Skipped(NamedTuple):
    name: str
    cause: str

    @property
    def may_hold_a_program(self) -> bool:
        return self.cause not in (NOT_A_PROGRAM, LEFT_ALONE, EMPTY)

    @property
    def sentence(self) -> Message:
        return Message("Skipped {name}: {cause}", name=self.name, cause=self.cause)


class _TooMany(Exception):
    pass


class Collection:
    """The files under some paths. An unreadable path is an error; a file inside one is skipped."""

    def __init__(
        self, paths: list[Path], outputs: Iterable[Path] = (), is_lenient: bool = False
    ) -> None:
        """`outputs` are the table, the feedback and the class list, which are passed over.

        With `is_lenient`, an unreadable path is skipped too.
        """
        self.skipped: list[Skipped] = []
        self.depths: dict[str, int] = {}  # how many of a name's first folders the user has given
        self._read: dict[str, bytes] = {}
        self._words = set[str]()  # those of all the sources that have been read
        self._unread: dict[str, Opener] = {}  # other files, which only a source may need
        self._seen = {path.resolve() for path in outputs}
        self._handed: dict[tuple[str, hand_ins.Handed], tuple[str, hand_ins.HandIn]] = {}
        self._count, self._room = 0, MOST_UNPACKED_MEGABYTES << 20
        loose = [path for path in paths if os.path.isfile(path) and not _is_archive(path.name)]
        for path in paths:
            self._depth = len(path.parts) - (path in loose)
            try:
                with self._skipping_faults(path.as_posix()) if is_lenient else nullcontext():
                    self._add_path(path)
            except (InputError, OSError) as error:
                raise InputError(described(error, str(path))) from None
            except _TooMany:
                raise InputError(
                    Message(
                        "there are more than {most:,} files; name a smaller folder", most=MOST_FILES
                    )
                ) from None
        self._read_mentioned(list(self._unread))
        self.exports = exported(list(self.depths))
        names = sorted(self._read, key=lambda name: alphabetical(name).split("/"))
        self.files = [File(name, self._read[name], self.exports.get(name)) for name in names]
        self.handed = {file.name: file for file in self._handed_files()}
        self.files += self.handed.values()
        self.neighbours = list(self._beside(set(loose)))

    def _add_hand_in(self, name: str, opener: Opener) -> None:
        """Each hand-in repeats the earlier ones, and a program counts from when it first came."""
        with archives.reading(), opener() as stream:
            hand_in = hand_ins.read_hand_in(data := stream.read(hand_ins.MOST_BYTES + 1))
        if len(data) > self._room:
            raise InputError(_TOO_LARGE)
        self._room -= len(data)
        for program in hand_in.programs:
            _, known = self._handed.setdefault(key := (hand_in.device, program), (name, hand_in))
            if hand_in.arrived and (not known.arrived or hand_in.arrived < known.arrived):
                self._handed[key] = name, hand_in
        if not hand_in.programs:
            raise InputError(NOT_A_PROGRAM)

    def _handed_files(self) -> Iterator[File]:
        for number, ((device, program), (holder, hand_in)) in enumerate(self._handed.items()):
            name = f"{holder}/{program.problem}{program.suffix}"
            while name in self.depths:
                name = re.sub(
                    r"(?: \((\d+)\))?(?=\.[^.]+$)",
                    lambda old: f" ({int(old[1] or 1) + 1})",
                    name,
                    count=1,
                )
            # Alone in a folder and plainly named, a program can be taken for no other's module.
            inside = str(number), f"main{program.suffix}"
            self.depths[name] = self.depths[holder]
            self.exports[name] = export = Exported((), hand_in.pupil, device[:6], inside)
            file = File(name, program.code.encode(), export)
            file.sender, file.problem, file.arrived = device, program.problem, hand_in.arrived
            yield file

    def _beside(self, loose: set[Path]) -> Iterator[File]:
        """Yield the files that `judge` would give to the sources that were named one by one."""
        named = [one for one in self.files if one.language and Path(one.name) in loose]
        places = {(Path(one.name).parent, one.language) for one in named}
        for path in sorted({path for place in places for path in companions(*place)}):
            with suppress(OSError):
                if path.as_posix() not in self._read:
                    yield File(path.as_posix(), path.read_bytes())

    def _note(self, name: str) -> None:
        # An archive, or the folder unpacked from it, often holds one more folder of its own name.
        given, *inside = name.split("/")[max(self._depth - 1, 0) : -1] or [""]
        self.depths.setdefault(name, self._depth + (inside[:1] == [archives.without_suffix(given)]))

    def _skip(self, name: str, cause: str) -> None:
        self.skipped.append(Skipped(name, cause))
        self._note(name)

    @contextmanager
    def _skipping_faults(self, name: str, is_new: bool = True) -> Iterator[None]:
        self._count += is_new
        if self._count > MOST_FILES:
            raise _TooMany
        try:
            yield
        except InputError as error:
            self._skip(name, described(error))
        except OSError as error:  # its own text would repeat the file's name
            self._skip(name, described(OSError(error.errno, error.strerror)))

    def _add_path(self, path: Path) -> None:
        mode = path.stat().st_mode
        if path.resolve() in self._seen:
            return
        self._seen.add(path.resolve())
        if stat.S_ISREG(mode):
            self._add_file(path.as_posix(), lambda: path.open("rb"), 0)
            return
        if not (entries := sorted(path.iterdir())):
            self._skip(path.as_posix(), EMPTY)
        for entry in entries:
            with self._skipping_faults(entry.as_posix()):
                if entry.is_symlink():
                    raise InputError(archives.LINK)
                is_environment = any(os.path.exists(entry / mark) for mark in _ENVIRONMENT_MARKS)
                if is_environment or _LEFT_ALONE_NAME.fullmatch(entry.name):
                    raise InputError(LEFT_ALONE)
                if not (entry.is_dir() or entry.is_file()):
                    raise InputError(NOT_A_PROGRAM)
                self._add_path(entry)

    def _add_file(self, name: str, opener: Opener, depth: int) -> None:
        self._note(name)
        if _is_archive(name) and depth < _MOST_DEPTH:
            with archives.reading(), opener() as stream:
                self._add_archive(name, io.BytesIO(stream.read()) if depth else stream, depth + 1)
        elif name.lower().endswith((*archives.SUFFIXES, *_OTHER_ARCHIVES)):
            self._skip(name, Message("unpack this archive first, and grade again"))
        elif name.lower().endswith(hand_ins.SUFFIX):
            self._add_hand_in(name, opener)
        elif name.rpartition("/")[2] == hand_ins.CLASS_FILE:
            pass
        elif _may_be_code(name):
            self._add_read(name, opener)
        else:
            self._unread[name] = opener

    def _add_read(self, name: str, opener: Opener) -> None:
        with archives.reading(), opener() as stream:
            data = stream.read(SMALL_BYTES + 1)
        is_large, is_typed = len(data) > SMALL_BYTES, is_online_text(name)
        data = without_markup(data) if is_typed else data
        file = ProjectFile(PurePosixPath("typed.txt" if is_typed else name), data)
        if not file.is_code and (is_large or is_test_data(file.path)):
            self._skip(name, NOT_A_PROGRAM)
        elif is_large:
            self._skip(name, Message("larger than {most} MB", most=SMALL_BYTES >> 20))
        else:
            self._read[name] = data
            self._words |= file.words

    def _read_mentioned(self, names: list[str]) -> None:
        for name in names:
            with self._skipping_faults(name, is_new=False):
                opener = self._unread.pop(name)
                if handle(PurePosixPath(name), is_code=False) not in self._words:
                    raise InputError(NOT_A_PROGRAM)
                if self._room < 0:
                    raise InputError(_TOO_LARGE)
                self._add_read(name, opener)
                self._room -= len(self._read.get(name, b""))

    def _add_archive(self, name: str, stream: IO[bytes], depth: int) -> None:
        listed = list(islice(archives.entries(name, stream), _MOST_ENTRIES + 1))
        entries, skipped = _sifted(listed)
        size = sum(_bytes_read(entry) for entry in entries)
        is_long = len(listed) > _MOST_ENTRIES or self._count + len(entries) > MOST_FILES
        if size > self._room or is_long:
            raise InputError(_TOO_LARGE)
        self._room -= size
        for parts, cause in skipped.items() if listed else [((), EMPTY)]:
            self._skip("/".join([name, *parts]), cause)
        for entry in entries:
            inner = "/".join([name, *entry.parts])
            while inner in self.depths:  # an archive may hold one name twice
                inner = re.sub(r"(\.\w+)?$", r" (2)\1", inner, count=1)
            with self._skipping_faults(inner):
                if entry.fault or not entry.open:
                    raise InputError(entry.fault)
                self._add_file(inner, entry.open, depth)
        self._read_mentioned([one for one in self._unread if one.startswith(f"{name}/")])


def _sifted(
    entries: list[archives.Entry],
) -> tuple[list[archives.Entry], dict[tuple[str, ...], Message]]:
    """Return an archive's files, apart from the paths that are empty, hidden or a tool's own."""
    environments = {
        entry.parts[:at]
        for entry in entries
        for at, part in enumerate(entry.parts)
        if at and part in _ENVIRONMENT_MARKS
    }
    filled = {entry.parts[:at] for entry in entries for at in range(len(entry.parts))}
    files, skipped = [], {}
    for entry in entries:
        starts = (entry.parts[: at + 1] for at in range(len(entry.parts)))
        odd = (one for one in starts if one in environments or _LEFT_ALONE_NAME.fullmatch(one[-1]))
        if start := next(odd, None):
            skipped[start] = LEFT_ALONE
        elif entry.open:
            files.append(entry)
        elif entry.parts not in filled:
            skipped[entry.parts] = EMPTY
    return files, skipped


def _bytes_read(entry: archives.Entry) -> int:
    if _is_archive(name := "/".join(entry.parts)):
        return entry.size
    return min(entry.size, SMALL_BYTES) if _may_be_code(name) else 0


def _is_archive(name: str) -> bool:
    return name.lower().endswith(archives.SUFFIXES)


def _may_be_code(name: str) -> bool:
    path = PurePosixPath(name)
    return may_be_source(path) or path.suffix.lower() in HEADER_SUFFIXES or is_online_text(name)


def alphabetical(name: str) -> str:
    return name.casefold().replace("ё", "е")
