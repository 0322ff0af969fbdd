"""Turning the reports of C and C++ sanitizers and debug containers into plain sentences."""

import re

from gridwork.core.messages import Message, joined
from gridwork.formats.text import abridged
from gridwork.judging.examiner import Trial
from gridwork.judging.findings import Finding, Kind
from gridwork.judging.findings.crashes import WIDER_TYPE, learners_line, read_crash, recursion
from gridwork.judging.protocol import Listing

LOOSE_COMPARATOR = Message(
    "The comparator is not strict: for equal elements it must return false, so use <, not <=."
)
_BAD_MEMORY = {
    "irreflexive|strict.weak": LOOSE_COMPARATOR,
    r"empty container|!.{0,9}empty\(\)": Message(
        "An element is taken from an empty container: check empty() first."
    ),
    "past-the-end|singular|invalidated": Message(
        "An iterator is used that points at no element: at end(), or at one that has moved."
    ),
    "not partitioned|not sorted": Message("A binary search is made in a range that is not sorted."),
    "reached the end of a value-returning": Message(
        "This function must return a value, but it ends without a return. "
        "Add one, or make the function void."
    ),
    "not a valid value for type": Message("A variable is read before it has been given a value."),
    "use-after-|double-free|bad-free": Message("Memory is used after it has been freed."),
    "null pointer": Message("A null pointer is used."),
    "-overflow|-underflow|out of bounds|insufficient space|size\\(\\)' failed": Message(
        "An index is out of bounds: check the array's size against the statement's limits."
    ),
    "SEGV|Error: attempt": Message("The program touched memory that is not its own."),
}


def read_checked_run(trial: Trial, listing: Listing | None, is_light: bool) -> Finding | None:
    """Explain a sanitizer's report, if it names a line of the learner's source."""
    report = trial.run.usage.errors
    if not trial.run.usage.code or not (place := learners_line(report, listing)):
        return None
    if "Sanitizer: stack-overflow" in report:
        return recursion(trial.run.usage, is_light)._replace(place=place)
    if cause := _cause(" ".join(report.split())):
        return Finding(*cause, place)
    crash = read_crash(trial, listing, is_light)
    rerun = Message("It was built again with run-time checks.")
    return crash and crash._replace(text=joined([rerun, crash.text], " "))


def _cause(report: str) -> tuple[Kind, Message] | None:
    if match := re.search(
        r"index (-?\d+) out of bounds for type '[^\[']*\[(\d+)\]", report
    ) or re.search(r"out-of-bounds index (-?\d+), but container only holds (\d+)", report):
        if match[2] == "0":
            return Kind.MEMORY_ERROR, Message("An element is taken from an empty vector.")
        return Kind.MEMORY_ERROR, Message(
            "Index {index} is out of bounds: the size is {size}.", index=match[1], size=match[2]
        )
    if match := re.search(
        r"integer overflow: ([^:]*?) cannot be represented in type '(.*?)'", report
    ):
        text = Message("{value} does not fit in {type}.", value=match[1], type=match[2])
        return Kind.OVERFLOW, joined([text] if "long" in match[2] else [text, WIDER_TYPE], " ")
    if re.search("shift exponent|negation of|cannot be represented", report):
        return Kind.OVERFLOW, joined(
            [Message("The result does not fit its type."), WIDER_TYPE], " "
        )
    if re.search("division by zero|Sanitizer: FPE", report):
        return Kind.EXCEPTION, Message("That is a division by zero.")
    for pattern, text in _BAD_MEMORY.items():
        if re.search(pattern, report):
            return Kind.MEMORY_ERROR, text
    return None


def read_warnings(warnings: str, listing: Listing | None) -> Finding | None:
    """Find a compiler's warning about an unset variable, or about a function with no return."""
    for line in abridged(warnings).splitlines():
        if "-Wreturn-type" in line and (place := learners_line(line, listing)):
            text = Message("The compiler warns that this function can end without a return.")
            return Finding(Kind.MEMORY_ERROR, text, place)
        match = re.search(r"['‘«](\w+)['’»].*\[-W[\w-]*uninitialized", line)
        if match and (place := learners_line(line, listing)):
            text = Message(
                "The compiler warns that {name} may be read before it has been given a value.",
                name=match[1],
            )
            return Finding(Kind.MEMORY_ERROR, text, place)
    return None
