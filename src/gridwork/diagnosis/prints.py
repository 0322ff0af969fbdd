"""Recovering what a program printed before it was stopped, which its buffer has kept back."""

from contextlib import suppress

from gridwork.diagnosis.evidence import Evidence
from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import CompileError, Listing, Unsupported
from gridwork.judging.verdicts import Verdict

_SECONDS = 0.3  # enough to reach a loop on a short input
_C = "#include <stdio.h>\n__attribute__((constructor)) static void gw_flush(void) {{ {} }}\n"
_AT_ONCE = "setvbuf(stdout, 0, _IONBF, 0);"
_PRELUDES = {
    ".c": _C.format(_AT_ONCE),
    ".cpp": "#include <iostream>\n"
    + _C.format(f"{_AT_ONCE} static std::ios::Init streams; std::cout << std::unitbuf;"),
}


def _unbuffered(listing: Listing) -> str | None:
    if listing.suffix == ".py":
        flush = "__import__('sys').stdout.reconfigure(line_buffering=True)"
        return f"{flush}\nexec(compile({listing.text!a}, __file__, 'exec'))"
    return _PRELUDES[listing.suffix] + listing.text if listing.suffix in _PRELUDES else None


async def with_prints(evidence: Evidence) -> list[Trial]:
    """Return the chosen tests' trials. Those that hung get the output of a copy with no buffer."""
    trials, text = [*evidence.result.trials], evidence.listing and _unbuffered(evidence.listing)
    hung = [at for at, one in enumerate(trials) if one.verdict == Verdict.TLE and one.test.is_short]
    if not (text and hung):
        return trials
    with suppress(CompileError, Unsupported):
        async with evidence.examiner.built(evidence.program.edited(text)) as copy:
            for at in hung:
                run, again = trials[at].run, await copy.ask(trials[at].test, _SECONDS)
                output = max(run.output, again.run.output, key=len)
                trials[at] = trials[at]._replace(run=run._replace(output=output))
    return trials
