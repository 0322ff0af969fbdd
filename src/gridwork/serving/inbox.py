"""The folder in which `serve` keeps each hand-in as a file. Nothing here runs or replaces one."""

import os
import secrets
import time
from collections import Counter, defaultdict, deque
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Lock

from gridwork.core.files import check_folder, write_file
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats import hand_ins
from gridwork.formats.hand_ins import CLASS_FILE, ClassSettings, HandIn
from gridwork.grading.submissions import plain_name
from gridwork.wording.errors import described

MOST_BYTES = 1 << 20
MOST_A_MINUTE = 60  # from one address, behind which a whole room may be
MOST_FILES, MOST_MEGABYTES = 4000, 200
MOST_MEGABYTES_AN_ADDRESS = 40  # so that one computer cannot use up the folder


class Refusal(Exception):
    """The arguments are an HTTP status and a message."""


class Inbox:
    def __init__(self, folder: Path) -> None:
        check_folder(folder)
        self.folder, self._lock = folder, Lock()
        self._settings = ClassSettings()  # the last written, in case the folder is moved away
        self._recent = defaultdict[str, deque[float]](deque)
        self._sent, self._summaries = Counter[str](), dict[str, dict[str, object]]()

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{hand_ins.SUFFIX}"))

    def admit(self, address: str) -> None:
        """Count a try, and refuse it if there have been too many."""
        with self._lock:
            recent, now = self._recent[address], time.monotonic()
            while recent and recent[0] < now - 60:
                recent.popleft()
            if len(recent) >= MOST_A_MINUTE:
                raise Refusal(429, Message("There have been too many hand-ins. Wait a minute."))
            recent.append(now)

    def keep(self, hand_in: HandIn, address: str) -> dict[str, object]:
        """Write a hand-in to the disk, and only then return its receipt."""
        arrived, number = datetime.now().astimezone().replace(microsecond=0), secrets.token_hex(3)
        data = hand_ins.hand_in_text(hand_in._replace(arrived=arrived))
        pupil = plain_name(hand_in.pupil)[:40]
        name = f"{arrived:%Y-%m-%d %H-%M-%S} {pupil} {number}{hand_ins.SUFFIX}"
        with self._lock:
            sizes = [len(data), *(one.stat().st_size for one in self._files())]
            is_greedy = self._sent[address] + len(data) > MOST_MEGABYTES_AN_ADDRESS << 20
            if is_greedy or len(sizes) > MOST_FILES or sum(sizes) > MOST_MEGABYTES << 20:
                raise Refusal(507, Message("The coach's folder has no room for more hand-ins."))
            try:
                self._write(name, data)
            except OSError as error:
                cause = described(OSError(error.errno, error.strerror))
                raise Refusal(
                    507, Message("The coach's computer could not save it: {cause}", cause=cause)
                ) from None
            self._sent[address] += len(data)
        return {"arrived": arrived.isoformat(), "number": number, "programs": len(hand_in.programs)}

    def _write(self, name: str, data: bytes) -> None:
        if not (self.folder / CLASS_FILE).exists():
            self.settings = self._settings
        draft = self.folder / f".{name}.part"
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if os.path.lexists(self.folder / name):
                raise FileExistsError
            draft.rename(self.folder / name)
        finally:
            draft.unlink(missing_ok=True)

    def summaries(self) -> list[dict[str, object]]:
        """Say who has handed in what, and when. A file that cannot be read has only its name."""
        files = self._files()
        for path in files:
            if path.name not in self._summaries:
                summary: dict[str, object] = {"file": path.name}
                with suppress(InputError, OSError):
                    pupil, device, programs, arrived = hand_ins.read_hand_in(path.read_bytes())
                    summary |= {
                        "pupil": pupil,
                        "device": device,
                        "arrived": arrived and arrived.isoformat(),
                    }
                    summary["problems"] = list(dict.fromkeys(one.problem for one in programs))
                self._summaries[path.name] = summary
        return [self._summaries[path.name] for path in files]

    def file(self, name: str) -> bytes | None:
        return (self.folder / name).read_bytes() if name in self._summaries else None

    def settings_for(self, problems: list[str]) -> ClassSettings:
        """Another week's work must not share a folder, and so a deadline, with this week's."""
        settings, kept = self.settings, {Path(one).name for one in problems}
        dropped = [name for one in settings.problems if (name := Path(one).name) not in kept]
        if dropped and self._files():
            raise InputError(
                Message(
                    "{path} holds the work for {names}; give this week a folder of its own, "
                    "as in --folder week2",
                    path=self.folder,
                    names=", ".join(dropped),
                )
            )
        return ClassSettings(problems) if dropped else settings._replace(problems=problems)

    @property
    def settings(self) -> ClassSettings:
        return settings_in(self.folder) or self._settings

    @settings.setter
    def settings(self, settings: ClassSettings) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_file(self.folder / CLASS_FILE, [hand_ins.class_settings_text(settings)])
        self._settings = settings


def settings_in(folder: Path) -> ClassSettings | None:
    if not os.path.isfile(path := folder / CLASS_FILE):
        return None
    try:
        return hand_ins.read_class_settings(path.read_bytes())
    except InputError as error:
        raise InputError(described(error, str(path))) from None
