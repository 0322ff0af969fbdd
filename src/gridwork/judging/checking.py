"""Checking an output by a package's own checkers, in testlib's convention or the ICPC's."""

from gridwork.core.messages import Message
from gridwork.errors import ProblemFault
from gridwork.formats.text import as_utf8
from gridwork.judging.protocol import Run, Unsupported
from gridwork.judging.tests import Test
from gridwork.judging.tools import Call, Tools, ending, failed, is_stopped, quoted
from gridwork.judging.verdicts import Reason, Rejected, Verdict
from gridwork.packages.model import OWN_SCORING, Code, Convention, Package, unsupported

# testlib has codes for a wrong answer, a wrong form, extra output and an early end of the output.
_CODES = {Convention.TESTLIB: (0, (1, 2, 4, 8)), Convention.ICPC: (42, (43,))}
_TESTLIB_POINTS = 7
_SCORE_FILES = {"score.txt", "score_multiplier.txt"}


async def checked(
    package: Package, tools: Tools, test: Test, output: bytes
) -> tuple[Verdict, Reason]:
    files = {"input.txt": test.input, "answer.txt": test.expected}
    if package.convention == Convention.ICPC:
        words = [*files, "./", *(test.rules.checker_words if test.rules else ())]
        call = Call(output, words, files, "judgemessage.txt")
    else:
        call = Call(b"", ["input.txt", "output.txt", "answer.txt"], files | {"output.txt": output})
    for checker in package.checkers:
        try:
            (run,) = await tools.call_each(checker, [call])
        except Unsupported as lack:
            raise ProblemFault(
                Message("the checker cannot run here: {cause}", cause=lack.name or checker.path)
            ) from None
        if not _accepts(package, checker, test, run):
            said = run.output if call.result else run.usage.stderr or run.output
            return Verdict.WA, Rejected(quoted(as_utf8((said or run.usage.stderr)[:2000]).decode()))
    return Verdict.AC, None


def _accepts(package: Package, checker: Code, test: Test, run: Run) -> bool:
    right, wrong = _CODES[package.convention]
    code = run.usage.code
    gives_points = code == _TESTLIB_POINTS and run.usage.stderr.startswith(b"points")
    if gives_points or (not test.is_sample and _SCORE_FILES & {*run.written}):
        raise ProblemFault(unsupported(OWN_SCORING).args[0])
    # An uncaught exception ends Python and Java with the code that means a wrong answer.
    has_crashed = code == 1 and run.crash and run.crash.lines
    if has_crashed or is_stopped(run) or code not in (right, *wrong):
        raise failed(checker, test.label, ending(run))
    return code == right
