"""The layouts in which Moodle, ejudge, Canvas and Yandex Contest export a class's work."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import unquote

Parts = tuple[str, ...]

_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
_CANVAS = re.compile(r"([^\W_A-Z][^_A-Z]*)_(?:LATE_)?([1-9]\d{2,})_([1-9]\d{2,})_(.+)")
_CANVAS_PAGE = re.compile(r"([^_]+)_(?:LATE_)?(\d+)_()((?:text|link)\.html)")
_YANDEX = re.compile(r"(.+)-(\d{6,})/[^-/]+-\d{6,}-[^/]+-[A-Za-z]+(?:\.\w+)?")
_EJUDGE_FOLDER = re.compile(r"contest_\d+_\d{14}(\.tgz)?")
# The coach chooses which of these ejudge writes: contest, run, user, problem, language and time.
_EJUDGE = re.compile(
    r"(?:\d+-)?\d{6}(?:-(?P<number>\d{1,9}))?(?:-(?P<name>.+?))??"
    r"(?:(?:-[A-Z]\d?)?-(?:g(?:\+|%2b){2}|gcc|clang(?:\+|%2b)*|python3?|pypy3?|fpc|dcc|pasabc-linux"
    r"|mcs|dotnet-cs|javac|kotlin|rust|gccgo|node)(?:-32|-vg)?)?(?P<time>-\d{14})?\.\w+"
)


class Exported(NamedTuple):
    folders: Parts  # those above the export's own names
    pupil: str
    number: str  # the system's own, which tells namesakes apart; it may be empty
    inside: Parts  # the file's path, as nearly as the pupil wrote it


def exported(paths: list[str]) -> dict[str, Exported]:
    """Return what an export says about each of these paths that lies in one."""
    found = dict(_canvas(paths))
    for path in paths:
        parts = tuple(path.split("/"))
        if export := _moodle(parts) or _yandex(parts) or _ejudge(parts):
            found[path] = export
    return found


def _moodle(parts: Parts) -> Exported | None:
    for at, part in enumerate(parts):
        if match := _MOODLE.fullmatch(part):
            # The archive's name ends with the assignment's number.
            folders = tuple(re.sub(r"-\d+(\.zip)?$", "", folder) for folder in parts[:at])
            inside = tuple(filter(None, [match[3], *parts[at + 1 :]]))
            is_typed = is_online_text("/".join(parts))
            return Exported(
                folders, match[1], match[2], ("onlinetext.txt",) if is_typed else inside
            )
    return None


def _yandex(parts: Parts) -> Exported | None:
    match = _YANDEX.fullmatch("/".join(parts[-2:]))
    return Exported(parts[:-2], match[1], match[2], parts[-1:]) if match else None


def _ejudge(parts: Parts) -> Exported | None:
    tops = [at for at, part in enumerate(parts[:-1]) if _EJUDGE_FOLDER.fullmatch(part)]
    if not (run := _EJUDGE.fullmatch(parts[-1])) or not (tops or run["time"]):
        return None
    above, below = (parts[: tops[0]], parts[tops[-1] + 1 : -1]) if tops else (parts[:-1], ())
    # A single letter is a problem's name, whether of a folder or in the place of a user.
    names = [one for one in (run["name"], run["number"], *below) if one and not _is_letter(one)]
    if not names:
        return None
    folders = tuple(folder for folder in above if not _is_letter(folder))
    return Exported(folders, unquote(names[0]), run["number"] or "", parts[len(above) :])


def _is_letter(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]\d?", name))


def _canvas(paths: list[str]) -> Iterator[tuple[str, Exported]]:
    """Any one such name could be chance, so all of a folder's must fit, and name several users."""
    folders = defaultdict[Parts, dict[str, re.Match[str] | None]](dict)
    for path in paths:
        *above, name = path.split("/")
        folders[tuple(above)][path] = _CANVAS.fullmatch(name) or _CANVAS_PAGE.fullmatch(name)
    for folder, matches in folders.items():
        fitting = {path: match for path, match in matches.items() if match}
        users = {match[2]: match[1] for match in fitting.values()}
        if len(fitting) == len(matches) and len(set(users.values())) > 1:
            for path, match in fitting.items():
                name = re.sub(r"-\d+(?=\.\w+$)", "", match[4])  # a second upload gets a number
                yield path, Exported(folder, match[1], match[2], (name,))


def is_online_text(path: str) -> bool:
    """Return whether a file is the page that holds what a pupil typed into Moodle's form."""
    return bool(re.search(r"_\d+_assignsubmission_onlinetext[_/]+onlinetext\.html$", path))


def without_markup(data: bytes) -> bytes:
    (reader := _TextReader()).feed(data.decode(errors="replace"))
    reader.close()
    return "".join(reader.pieces).replace("\xa0", " ").encode()


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("br", "p", "div", "pre", "li"):
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)
