"""The command without its start-up, on Linux. Elsewhere each command starts a new interpreter."""

import os
import shlex
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_HERE = Path(__file__).parent

command = [sys.executable, "-m", "gridwork"]
folders = []  # These hold an executable `gridwork` that runs `command`.


@contextmanager
def serving():
    if sys.platform != "linux":
        yield
        return
    with TemporaryDirectory() as folder:
        address, script = os.path.join(folder, "socket"), Path(folder, "gridwork")
        start = [sys.executable, _HERE / "server.py", address]
        with subprocess.Popen(start, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            assert server.stdout.readline(), "the command cannot be imported"
            command[1:] = "-IS", str(_HERE / "client.py"), address
            script.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
            script.chmod(0o755)
            folders.append(folder)
            yield
