from argparse import ArgumentParser, Namespace
from pathlib import Path

import gridwork
from gridwork.cli.io_arguments import Output
from gridwork.cli.options import add_force
from gridwork.cli.streams import out
from gridwork.core.files import check_empty_folder, write_folder
from gridwork.core.messages import Message
from gridwork.packages.places import OnDisk

_EXAMPLE = Path(gridwork.__file__).parent / "examples" / "segment"


def add_arguments(parser: ArgumentParser) -> None:
    summary = Message("the folder to write (default: {name})", name=_EXAMPLE.name)
    usual = Output(_EXAMPLE.name)
    parser.add_argument(
        "folder", metavar="DIR", type=Output, nargs="?", default=usual, help=summary
    )
    add_force(parser)


def run(args: Namespace) -> int:
    folder = args.folder.as_folder()
    check_empty_folder(folder, args.force)
    write_folder(folder, ((one.path, one.read()) for one in OnDisk(_EXAMPLE).files()), args.force)
    out(Message("Wrote {path}", path=folder))
    return 0
