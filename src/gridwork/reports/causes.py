"""A report in one paragraph for a table's cell, and the name of its mistake for counting."""

import re

from gridwork.core.messages import Message, joined
from gridwork.judging.examiner import Trial
from gridwork.judging.findings import Finding, Kind
from gridwork.judging.findings.crashes import error_in
from gridwork.judging.report import Report
from gridwork.judging.verdicts import Verdict, count_tokens, tokens
from gridwork.reports import words

_MISTAKES = {
    Kind.MEMORY_ERROR: Message("A bad index, or another misuse of memory."),
    Kind.LARGE_ARRAY: Message("An array larger than the memory limit."),
    Kind.OVERFLOW: Message("An integer type that is too small."),
    Kind.RECURSION: Message("A recursion that is too deep."),
    Kind.EXTRA_TEXT: Message("Extra text in the output."),
    Kind.FORMAT: Message("The right values in the wrong form."),
    Kind.SPELLING: Message("A misspelt answer."),
    Kind.TRANSPOSED: Message("Rows and columns are swapped."),
    Kind.SHIFTED: Message("Every value is off by one."),
    Kind.WAITS_FOR_INPUT: Message("Waiting for more input."),
    Kind.ENDLESS_LOOP: Message("Not finishing on a tiny input."),
    Kind.ENCODING: Message("A file that is not in UTF-8."),
    Kind.FIXED_OUTPUT: Message("Its output does not depend on the input, or repeats a sample's."),
    Kind.TOO_SLOW: Message("Right on small inputs, but too slow."),
    Kind.UNSTEADY: Message("Different answers on the same input."),
    Kind.REPAIR: Message("A slip that one small change repairs."),
}
_ERROR_LINE = (
    r"(?im)^(?!.*error\(s\)|.*errors:).*(?:error\b.*:|\berror \w|fatal:|undefined reference).*"
    r"|^\[\d+,\d+\].*|^\S+:\d+:\d+: (?!warning|note).*"
)
_LONGEST_ERROR, _QUOTED_CELLS = 120, 30


def cause(report: Report) -> Message:
    """Return why a program has lost points. A right program's text holds only its warnings."""
    sentences: list[str | None] = [report.why]
    sentences += (_placed(found) for found in report.findings if not found.example)
    if report.verdict == Verdict.CE:
        sentences.append(first_error(report.compiler_output))
    elif failure := report.failure:
        start = Message("{verdict} on test {name}", verdict=failure.verdict, name=failure.test.name)
        sentences.insert(
            0, Message("{start}: {detail}.", start=start, detail=words.detail(failure))
        )
        if report.why and (small := report.counterexample) and small.input != failure.input:
            sentences.insert(1, _also_fails(small))
    return joined(filter(None, sentences), " ")


def summary(report: Report) -> str:
    """Return the cause in one short sentence, with its line if that is known."""
    if report.verdict == Verdict.CE:
        return first_error(report.compiler_output)
    if not report.failure:
        return ""
    found = _main_finding(report)
    if found and found.place:
        return Message("Line {line}: {text}", line=found.place.line, text=mistake(report))
    return mistake(report)


def mistake(report: Report) -> str:
    """Return the cause in words that are the same for all the programs that share it."""
    found, failure = _main_finding(report), report.counterexample or report.failure
    if found and found.kind != Kind.EXCEPTION:
        return _MISTAKES.get(found.kind, found.text)
    if failure and failure.verdict == Verdict.RE and (error := error_in(failure.run.usage.errors)):
        return Message("It crashes with {error}.", error=error.partition(":")[0][:40])
    if not failure or failure.verdict != Verdict.WA:
        return Message("{verdict}.", verdict=words.VERDICT_NAMES[report.verdict])
    return _wrong_output(report, failure)


def _main_finding(report: Report) -> Finding | None:
    known = [found for found in report.findings if found.kind == Kind.KNOWN_MISTAKE]
    named = [found for found in report.findings if found.kind in (*_MISTAKES, Kind.EXCEPTION)]
    return next(iter(known + named), None)


def _wrong_output(report: Report, failure: Trial) -> Message:
    """Say what is known of a wrong answer whose cause has not been found."""
    printed = " ".join(tokens(failure.run.output[:100]))
    if not printed:
        return Message("It prints nothing.")
    if printed in failure.test.problem.phrases:
        return Message("It prints “{text}” where that is not the answer.", text=printed)
    if failure.is_phrase:
        return Message("It misses the answer “{text}”.", text=failure.expected.decode().strip())
    if failure.value_count != count_tokens(failure.expected):
        return Message("It prints the wrong number of values.")
    if report.score:
        return Message("It is right on the first group, but wrong on larger inputs.")
    if report.failure and report.failure.test.is_sample:
        return Message("It prints wrong values even on a sample.")
    return Message("It passes the samples, but prints wrong values on other inputs.")


def first_error(output: str) -> str:
    if isinstance(output, Message):  # the runner's own sentence, which has to stay translatable
        return output
    line = (found[0] if (found := re.search(_ERROR_LINE, output)) else output).strip()
    if place := re.search(r'(?m)^ *File ".*", line (\d+)', output):  # Python names it apart
        return Message(
            "Line {line}: {text}", line=place[1], text=output.splitlines()[-1][:_LONGEST_ERROR]
        )
    return " ".join(line.split())[:_LONGEST_ERROR]


def _also_fails(trial: Trial) -> Message:
    """Introduce the reduced input, of which the reason speaks."""
    if trial.test.cells > _QUOTED_CELLS:
        size = "{}×{}".format(*trial.case.shape)
        return Message("It also fails on an input of size {size}.", size=size)
    text = " / ".join(trial.input.decode().splitlines())
    return Message("It also fails on the input “{text}”.", text=text)


def _placed(found: Finding) -> Message:
    if not found.place:
        return found.text
    return Message("Line {line}: {text}", line=found.place.line, text=found.text)
