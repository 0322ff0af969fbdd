import os
import re
from argparse import Namespace
from pathlib import Path

from gridwork import problems
from gridwork.errors import InputError
from gridwork.export import packages
from gridwork.files import check_output, note, write_file, write_folder

_SUFFIXES = {"python": ".py", "cpp": ".cpp"}
_FOLDERS = {"kattis": packages.kattis, "icpc": packages.icpc}


def run(args: Namespace) -> int:
    problem, path, rights = problems.load(args.problem), args.output, _rights(args)
    if args.format in _SUFFIXES:
        _check_file(path, args.force)
        write_file(path, [problem.accepted(_SUFFIXES[args.format]).read_bytes()])
        return 0
    if path in (None, "-", ""):
        raise InputError(f"the {args.format} format needs -o PATH")
    if args.format in _FOLDERS:
        if os.path.isdir(path) and os.listdir(path) and not args.force:
            raise InputError(f"{path} is not empty; give --force to write into it")
        write_folder(Path(path), _FOLDERS[args.format](problem, rights), args.force)
        if not re.fullmatch("[a-z0-9]+", Path(path).resolve().name):
            note("judges want a package's folder named with only a-z and 0-9: rename it")
    else:
        _check_file(path, args.force)
        write_file(path, [packages.as_zip(packages.domjudge(problem, rights, args.lang))])
    if not args.license:
        note("no --license was given, so the package's licence is unknown")
    print(f"Wrote {path}")
    return 0


def _check_file(path: str | None, force: bool) -> None:
    check_output(path)
    if path and path != "-" and os.path.isfile(path) and not force:
        raise InputError(f"{path} exists; give --force to overwrite it")


def _rights(args: Namespace) -> packages.Rights:
    owner = args.rights_owner
    if owner is not None and not owner.strip():
        raise InputError("--rights-owner is empty")
    if owner and args.license == "public domain":
        raise InputError("a problem in the public domain has no --rights-owner")
    rights = {"license": args.license, "rights_owner": owner}
    return {key: value for key, value in rights.items() if value}
