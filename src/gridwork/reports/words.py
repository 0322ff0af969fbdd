"""Turning the judge's facts into messages, which are translated when they are shown."""

import re
import signal

from gridwork.core.grids import cell_name
from gridwork.core.messages import Message, Plural, joined
from gridwork.formats.text import decode
from gridwork.judging.examiner import Trial
from gridwork.judging.findings import Finding, Kind
from gridwork.judging.protocol import OUTPUT_MEGABYTES, Cap
from gridwork.judging.report import LAST_FAILURE, TIME_CAP_SECONDS, Report, Stage, TestResult
from gridwork.judging.scoring import GroupResult
from gridwork.judging.verdicts import Cause, Verdict, WrongCell, WrongCount, WrongText
from gridwork.wording.catalogues import printable

STAGES = {
    Stage.COMPILING: Message("compiling"),
    Stage.TESTS: Message("running the tests"),
    Stage.RANDOM_CASES: Message("running tiny random cases"),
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
CUT_SHORT = {
    Stage.RANDOM_CASES: Message(
        "The program is slow, so the random cases were stopped after {seconds} s.",
        seconds=TIME_CAP_SECONDS,
    ),
    Stage.REDUCING: Message(
        "The program is slow, so reducing was stopped after {seconds} s.", seconds=TIME_CAP_SECONDS
    ),
}
SHOW_FIX = Message("To see the change itself, judge again with --show-fix.")
FIXED = Message("The last counterexample is fixed.")
UNCHECKED = Message(
    "This compiler cannot check indices and overflow as the program runs, "
    "so it cannot show the line of such a mistake."
)
CHECKS_STOPPED = Message(
    "The build with checks for bad indices and overflow did not finish on some input, "
    "so those checks were not made there."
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


def beyond_limits(name: str, limit: Message) -> Message:
    return Message(
        "{name} is beyond the statement's limits ({limit}), so any program may fail",
        name=name,
        limit=limit,
    )


def reduced_heading(trial: Trial) -> Message:
    return Message(
        "Reduced counterexample ({rows}x{columns}): {detail}",
        rows=trial.case.shape[0],
        columns=trial.case.shape[1],
        detail=detail(trial),
    )


def compiler_output(output: str) -> str:
    if isinstance(output, Message):  # the runner's own sentence, which has to stay translatable
        return output
    return "\n".join(line[:500] for line in output.splitlines()[:40])


def excerpt(data: bytes, lines: int = 5, width: int = 76) -> list[str]:
    """Return a text's first and last lines, with the middle cut out of any long line."""
    found = decode(data).splitlines()
    if len(found) > 2 * lines + 1:
        found = [*found[:lines], "...", *found[-lines:]]
    for at, line in enumerate(found):
        if len(line) > width:  # a number that is cut in two would mislead
            start, end = line[: width // 2 - 3], line[3 - width // 2 :]
            found[at] = f"{start.rsplit(' ', 1)[0]} ... {end.split(' ', 1)[-1]}"
    return list(map(printable, found))


def standard_error(trial: Trial) -> str:
    """Return a run's debug prints and crash report, without a sanitizer's long report."""
    errors = trial.run.usage.stderr
    if re.search(rb"(?m)Sanitizer|^(?=.*: runtime error: ).*\n +#0|gridwork-calls:", errors):
        start = rb"(?m)^(?:={20}|.*Sanitizer|.*: runtime error: |(?>.*?/debug/).*:\d+:|gridwork-c)"
        errors = re.split(start, errors, maxsplit=1)[0]
    return "\n".join(excerpt(errors, lines=10, width=300))


def finding(found: Finding) -> Message:
    """Return a finding's sentences, followed by its line of code or by its own input."""
    if trial := found.example:
        lines = [f"    {line}" for line in excerpt(trial.input)]
        result = Message(
            "The result on it is {verdict}: {detail}", verdict=trial.verdict, detail=detail(trial)
        )
        return joined([found.text, *lines, result], "\n")
    if not (place := found.place):
        return found.text
    return Message(
        "{file}, line {line}: {text}\n    {code}",
        file=place.file,
        line=place.line,
        text=found.text,
        code=place.code[:200],
    )


def paragraph(found: Finding | Message) -> Message:
    """Put a label before a finding, or before the rule that a wrong answer breaks."""
    if not isinstance(found, Finding):
        return Message("Why: {text}", text=found)
    if found.kind == Kind.KNOWN_MISTAKE:
        return Message("Hint: {text}", text=found.text)
    text = Message("Found: {text}", text=finding(found))
    return joined([text, fix(found)], "\n") if found.fix else text


def fix(found: Finding) -> Message:
    lines = (f"    {line}" for line in found.fix.split("\n"))
    return joined([Message("The change that worked:"), *lines], "\n")


def verdict_name(report: Report) -> Message:
    is_unsure = report.is_partial and report.verdict == Verdict.AC
    return Message("These tests pass") if is_unsure else VERDICT_NAMES[report.verdict]


def unmade_checks(report: Report) -> list[Message]:
    return [UNCHECKED] * report.unchecked + [CHECKS_STOPPED] * report.checks_stopped


def unmade_search(report: Report) -> list[Message]:
    if not report.hazard:
        return []
    file, line, text = report.hazard
    note = Message(
        "The line of the mistake was not looked for. That runs changed copies of the program, and "
        "on this computer they could harm your files through {text} ({file}, line {line}). "
        "Remove it, and judge again.",
        file=file,
        line=line,
        text=text[:60],
    )
    return [note]


def hint(report: Report) -> Message | None:
    kinds = Kind.UNSTEADY, Kind.KNOWN_MISTAKE
    return next((found.text for found in report.findings if found.kind in kinds), None)


def extremes(report: Report) -> Message:
    slowest = max(report.tests, key=lambda test: test.seconds)
    return Message(
        "Slowest test: {seconds:.3f} s ({name}). Peak memory: {megabytes:.1f} MB.",
        seconds=slowest.seconds,
        name=slowest.name,
        megabytes=max(test.memory_mb for test in report.tests),
    )


def summary(report: Report) -> Message:
    passed = sum(test.verdict == Verdict.AC for test in report.tests)
    if report.verdict == Verdict.CE:
        return Message("{verdict}: the program does not compile", verdict=report.verdict)
    if report.verdict == Verdict.AC and report.is_partial:
        return Plural(
            "{verdict}: passed {count} chosen test. That is not the whole suite.",
            "{verdict}: passed {count} chosen tests. That is not the whole suite.",
        ).of(passed, verdict=report.verdict)
    if report.verdict == Verdict.AC:
        return Message(
            "{verdict}: passed {tests} and {cases}",
            verdict=report.verdict,
            tests=Plural("{count} test", "{count} tests").of(
                sum(test.name != LAST_FAILURE for test in report.tests)
            ),
            cases=Plural("{count} tiny random case", "{count} tiny random cases").of(
                report.random_cases
            ),
        )
    first = next(test.name for test in report.tests if test.verdict != Verdict.AC)
    return Message(
        "{verdict} on test {name}; {passed} of {total} passed",
        verdict=report.verdict,
        name=first,
        passed=passed,
        total=len(report.tests),
    )


def points(groups: list[GroupResult]) -> list[Message]:
    score, most = sum(one.score for one in groups), sum(one.points for one in groups)
    return [*map(_group, groups), Message("Score: {score} of {most}", score=score, most=most)]


def _group(result: GroupResult) -> Message:
    line = Message(
        "Group {number}: {score} of {most}",
        number=result.group,
        score=result.score,
        most=result.points,
    )
    if result.failed_test:
        cause = Message("{verdict} on test {name}", verdict=result.verdict, name=result.failed_test)
    elif not result.verdict:
        cause = Message("it needs a group that failed")
    else:
        return line
    return joined([line, cause], "; ")
