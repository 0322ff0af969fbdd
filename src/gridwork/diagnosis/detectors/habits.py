"""Habits that pass here, but that another judge would refuse."""

import re
from collections.abc import Iterator
from contextlib import suppress

from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.findings import Finding, Place, Role, fact, place_at, place_of
from gridwork.diagnosis.repair import resizing
from gridwork.diagnosis.repair.edit_runner import EditRunner, Spent, is_editable
from gridwork.diagnosis.repair.edits import Edit, applied
from gridwork.diagnosis.repair.lexing import Code
from gridwork.judging.crashes import Fault
from gridwork.judging.protocol import CompileError, Unsupported
from gridwork.judging.result import Stage

_OWN_MODE = r"(?i)\{\$mode\s+(delphi|objfpc)"  # these modes have 32 bits under any fpc
# On the site a difference of iterators is a long long too, though no program can tell.
_NARROW_FORMAT = r"(?!.*(ptrdiff_t|difference_type))['‘«]int ?\*?['’»].*['‘«]long long"


def files(evidence: Evidence) -> Iterator[Finding]:
    names, listing = list(filter(None, evidence.result.files or [])), evidence.listing
    place = place_of(listing, names[0] + '"') or place_of(listing, names[0] + "'")
    if evidence.options.follow_files:
        yield Finding("files", [fact("files", names=", ".join(names))], place, Role.REMARK)
    else:
        yield Finding("files", [fact("other-files", names=", ".join(names))], place)


def named_files(evidence: Evidence) -> Iterator[Finding]:
    """Tell a program that does not mention the files which its problem names."""
    assert evidence.suite.files
    names, contents = list(filter(None, evidence.suite.files)), evidence.program.contents()
    if contents and not all(any(name.encode() in text for text in contents) for name in names):
        crash = evidence.trial.run.crash  # its standard input is empty, so reading that must fail
        is_starved = evidence.suite.files.input and crash and crash.fault == Fault.END_OF_INPUT
        seen = fact("named-files", names=", ".join(names))
        yield Finding("files", [seen], role=Role.CURE if is_starved else Role.CAUSE)


def removed_function(evidence: Evidence) -> Iterator[Finding]:
    """Warn of `gets` in a program that has been built, as only an old standard allows it."""
    warnings = evidence.examiner.program.warnings()
    is_used = any(re.search(r"\Wgets\W+(function|is deprecated)", one.text) for one in warnings)
    if is_used and (place := place_of(evidence.listing, "gets")):
        yield Finding("not-portable", [fact("gets")], place, Role.REMARK)


def wrong_formats(evidence: Evidence) -> Iterator[Finding]:
    """Name the first %I64d, and the first %d for a long long, of which the compiler has warned."""
    places = dict[str, Place]()
    for warning in evidence.examiner.program.warnings():
        if "-Wformat" in warning.text and (place := place_at(evidence.listing, warning.line)):
            if "%I64" in place.code:
                places.setdefault("microsoft-format", place)
            elif re.search(_NARROW_FORMAT, warning.text):
                places.setdefault("narrow-format", place)
    for name, place in places.items():
        yield Finding("not-portable", [fact(name)], place, Role.REMARK)


async def short_integers(evidence: Evidence) -> list[Finding]:
    """Build an accepted Pascal program with 16-bit integers, as a default fpc does, and run it."""
    listing = evidence.listing
    if not (listing and listing.suffix == ".pas" and is_editable(listing)):
        return []
    source, runner = (
        listing.text,
        EditRunner(evidence.examiner, evidence.program, listing, evidence.observer),
    )
    code = Code(source, listing.suffix)
    lines = resizing.by_line(source, resizing.retyped(code, ["integer"], "smallint"))
    if not lines or re.search(_OWN_MODE, source):
        return []

    def narrowed(chosen: list[list[Edit]]) -> str:
        return applied(source, (edit for line in chosen for edit in line))

    async def fails(chosen: list[list[Edit]]) -> bool | None:
        passes = await runner.passes(narrowed(chosen), [trial])
        return None if passes is None else not passes

    evidence.observer.on_stage(Stage.CHECKING)
    # A build can fail for a reason of ours, such as a library's parameter of type integer.
    with suppress(CompileError, Spent, Unsupported):
        async with runner.built(narrowed(lines)) as short:
            for test in short.suite.tests():
                if (trial := await short.ask(test)).has_failed:
                    guilty = await resizing.needed(lines, fails)
                    place = place_at(listing, guilty[0][0].line(source) if guilty else None)
                    seen = fact("short-integers", name=test.name)
                    return [Finding("not-portable", [seen], place, Role.REMARK)]
    return []
