"""Recovering what a program printed before it was killed, which its buffer has kept back."""

from contextlib import suppress

from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.repair.edits import Edit, Slip, applied
from gridwork.diagnosis.repair.lexing import Code
from gridwork.diagnosis.repair.units import pascal_blocks
from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import CompileError, Listing, Unsupported
from gridwork.judging.verdicts import Verdict

_SECONDS = 0.3  # enough to reach a loop on a short input
_C = "#include <stdio.h>\n__attribute__((constructor)) static void gw_flush(void) {{ {} }}\n"
_AT_ONCE = "setvbuf(stdout, 0, _IONBF, 0);"
_PASCAL = "".join(
    f" TextRec({file}).FlushFunc := TextRec({file}).InOutFunc;" for file in ("output", "stderr")
)
_PRELUDES = {
    ".c": _C.format(_AT_ONCE),
    ".cpp": "#include <iostream>\n"
    + _C.format(f"{_AT_ONCE} static std::ios::Init streams; std::cout << std::unitbuf;"),
}


def _unbuffered(listing: Listing) -> str | None:
    if listing.suffix == ".py":
        flush = "__import__('sys').stdout.reconfigure(line_buffering=True)"
        return f"{flush}\nexec(compile({listing.text!a}, __file__, 'exec'))"
    if listing.suffix == ".pas":
        code = Code(listing.text, listing.suffix)
        starts = [code.tokens[first].end for first, _ in pascal_blocks(code)][-1:]
        return applied(code.source, [Edit(at, at, _PASCAL, Slip.OUTPUT) for at in starts])
    return _PRELUDES[listing.suffix] + listing.text if listing.suffix in _PRELUDES else None


def _is_killed(trial: Trial) -> bool:
    has_crashed = trial.verdict == Verdict.RE and not 0 < trial.run.usage.code < 256
    return trial.verdict == Verdict.TLE or has_crashed


async def with_prints(evidence: Evidence) -> list[Trial]:
    """Return the chosen tests' trials. A killed one gets the output of a copy with no buffer."""
    trials, text = [*evidence.result.trials], evidence.listing and _unbuffered(evidence.listing)
    killed = [at for at, one in enumerate(trials) if _is_killed(one) and one.test.is_short]
    if not (text and killed):
        return trials
    with suppress(CompileError, Unsupported):
        async with evidence.examiner.built(evidence.program.edited(text)) as copy:
            for at in killed:
                run, again = trials[at].run, await copy.ask(trials[at].test, _SECONDS)
                output = max(run.output, again.run.output, key=len)
                usage = run.usage._replace(stderr=run.usage.stderr or again.run.usage.stderr)
                trials[at] = trials[at]._replace(run=run._replace(output=output, usage=usage))
    return trials
