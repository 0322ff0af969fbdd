import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridwork import problems
from gridwork.cli.io_arguments import Output
from gridwork.cli.options import add_force
from gridwork.cli.streams import note, out
from gridwork.core.files import check_empty_folder, write_folder
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.export.comments import with_comments_in
from gridwork.export.formats import FORMATS, LICENSES, OWNED_LICENSES, Submission
from gridwork.export.packages import Files, Options, as_zip
from gridwork.wording import LANGUAGES


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", metavar="FORMAT", choices=FORMATS, required=True, help=", ".join(FORMATS))
    add(
        "-o",
        "--output",
        metavar="PATH",
        type=Output,
        help=Message("a file, or a folder for kattis and icpc"),
    )
    add("--license", metavar="NAME", type=str.lower, choices=LICENSES, help=", ".join(LICENSES))
    add("--rights-owner", metavar="NAME", help=Message("who holds the rights to the package"))
    summary = Message("leave the groups and points out of a polygon package")
    add("--pass-fail", action="store_true", help=summary)
    add_force(parser)


def run(args: Namespace) -> int:
    problem, form, rights = problems.load(args.problem), FORMATS[args.format], _rights(args)
    output = args.output or Output()
    if isinstance(form, Submission):
        if _is_exported_solution(output):
            output.guard = lambda path: None
        output.check_new(args.force)
        output.write([with_comments_in(args.lang or "en", problem.accepted(form.suffix))])
        return 0
    if not args.output:
        raise InputError(Message("the {format} format needs -o PATH", format=args.format))
    files = form.files(problem, Options(rights, args.lang or "en", args.pass_fail))
    if form.zipped:
        output.check_new(args.force)
        output.write([as_zip(files)])
    else:
        _write_folder(output, files, args.force)
    if not args.license:
        note(Message("no --license was given, so the package's licence is unknown"))
    elif args.license in OWNED_LICENSES and not args.rights_owner:
        note(
            Message(
                "this licence needs an owner, and without --rights-owner the package's source "
                "is taken for one: {origin}",
                origin=problem.origin,
            )
        )
    if not output.is_stdout:
        out(Message("Wrote {path}", path=output.word))
    return 0


def _is_exported_solution(output: Output) -> bool:
    """Return whether the file is a model solution as it was exported, which is nobody's work."""
    models = (one for name in problems.names() for one in problems.load(name).solutions("accepted"))
    texts = (with_comments_in(language, model) for model in models for language in LANGUAGES)
    return output.exists and Path(output.word).read_bytes() in texts


def _write_folder(output: Output, files: Files, force: bool) -> None:
    folder = output.as_folder()
    check_empty_folder(folder, force)
    write_folder(folder, files, force)
    if not re.fullmatch("[a-z0-9]+", folder.resolve().name):
        note(Message("judges want a package's folder named with only a-z and 0-9: rename it"))


def _rights(args: Namespace) -> dict[str, str]:
    owner = args.rights_owner
    if owner is not None and not owner.strip():
        raise InputError(Message("--rights-owner is empty"))
    if owner and args.license == "public domain":
        raise InputError(Message("a problem in the public domain has no --rights-owner"))
    rights = {"license": args.license, "rights_owner": owner}
    return {key: value for key, value in rights.items() if value}
