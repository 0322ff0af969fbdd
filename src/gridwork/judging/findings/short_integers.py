"""Finding out whether a Pascal program passes only because its `integer` has 32 bits here."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from gridwork.core.messages import Message
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.findings import Finding, Kind, place_at
from gridwork.judging.protocol import PASCAL, CompileError, Program
from gridwork.judging.repair import resizing
from gridwork.judging.repair.edits import Edit, applied
from gridwork.judging.repair.lexing import Code
from gridwork.judging.repair.search import open_workshop
from gridwork.judging.repair.workshop import Spent
from gridwork.judging.report import Observer, Stage
from gridwork.judging.suite import SolvedCase
from gridwork.judging.verdicts import Verdict

_OWN_MODE = r"(?i)\{\$mode\s+(delphi|objfpc)"  # these modes have 32 bits under any fpc


def find_short_integers(
    examiner: Examiner, program: Program, tests: Iterable[SolvedCase], observer: Observer
) -> Finding | None:
    """Build an accepted program with 16-bit integers, as a default fpc does, and run the tests."""
    listing = program.listing()
    if not listing or listing.suffix not in PASCAL or re.search(_OWN_MODE, listing.text):
        return None
    source, workshop = listing.text, open_workshop(examiner, program, observer)
    if not workshop:
        return None
    lines = resizing.by_line(source, resizing.retyped(Code(source, True), ["integer"], "smallint"))
    if not lines:
        return None

    def narrowed(chosen: list[list[Edit]]) -> str:
        return applied(source, (edit for line in chosen for edit in line))

    def fails(trial: Trial, chosen: list[list[Edit]]) -> bool | None:
        passes = workshop.passes(narrowed(chosen), [trial])
        return None if passes is None else not passes

    observer.on_stage(Stage.CHECKING)
    # A build can fail for a reason of ours, such as a library's parameter of type integer.
    with suppress(CompileError, Spent):
        with workshop.built(narrowed(lines)) as short:
            trials = map(short.ask, tests)
            failure = next((one for one in trials if one.verdict != Verdict.AC), None)
        if failure:
            guilty = resizing.needed(lines, partial(fails, failure))
            text = Message(
                "Here integer has 32 bits, but in a default fpc it has 16 and holds at most "
                "32767. With 16 bits the program fails test {name}. Write longint instead.",
                name=failure.test.name,
            )
            place = place_at(listing, guilty[0][0].line(source)) if guilty else None
            return Finding(Kind.NOT_PORTABLE, text, place)
    return None
