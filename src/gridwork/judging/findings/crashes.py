"""Turning any language's crash report into a plain sentence and a line of the learner's source."""

import re

from gridwork.core.messages import Message, joined
from gridwork.judging.examiner import Trial
from gridwork.judging.findings import Finding, Kind, Place, place_at
from gridwork.judging.protocol import Listing, Usage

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
_MEANINGS = {
    r"IndexError|OutOfBounds|OutOfRange|out of (range|bounds)|out_of_range|error 201|ERangeError": (
        Message("An index or a value is out of range: check the sizes, and where counting starts.")
    ),
    r"KeyError|KeyNotFound": Message("The key is not in the dictionary or set."),
    r"invalid literal for int.*: '[-\d]+ [-\d]": Message(
        "The line holds several numbers, and int() takes only one. "
        "Split the line first: map(int, input().split())."
    ),
    r"invalid literal|to unpack|NumberFormat|InputMismatch|FormatExc|error 106": Message(
        "The text read is not what the code expects: compare it with the input's format, "
        "and check that the number fits its type."
    ),
    r"ZeroDivision|by zero|DivideByZero|error 200": Message("That is a division by zero."),
    r"NullPointer|NullReference|NoneType|of (undefined|null)|nil pointer": Message(
        "A variable holds no value at this point."
    ),
    r"NameError|UnboundLocal|ReferenceError": Message(
        "The name has no value yet: is it misspelt, or set only in another branch?"
    ),
    r"No module named|Cannot find module": Message("A judge has only the standard library."),
    r"empty (seq|iter)|NoSuchElement|EmptyStack": Message("The collection is empty."),
    r"error 216|EAccessViolation": Message("The program touched memory that is not its own."),
}
_OVERFLOW = r"with overflow|OverflowE|error 215|EIntOverflow|For input string: .\d{10,}.$"
_STACK = r"RecursionError|StackOverflow|stack overflow|call stack size|error 202"
_OWN_STACK = r"RecursionError|java\.lang|goroutine"  # the system's limit does not apply to these
_WINDOWS_STACK_OVERFLOW, _SIGSEGV = 0xC00000FD, -11
_PAST_THE_END = r"EOFError|NoSuchElement.*\n\s*at .*Scanner|ReadAfterEOF|Console\.ReadKey"

WIDER_TYPE = Message("Use a wider type: long long in C++, int64 in Pascal, long in Java and C#.")


def read_crash(trial: Trial, listing: Listing | None, is_light: bool) -> Finding | None:
    report = trial.run.usage.errors
    error, usage = error_in(report), trial.run.usage
    if error is None:
        if usage.code == _WINDOWS_STACK_OVERFLOW:
            return recursion(usage, is_light)
        is_suspect = usage.stack_cap and (usage.code == _SIGSEGV or re.search(_STACK, report))
        return recursion(usage, is_light) if is_suspect else None
    place = learners_line(report, listing)
    if re.search(_STACK, error):
        call = learners_line(report, listing, outwards=1)  # the innermost frame is an accident
        return recursion(usage, is_light, report)._replace(place=call)
    if re.search(_PAST_THE_END, report):
        text = Message(
            "The program reads past the end of the input. Nobody presses Enter in a judge: "
            "remove a final pause, and read only what the statement lists."
        )
        return Finding(Kind.WAITS_FOR_INPUT, text, place)
    stopped = Message("The program stopped with {error}.", error=error.rstrip("."))
    if re.search(_OVERFLOW, error):
        return Finding(Kind.OVERFLOW, joined([stopped, WIDER_TYPE], " "), place)
    meanings = [meaning for pattern, meaning in _MEANINGS.items() if re.search(pattern, error)]
    windows_only = re.search(r"No module named '(msvcrt|win\w+)'", error)
    kind = Kind.NOT_PORTABLE if windows_only else Kind.EXCEPTION
    return Finding(kind, joined([stopped, *meanings[:1]], " "), place)


def error_in(report: str) -> str | None:
    """Return the error that a crash report names, without the program's own debug prints."""
    match = next(filter(None, (re.search(pattern, report) for pattern in _ERRORS)), None)
    return match[1].strip()[:200] if match else None


def recursion(usage: Usage, is_light: bool, report: str = "") -> Finding:
    """Explain a stack overflow. `is_light` says that the input needs no deep recursion."""
    if usage.stack_cap and not re.search(_OWN_STACK, report):
        text = Message(
            "The stack could not be raised: this computer limits it to {megabytes:g} MB "
            "(ulimit -s). A deep recursion can crash here and still pass in a judge.",
            megabytes=usage.stack_cap,
        )
        return Finding(Kind.STACK_LIMIT, text)
    if is_light:
        text = Message(
            "The recursion reaches its limit even on a tiny input: "
            "check when it stops, and that it marks what it has visited."
        )
    elif "RecursionError" in report:
        text = Message(
            "The recursion goes past Python's limit, which is 1000 calls unless you raise it. "
            "Start with `import sys; sys.setrecursionlimit(10**6)`, or use a loop and a stack."
        )
    else:
        text = Message(
            "The recursion is too deep for the stack: use a loop and a stack of your own."
        )
    return Finding(Kind.RECURSION, text)


def crash_site(report: str, listing: Listing | None) -> Place | Kind | None:
    """Return what tells two crashes apart: the line, unless the stack ran out, as any line may."""
    is_stack_full = re.search(_STACK, error_in(report) or report)
    return Kind.RECURSION if is_stack_full else learners_line(report, listing)


def learners_line(report: str, listing: Listing | None, outwards: int = 0) -> Place | None:
    """Return a stack trace's innermost line in the source, or the one `outwards` calls above it."""
    if not listing:
        return None
    name = rf"(?<![\w.-]){re.escape(listing.name)}"
    lines = re.findall(rf'{name}", line (\d+)', report)[::-1]  # Python lists the innermost last
    # The .NET Framework translates the word "line" that follows the colon.
    for pattern in rf"{name}(?::|:[^\d\s:]+ |, [Ll]ine |\()(\d+)", rf"line (\d+) of .*{name}":
        lines += re.findall(pattern, report)
    return place_at(listing, int(lines[: outwards + 1][-1])) if lines else None
