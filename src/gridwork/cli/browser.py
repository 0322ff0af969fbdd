"""Showing a page in the user's browser."""

import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from gridwork.cli.io_arguments import Output, PageOutput
from gridwork.cli.streams import note
from gridwork.core.messages import Message
from gridwork.errors import InputError

# In a process of its own, so that the browser neither prints into our output nor holds it open.
_OPEN = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
_PATIENCE_SECONDS = 2  # some browsers return only when they are closed


class Page:
    """The destination of a replay page: the file after `--html`, or else a temporary folder."""

    def __init__(self, html: Output | None, opens: bool, scratch: Path | None = None) -> None:
        if opens and html and not html.is_file:
            raise InputError(Message("--open needs a file after --html, or no --html at all"))
        self.html, self._opens, self._scratch = html, opens, scratch

    @property
    def is_wanted(self) -> bool:
        return bool(self.html or self._opens)

    def write(self, content: bytes) -> None:
        """Write the page. With `--open`, also open it in the browser the first time."""
        if not self.html:
            folder = self._scratch or Path(tempfile.mkdtemp(prefix="gridwork-page-"))
            self.html = PageOutput(str(folder / "replay.html"))
        self.html.write([content])
        if self._opens and not open_address(Path(self.html.word).resolve().as_uri()):
            note(Message("found no browser; open {path} yourself", path=self.html.word))
        self._opens = False


def open_address(address: str) -> bool:
    nowhere = subprocess.DEVNULL
    opener = subprocess.Popen(
        [sys.executable, "-Ic", _OPEN, address],
        stdin=nowhere,
        stdout=nowhere,
        stderr=nowhere,
        start_new_session=True,  # Ctrl-C here must not close the browser
    )
    with suppress(subprocess.TimeoutExpired):
        opener.wait(_PATIENCE_SECONDS)
    return not opener.returncode
