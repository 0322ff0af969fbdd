"""A crash as structure. Every runner reads its programs' standard error through this."""

import re
from enum import Enum
from typing import NamedTuple

from gridwork.formats.text import abridged, decode
from gridwork.judging.diagnostics import own_lines

_ERRORS = (
    r"(?ms)\A(?>.*?^Traceback ).*^([\w.]+(?:Error|Exception|Iteration)\b[^\n]*)",  # Python
    r"panicked at .*\n(.+)",  # Rust
    r"(?m)^(?:panic|fatal error): (.+)",  # Go
    r"instance of '(.+)'",  # C++
    r"uncaught exception of type (.+)",
    r"(Assertion .* failed)",
    r"(Assertion failed: .+?), (?:function|file) ",  # Apple, MinGW and Visual Studio
    r"(Assertion failed)!",
    r"(Runtime error \d+)",  # Pascal
    r"(?m)^(E[A-Z]\w+: .+)",
    r'(?m)^(?:Exception in thread ".*?" |Unhandled [Ee]xception\. )?'
    r"(?:\w+\.)*(\w*(?:Error|Exception)\b.*)",  # Java, Kotlin, C# and JavaScript
    # The .NET Framework's heading is in the system's language and code page.
    r"(?m)^[^:\n]+: System\.(?:\w+\.)*(\w*Exception\b(?:[^\ufffd\n]*$)?)",
)
_NO_MEMORY = r"MemoryError|std::bad_alloc|(heap|runtime:) out of memory|memory allocation of"
_OWN_CHECK = r"gridwork-check: (\w+)(.*)"  # running/include/checks.c prints this
_CHECK_REPORT = rb"(?m)^(?:={20}|.*Sanitizer|.*: runtime error: |(?>.*?/debug/).*:\d+:|gridwork-c)"
_WINDOWS_STACK_OVERFLOW, _SIGSEGV = 0xC00000FD, -11


class Fault(Enum):
    """Why a program crashed: its signs in a language's own error, and in a sanitizer's report."""

    MEMORY = _NO_MEMORY, None
    PYTHON_RECURSION = "RecursionError", None
    STACK = "StackOverflow|stack overflow|call stack size|error 202", "Sanitizer: stack-overflow"
    END_OF_INPUT = r"EOFError|NoSuchElement.*\n\s*at .*Scanner|ReadAfterEOF|Console\.ReadKey", None
    BAD_INDEX = None, r"index (?P<index>-?\d+)(?: out of [^\[]*\[|, but [a-z ]*)(?P<size>\d+)"
    BAD_VALUE = None, r"overflow: (?P<value>[^:]*?) cannot be represented in type '(?P<type>.*?)'"
    OVERFLOW = (
        r"with overflow|OverflowE|error 215|EIntOverflow|For input string: .\d{10,}.$",
        "shift exponent|negation of|cannot be represented",
    )
    OUT_OF_RANGE = "IndexError|OutOf(Bounds|Range)|out.of.(range|bounds)|error 201|ERangeE", None
    MISSING_KEY = "KeyError|KeyNotFound", None
    SEVERAL_NUMBERS = r"invalid literal for int.*: '[-\d]+ [-\d]", None
    BAD_TEXT = "invalid literal|NumberFormat|InputMismatch|FormatExc|error 106", None
    UNPACKING = "to unpack", None
    DIVISION = "ZeroDivision|by zero|DivideByZero|error 200", "division by zero|Sanitizer: FPE"
    NO_VALUE = "NullPointer|NullReference|NoneType|of (undefined|null)|nil pointer", None
    NO_NAME = "NameError|UnboundLocal|ReferenceError", None
    WINDOWS_LIBRARY = r"No module named '(msvcrt|win\w+)'", None
    NO_LIBRARY = "No module named|Cannot find module", None
    COMPARATOR = None, "irreflexive|strict.weak"
    EMPTY = "empty (seq|iter)|NoSuchElement|EmptyStack", r"empty container|!.{0,9}empty\(\)"
    BAD_ITERATOR = None, "past-the-end|singular|invalidated"
    UNSORTED = None, "not partitioned|not sorted"
    NO_RETURN = None, "reached the end of a value-returning"
    UNSET = None, "not a valid value for type"
    FREED = None, "use-after-|double-free|bad-free"
    NULL = None, "null pointer"
    OUT_OF_BOUNDS = None, r"-overflow|-underflow|out of bounds|insufficient space|size\(\)' failed"
    BAD_MEMORY = "error 216|EAccessViolation", "SEGV|Error: attempt"
    CAPPED_STACK = None, None  # the system has refused a stack as large as the memory limit


class Crash(NamedTuple):
    fault: Fault | None
    error: str = ""  # in the language's own words; empty if a run-time check has stopped it
    lines: tuple[int, ...] = ()  # the calls in progress in its own source, the innermost first
    values: dict[str, str] = {}  # noqa: RUF012
    report_start: int | None = None  # where a check's long report starts in the standard error


def read_crash(
    code: int, stderr: bytes, file: str, is_checked: bool = False, is_capped: bool = False
) -> Crash | None:
    """Read how a program from this source file has ended, if it has crashed and says why."""
    if not code:
        return None
    report = abridged(decode(stderr))
    lines = own_lines(report, file)
    if re.search(_NO_MEMORY, report):
        return Crash(Fault.MEMORY)
    if is_checked and (crash := _stopped_by_check(report)):
        start = re.search(_CHECK_REPORT, stderr)
        fault = Fault.CAPPED_STACK if is_capped and crash.fault == Fault.STACK else crash.fault
        return crash._replace(
            fault=fault, lines=lines, report_start=start.start() if start else None
        )
    match = next(filter(None, (re.search(pattern, report) for pattern in _ERRORS)), None)
    rest = report[match.start(1) :] if match else ""  # the program's own prints come before
    fault = next((one for one in Fault if re.search(one.value[0] or "(?!)", rest, re.M)), None)
    fault = Fault.STACK if code == _WINDOWS_STACK_OVERFLOW else fault
    uses_own_stack = "java.lang" in report or "goroutine" in report
    may_be_deep = (fault == Fault.STACK and not uses_own_stack) or (code == _SIGSEGV and not match)
    if is_capped and may_be_deep:
        return Crash(Fault.CAPPED_STACK)
    return Crash(fault, match[1].strip()[:200] if match else "", lines) if fault or match else None


def _stopped_by_check(report: str) -> Crash | None:
    if (own := re.search(_OWN_CHECK, report)) and own[1] in Fault.__members__:
        return Crash(Fault[own[1]], values=dict(re.findall(r"\t(\w+)=([^\t]*)", own[2])))
    text = " ".join(report.split())
    for fault in Fault:
        if match := re.search(fault.value[1] or "(?!)", text):
            return Crash(fault, values=match.groupdict())
    return None
