"""A report in one paragraph for a table's cell, and the name of its mistake for counting."""

from gridwork.core.messages import Message, joined
from gridwork.diagnosis.findings import Finding
from gridwork.diagnosis.report import Report
from gridwork.formats.text import decode
from gridwork.judging.examiner import Trial
from gridwork.judging.protocol import CompileError
from gridwork.judging.verdicts import Rejected, Verdict, count_tokens, tokens
from gridwork.reports import words
from gridwork.reports.findings import sentence, sentences

_MISTAKES = {
    "memory-error": Message("A bad index, or another misuse of memory."),
    "large-array": Message("An array larger than the memory limit."),
    "overflow": Message("An integer type that is too small."),
    "recursion": Message("A recursion that is too deep."),
    "stack-limit": Message("A deep recursion, on a computer whose stack could not be raised."),
    "extra-text": Message("Extra text in the output."),
    "format": Message("The right values in the wrong form."),
    "spelling": Message("A misspelt answer."),
    "transposed": Message("Rows and columns are swapped."),
    "shifted": Message("Every value is off by one."),
    "waits-for-input": Message("Waiting for more input."),
    "endless-loop": Message("Not finishing on a tiny input."),
    "fixed-output": Message("Its output does not depend on the input, or repeats a sample's."),
    "too-slow": Message("Right on small inputs, but too slow."),
    "unsteady": Message("Different answers on the same input."),
    "repair": Message("A slip that one small change repairs."),
}
_LONGEST_ERROR, _QUOTED_CELLS = 120, 30


def cause(report: Report) -> Message:
    """Return why a program has lost points. A right program's text holds only its warnings."""
    said: list[str] = []
    if failure := report.failure:
        start = Message("{verdict} on test {name}", verdict=failure.verdict, name=failure.test.name)
        said.append(Message("{start}: {detail}.", start=start, detail=words.detail(failure)))
        small = report.counterexample or failure
        why = report.reasons.get(small.input, [])
        is_quotable = not small.test.problem and small.test.size <= _QUOTED_CELLS
        if (why or is_quotable) and small.input != failure.input:
            said.append(_also_fails(small))
        said += map(sentence, why)
    for found in report.findings:
        if not found.example:
            said.append(at_line(found.place and found.place.line, joined(sentences(found), " ")))
    if report.compile_error:
        said.append(first_error(report.compile_error))
    return joined(said, " ")


def summary(report: Report) -> str:
    """Return the cause in one short sentence, with its line if that is known."""
    if report.compile_error:
        return first_error(report.compile_error)
    place = found.place if (found := _main_finding(report)) else None
    return at_line(place and place.line, mistake(report)) if report.failure else ""


def mistake(report: Report) -> str:
    """Return the cause in words that are the same for all the programs that share it."""
    found, failure = _main_finding(report), report.counterexample or report.failure
    if found and found.kind != "exception":
        return _MISTAKES.get(found.kind) or sentence(found.evidence[0])
    if failure and failure.run.crash and (error := failure.run.crash.error):
        return Message("It crashes with {error}.", error=error.partition(":")[0][:40])
    if not failure or failure.verdict != Verdict.WA:
        return Message("{verdict}.", verdict=words.VERDICT_NAMES[report.verdict])
    return _wrong_output(report, failure)


def _main_finding(report: Report) -> Finding | None:
    known = [found for found in report.findings if found.kind == "known-mistake"]
    named = [found for found in report.findings if found.kind in (*_MISTAKES, "exception")]
    return next(iter(known + named), None)


def _wrong_output(report: Report, failure: Trial) -> Message:
    """Say what is known of a wrong answer whose cause has not been found."""
    printed = " ".join(tokens(failure.run.output[:100]))
    if not printed:
        return Message("It prints nothing.")
    if failure.test.problem and printed in failure.test.problem.phrases:
        return Message("It prints “{text}” where that is not the answer.", text=printed)
    if failure.test.is_phrase:
        return Message("It misses the answer “{text}”.", text=failure.expected.decode().strip())
    if isinstance(failure.reason, Rejected):
        return Message("The checker does not accept its output.")
    if failure.value_count != count_tokens(failure.expected):
        return Message("It prints the wrong number of values.")
    if report.score and failure.test.problem:
        return Message("It is right on the first group, but wrong on larger inputs.")
    if report.failure and report.failure.test.is_sample:
        return Message("It prints wrong values even on a sample.")
    return Message("It passes the samples, but prints wrong values on other inputs.")


def first_error(error: CompileError) -> str:
    if isinstance(error.args[0], Message):  # the runner's own sentence stays translatable
        return error.args[0]
    first = next(iter(error.errors or error.diagnostics), None)
    return at_line(first.line, first.text[:_LONGEST_ERROR]) if first else ""


def _also_fails(trial: Trial) -> Message:
    """Introduce the reduced input, of which the reason speaks."""
    if trial.test.size > _QUOTED_CELLS:
        size = "{}×{}".format(*trial.test.case.shape)
        return Message("It also fails on an input of size {size}.", size=size)
    text = " / ".join(decode(trial.input).splitlines())
    return Message("It also fails on the input “{text}”.", text=text)


def at_line(line: int | None, text: str) -> str:
    return Message("Line {line}: {text}", line=line, text=text) if line else text
