"""Turning the judge's facts into messages, which are translated when they are shown."""

import signal
from collections.abc import Iterator
from posixpath import commonprefix

from gridwork.core.grids import cell_name
from gridwork.core.messages import Message, Plural, joined
from gridwork.formats.printing import shortened
from gridwork.formats.text import decode
from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import OUTPUT_MEGABYTES, Cap, Hazard, Lack
from gridwork.judging.result import LAST_FAILURE, TIME_CAP_SECONDS, Result, Stage, TestResult
from gridwork.judging.scoring import GroupResult, rounded
from gridwork.judging.tests import Assumed, Suite
from gridwork.judging.verdicts import (
    Cause,
    Rejected,
    Verdict,
    WrongCell,
    WrongCount,
    WrongText,
    WrongToken,
)
from gridwork.wording.catalogues import printable

_MOST_PRINTED = 1 << 16
STAGES = {
    Stage.COMPILING: Message("compiling"),
    Stage.TESTS: Message("running the tests"),
    Stage.RANDOM_CASES: Message("running random cases"),
    Stage.REDUCING: Message("reducing the failing input"),
    Stage.DIAGNOSING: Message("looking for the cause"),
    Stage.CHECKING: Message("running again with checks for bad indices and overflow"),
    Stage.REPAIRING: Message("trying small changes to find the line"),
    Stage.TIMING: Message("measuring where the time goes"),
}
VERDICT_NAMES = {
    Verdict.AC: Message("Accepted"),
    Verdict.WA: Message("Wrong answer"),
    Verdict.TLE: Message("Time limit exceeded"),
    Verdict.MLE: Message("Memory limit exceeded"),
    Verdict.OLE: Message("Too much output"),
    Verdict.RE: Message("Run-time error"),
    Verdict.CE: Message("Compile error"),
}
_CUT_SHORT = {
    Stage.RANDOM_CASES: Message(
        "The program is slow, so the random cases were stopped after {seconds} s.",
        seconds=TIME_CAP_SECONDS,
    ),
    Stage.REDUCING: Message(
        "The program is slow, so reducing was stopped after {seconds} s.", seconds=TIME_CAP_SECONDS
    ),
    Stage.CHECKING: Message(
        "The build with checks for bad indices and overflow did not finish on some input, "
        "so those checks were not made there."
    ),
}
OWN_INPUT = Message("My input")  # the name of a test that is typed on the site
FIXED = Message("The last counterexample is fixed.")
_UNCHECKED = Message(
    "This compiler cannot check indices and overflow as the program runs, "
    "so it cannot show the line of such a mistake."
)
_SIGNALS = {
    "SIGSEGV": Message("access to memory that is not the program's"),
    "SIGBUS": Message("access to memory that is not the program's"),
    "SIGABRT": Message("it met an error that it could not handle"),
    "SIGFPE": Message("an arithmetic error, such as division by zero"),
    "SIGILL": Message("an illegal instruction; does a function lack its return?"),
}
_WINDOWS_CRASHES = {
    0xC0000005: Message("access violation: access to memory that is not the program's"),
    0xC000001D: _SIGNALS["SIGILL"],
    0xC0000094: Message("division by zero"),
    0xC00000FD: Message("stack overflow"),
    0xC0000135: Message("a DLL that the program needs was not found"),
    0xC0000374: Message("the heap is damaged: is an index out of bounds?"),
    0xC0000409: _SIGNALS["SIGABRT"],
    0xE0434352: Message("an unhandled exception"),  # .NET
    0xE06D7363: Message("an unhandled exception"),  # Visual C++
}


def detail(trial: Trial | TestResult) -> str:
    match trial.reason:
        case None:
            return ""
        case Rejected(message):
            refused = Message("the checker does not accept the output")
            return joined(filter(None, [refused, message]), ": ")
        case WrongToken((line, place), got, expected):
            return Message(
                "line {line}, value {place}: printed {got!r}, expected {expected!r}",
                line=line + 1,
                place=place + 1,
                got=_around_difference(got, expected),
                expected=_around_difference(expected, got),
            )
        case WrongCell(cell, got, expected):
            return Message(
                "{cell}: printed {got!r}, expected {expected!r}",
                cell=cell_name(cell),
                got=got[:30],
                expected=expected,
            )
        case WrongText(got, expected):
            return Message(
                "printed {got!r}, expected {expected!r}", got=got[:30], expected=expected
            )
        case WrongCount(got, expected):
            return Plural(
                "printed {count} value, expected {expected}",
                "printed {count} values, expected {expected}",
            ).of(got, expected=expected)
        case Cap.PROCESSES:
            return Message("it started more than {most} processes", most=Cap.PROCESSES.value)
        case Cap.FILE_MEGABYTES:
            return Message("it wrote more than {most} MB of files", most=Cap.FILE_MEGABYTES.value)
        case cause:
            return _causes(trial)[cause]


def _around_difference(word: str, other: str) -> str:
    start = max(len(commonprefix([word, other])) - 20, 0)
    return "…" * bool(start) + word[start : start + 30] + "…" * bool(word[start + 30 :])


def _causes(trial: Trial | TestResult) -> dict[Cause, str]:
    limits = trial.limits
    return {
        Cause.OUTPUT_LIMIT: Message(
            "more than {megabytes} MB of output", megabytes=OUTPUT_MEGABYTES
        ),
        Cause.STILL_PRINTING: Message("far too much output, and still printing at the time limit"),
        Cause.MEMORY_LIMIT: Message(
            "more than {megabytes} MB, recursion's stack included", megabytes=limits.megabytes
        ),
        Cause.ALLOCATION: Message("an allocation failed"),
        Cause.CPU_LIMIT: Message("more than {seconds:g} s of CPU time", seconds=limits.seconds),
        Cause.WAITING: Message(
            "still running after {seconds:g} s: asleep or waiting?", seconds=limits.wall_seconds
        ),
        Cause.CRASH: _crash(trial.run.usage.code),
        Cause.NO_FILE: Message("the program did not write {name}", name=trial.run.missing_file),
        Cause.NO_OUTPUT: Message("no output"),
        Cause.SPACING: Message(
            "the right values, but this problem wants its exact spaces and lines"
        ),
        Cause.UNCHECKED: Message(
            "the right answer is not known here, so the output is not checked"
        ),
        Cause.LINE_BREAKS: Message("the right values, but not in the right lines"),
    }


def _crash(code: int) -> Message:
    if code < 0:
        name = signal.Signals(-code).name if -code in list(signal.Signals) else str(-code)
        if meaning := _SIGNALS.get(name):
            return Message("the program crashed: {meaning} ({name})", name=name, meaning=meaning)
        return Message("the system stopped the program ({name})", name=name)
    if meaning := _WINDOWS_CRASHES.get(code):
        return Message("exit code 0x{code:X} ({meaning})", code=code, meaning=meaning)
    return Message("exit code {code}", code=code)


def compiler_output(output: str) -> str:
    if isinstance(output, Message):  # the runner's own sentence, which has to stay translatable
        return output
    return "\n".join(line[:500] for line in output.splitlines()[:40])


def excerpt(data: bytes, lines: int = 5, width: int = 76) -> list[str]:
    """Return a text's first and last lines, with the middle cut out of any long line."""
    text, kept = decode(data), lines + 2
    if text.count("\n") > 2 * kept:  # a list of millions of lines would fill the memory
        text = "\n".join(text.split("\n", kept)[:-1] + text.rsplit("\n", kept)[1:])
    found = text.splitlines()
    if len(found) > 2 * lines + 1:
        found = [*found[:lines], "...", *found[-lines:]]
    for at, line in enumerate(found):
        if len(line) > width:  # a number that is cut in two would mislead
            start, end = line[: width // 2 - 3], line[3 - width // 2 :]
            found[at] = f"{start.rsplit(' ', 1)[0]} ... {end.split(' ', 1)[-1]}"
    return list(map(printable, found))


def in_full(data: bytes) -> list[str]:
    """Return all of a text's lines, unless it is far longer than anyone reads."""
    return list(map(printable, decode(shortened(data, _MOST_PRINTED)).splitlines()))


def standard_error(trial: Trial, is_full: bool) -> str:
    """Return a run's debug prints and crash report, without a sanitizer's long report."""
    end = trial.run.crash.report_start if trial.run.crash else None
    errors = trial.run.usage.stderr[:end]
    return "\n".join(in_full(errors) if is_full else excerpt(errors, lines=10, width=300))


def _is_unchecked(report: Result) -> bool:
    return any(test.reason == Cause.UNCHECKED for test in report.tests)


def verdict_name(report: Result) -> Message:
    if _is_unchecked(report):
        return Message("The program has run")
    is_unsure = report.is_partial and report.verdict == Verdict.AC
    return Message("These tests pass") if is_unsure else VERDICT_NAMES[report.verdict]


def notes(report: Result) -> list[Message]:
    """Say what the judge could not do."""
    unchecked = [_UNCHECKED for one in report.lacks if one.lack == Lack.CHECKS]
    unsearched = [unmade_search(one.hazard) for one in report.lacks if one.hazard]
    stopped = [text for stage, text in _CUT_SHORT.items() if stage in report.cut_short]
    causes = (one.name for one in report.lacks if one.lack == Lack.TOOL)
    unreduced = [Message("The input was not reduced: {cause}.", cause=one) for one in causes]
    return [*unchecked[:1], *unsearched, *unreduced, *stopped, *_of_the_test(report)]


def _of_the_test(report: Result) -> Iterator[Message]:
    if not (failure := report.failure):
        return
    if not failure.input.isascii():
        yield Message("Programs get this input in UTF-8, where a Russian letter takes two bytes.")
    if failure.test.is_random and report.groups and report.suite.groups[0].is_split:
        yield Message("Random cases carry no points, so this failure has cost none.")


def limits(suite: Suite) -> Message:
    seconds, megabytes = suite.limits
    return Message("{seconds:g} s, {megabytes} MB", seconds=seconds, megabytes=megabytes)


def assumptions(suite: Suite) -> list[Message]:
    """Say which of the limits are not the problem's own."""
    seconds, megabytes = suite.limits
    texts = {
        Assumed.TIME: Message(
            "No time limit is given, so {seconds:g} s was assumed.", seconds=seconds
        ),
        Assumed.DERIVED_TIME: Message(
            "No time limit is given, so {seconds:g} s was derived from the accepted solutions.",
            seconds=seconds,
        ),
        Assumed.MEMORY: Message(
            "No memory limit is given, so {megabytes} MB was assumed.", megabytes=megabytes
        ),
    }
    return [text for kind, text in texts.items() if kind in suite.assumed]


def unmade_search(hazard: Hazard) -> Message:
    return Message(
        "The line of the mistake was not looked for. That runs changed copies of the program, and "
        "on this computer they could harm your files through {text} ({file}, line {line}). "
        "Remove it, and judge again.",
        file=hazard.file,
        line=hazard.line,
        text=hazard.text[:60],
    )


def extremes(report: Result) -> Message:
    slowest = max(report.tests, key=lambda test: test.seconds)
    return Message(
        "Slowest test: {seconds:.3f} s ({name}). Peak memory: {megabytes:.1f} MB.",
        seconds=slowest.seconds,
        name=slowest.name,
        megabytes=max(test.memory_mb for test in report.tests),
    )


def summary(report: Result) -> Message:
    passed = sum(test.verdict == Verdict.AC for test in report.tests)
    if report.verdict == Verdict.CE:
        return Message("{verdict}: the program does not compile", verdict=report.verdict)
    if _is_unchecked(report):
        return Message("Compare its output with your own answer.")
    if report.verdict == Verdict.AC and report.is_partial:
        return Plural(
            "{verdict}: passed {count} chosen test. That is not the whole suite.",
            "{verdict}: passed {count} chosen tests. That is not the whole suite.",
        ).of(passed, verdict=report.verdict)
    if report.verdict == Verdict.AC:
        return _all_passed(report)
    passed += report.random_cases if report.suite.is_patient else 0
    first = next(test.name for test in report.tests if test.verdict != Verdict.AC)
    names = {name for name, _ in report.suite.index()}
    failed = report.failure and report.failure.test
    is_own = failed and first not in names and not (failed.is_random or failed.group)
    if report.is_partial and is_own and not report.tests[1:]:
        return Message("{verdict} on your input", verdict=report.verdict)
    skipped = 0 if report.is_partial else len(names - {test.name for test in report.tests})
    total = passed + sum(test.verdict != Verdict.AC for test in report.tests)
    if names and not (report.is_partial or report.suite.is_patient):  # leave out any other cases
        passed = sum(one.verdict == Verdict.AC and one.name in names for one in report.tests)
        total = len(names) - skipped
    counted = Message(
        "{verdict} on test {name}; {passed} of {total} passed",
        verdict=report.verdict,
        name=first,
        passed=passed,
        total=total + skipped,
    )
    rest = Plural("{count} was not run", "{count} were not run").of(skipped)
    return joined([counted, rest]) if skipped else counted


def _all_passed(report: Result) -> Message:
    count, cases = sum(test.name != LAST_FAILURE for test in report.tests), report.random_cases
    tests = Plural("{count} test", "{count} tests").of(count)
    if report.suite.problem:
        random = Plural("{count} tiny random case", "{count} tiny random cases").of(cases)
    else:
        random = Plural("{count} random case", "{count} random cases").of(cases)
    if report.suite.problem or (count and cases):
        return Message(
            "{verdict}: passed {tests} and {cases}",
            verdict=report.verdict,
            tests=tests,
            cases=random,
        )
    return Message(
        "{verdict}: passed {tests}", verdict=report.verdict, tests=tests if count else random
    )


def score(report: Result) -> Message:
    most = rounded(sum(one.points for one in report.groups or []))
    return Message("Score: {score} of {most}", score=report.score, most=most)


def group(result: GroupResult, suite: Suite) -> Message:
    line = Message(
        "Group {number}: {score} of {most}",
        number=suite.groups[result.group - 1].name or result.group,
        score=rounded(result.score),
        most=rounded(result.points),
    )
    if result.failed_test:
        cause = Message("{verdict} on test {name}", verdict=result.verdict, name=result.failed_test)
    elif not result.verdict:
        cause = Message("it needs a group that failed")
    else:
        return line
    return joined([line, cause], "; ")
