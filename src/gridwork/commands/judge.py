import os
from argparse import Namespace
from pathlib import Path

from gridwork.errors import InputError
from gridwork.files import check_output


def run(args: Namespace) -> int:
    if os.name != "posix":
        raise InputError("judge needs Linux or macOS; on Windows, run it under WSL (wsl --install)")
    if bool(args.source) == bool(args.program):
        raise InputError("give either a SOURCE file, or a command after --")
    for name in args.files or []:
        if name in ("", "..") or Path(name).name != name:
            raise InputError(f"--files takes plain file names, such as chess.in, not {name!r}")
    if args.files and args.files[0] == args.files[1]:
        raise InputError("--files takes two different names")
    if args.save and os.path.exists(args.save) and not os.path.isdir(args.save):
        raise InputError(f"{args.save} exists and is not a folder")
    check_output(args.html, args.source, *args.program)

    from gridwork.judge.session import judge  # it imports modules that Windows lacks

    return 0 if judge(args) == "AC" else 1
