"""Giving a program a stack as large as its memory limit on Windows and macOS."""

import struct
import sys
from contextlib import suppress
from pathlib import Path

MOST_MEGABYTES = 512  # what Apple's linker allows, and a 32-bit program can spare
_MAIN_THREAD_MEGABYTES = {"darwin": 8, "win32": 1}
_NODE_SHARE = 900  # kilobytes of each megabyte: Node must notice the end before the system does
# Runs the script named next in a thread, whose stack can be chosen: on Windows, below 256 MB.
_PYTHON_IN_A_THREAD = """
import os, sys, threading
stack, path, raised = int(sys.argv.pop(1)), sys.argv.pop(1), []
sys.argv[0], sys.path[0] = path, os.path.dirname(path)
main = sys.modules["__main__"] = type(sys)("__main__")
main.__file__ = path
def run():
    try:
        exec(compile(open(path, "rb").read(), path, "exec"), vars(main))
    except BaseException as error:
        raised.append(error)
threading.stack_size(stack)
thread = threading.Thread(target=run)
thread.start()
thread.join()
if raised:
    raise raised[0]
"""


def system_cap() -> int | None:
    """Return the size above which this system lets no stack grow, if it has such a setting."""
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrlimit(resource.RLIMIT_STACK)[1]


def linker_words(megabytes: int) -> list[str]:
    size = min(megabytes, MOST_MEGABYTES) << 20
    return ["-stack_size", hex(size)] if sys.platform == "darwin" else []


def python_words(megabytes: int) -> list[str]:
    is_needed = sys.platform in _MAIN_THREAD_MEGABYTES
    return ["-c", _PYTHON_IN_A_THREAD, str(min(megabytes, 255) << 20)] if is_needed else []


def node_flag(megabytes: int) -> str:
    available = _MAIN_THREAD_MEGABYTES.get(sys.platform, min(megabytes, 1024))
    return f"--stack-size={available * _NODE_SHARE}"


def enlarge(executable: Path, megabytes: int) -> None:
    """Write the stack size into a Windows executable's header, whichever compiler made the file."""
    if sys.platform != "win32":
        return
    with suppress(OSError, struct.error), executable.open("r+b") as file:
        head = file.read(4096)
        (start,) = struct.unpack_from("<I", head, 0x3C)
        if head[:2] == b"MZ" and head[start : start + 4] == b"PE\0\0":
            file.seek(start + 24 + 72)  # SizeOfStackReserve, in both forms of the optional header
            file.write(struct.pack("<I", min(megabytes, MOST_MEGABYTES) << 20))
