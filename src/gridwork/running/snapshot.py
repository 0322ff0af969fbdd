"""Putting a program's folder back as it was, so that no run depends on an earlier one."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

State = tuple[int, ...]


class Snapshot:
    def __init__(self, root: Path, backup: Path) -> None:
        self._root, self._backup = root, backup
        shutil.copytree(root, backup, dirs_exist_ok=True)
        self._folders = {  # each folder comes before those inside it
            folder: _states(folder) for folder, _, _ in os.walk(root)
        }

    def restore(self) -> None:
        """Remove what has been added, and bring back what has been changed or removed."""
        for folder, wanted in self._folders.items():
            os.chmod(folder, 0o700)
            if (found := _states(folder)) == wanted:
                continue
            for name in found.keys() | wanted.keys():
                if found.get(name) != wanted.get(name):
                    self._put_back(Path(folder, name), name in wanted)
            self._folders[folder] = _states(folder)

    def _put_back(self, path: Path, was_there: bool) -> None:
        remove(path)
        kept = self._backup / path.relative_to(self._root)
        if was_there and kept.is_dir():
            path.mkdir()
        elif was_there:
            shutil.copy2(kept, path)


def _states(folder: str) -> dict[str, State]:
    states: dict[str, State] = {}
    for entry in os.scandir(folder):
        status = entry.stat(follow_symlinks=False)
        is_folder = stat.S_ISDIR(status.st_mode)
        states[entry.name] = (
            () if is_folder else (status.st_mode, status.st_size, status.st_mtime_ns)
        )
    return states


def remove(path: Path) -> None:
    """Remove whatever a program has left at this path, however it has set the permissions."""
    with suppress(OSError):
        return os.unlink(path)
    if not os.path.lexists(path):
        return
    if not path.is_symlink():
        path.chmod(0o700)
    if path.is_symlink() or not path.is_dir():
        path.unlink()
        return
    # Moving a folder aside works even where its contents cannot be removed.
    aside = path.rename(path.with_name(f".gridwork-{os.urandom(6).hex()}"))
    with suppress(RecursionError):
        shutil.rmtree(aside, ignore_errors=True)
