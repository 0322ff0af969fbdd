"""Finding the units of a C, C++ or Pascal program.

A unit is a condition, a value or a simple statement. It can be written out once for each of its
edits, so that one build holds all the edits and chooses among them as it runs.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from gridwork.diagnosis.repair.lexing import Code

_KEYWORDS = (
    "and auto begin bool break case char cin cerr const continue cout div do double downto else "
    "end endl exit false float for halt if in int long mod nil not nullptr of or repeat return "
    "short shl shr signed static std string struct then to true unsigned until void while"
)
_NO_VARIABLES = set(_KEYWORDS.split())
_DECLARATION = r"(?!return |delete )(?:auto\b|\w[\w:]*(?:\s*<.*?>)?(?: [&*])* [^\W\d])"


class Role(Enum):
    CONDITION = auto()
    VALUE = auto()
    STATEMENT = auto()


class Unit(NamedTuple):
    first: int
    past: int
    role: Role
    names: frozenset[str]  # the variables that are known to be visible here


def find_units(code: Code) -> list[Unit]:
    units = _pascal_units(code) if code.is_pascal else _c_units(code)
    return [unit for unit in units if unit.first < unit.past]


def is_variable(code: Code, at: int) -> bool:
    word, following = code[at], code[at + 1]
    is_type = following.isidentifier() and not code.is_pascal
    is_call = following == "(" and (code.is_pascal or not code[at - 1].endswith(">"))
    is_member = code[at - 1] in (".", "->")
    return word.isidentifier() and not (word in _NO_VARIABLES or is_type or is_call or is_member)


def _variables(code: Code, first: int, past: int) -> set[str]:
    return {code[at] for at in range(first, past) if is_variable(code, at)}


def _pascal_units(code: Code) -> Iterator[Unit]:
    return (unit for block in pascal_blocks(code) for unit in _pascal_block(code, *block))


def pascal_blocks(code: Code) -> Iterator[tuple[int, int]]:
    """Yield the `begin` and the `end` of each routine, and last those of the program itself."""
    depth = start = 0
    for at in range(len(code)):
        start = start if depth else at
        depth += code[at] in ("begin", "case", "record", "try")
        depth -= code[at] == "end"
        if not depth and code[start] == "begin":
            yield start, at


def _pascal_block(code: Code, first: int, past: int) -> Iterator[Unit]:
    # A bound's edits are all worked out at each run, so none may bring in a call.
    routines = {code[at + 1] for at in range(past) if code[at] in ("function", "procedure")}
    names = frozenset(_variables(code, first, past) - routines)
    for at in range(first, past):
        word = code[at]
        if word in ("if", "while", "until"):
            end = code.find(at + 1, "then", "do", ";", "end", "else")
            yield Unit(at + 1, end, Role.CONDITION, names)
        elif word == "for" and code[at + 2] == ":=":
            for bound in code.split(at + 3, code.find(at, "do"), "to", "downto"):
                yield Unit(*bound, Role.VALUE, names)
        elif code[at - 1] in ("begin", ";", "then", "else", "do", "repeat") and (
            word in ("break", "continue", "exit", "halt")
            or (word.isidentifier() and word not in {*_NO_VARIABLES, "with", "try"})
        ):
            end = code.find(at, ";", "end", "else", "until", ":")
            yield Unit(at, end if code[end] != ":" else at, Role.STATEMENT, names)


def _c_units(code: Code) -> Iterator[Unit]:
    """Go from statement to statement. A name is visible once an enclosing block has used it."""
    blocks, at = [(set[str](), False)], 0  # each open block's names, and whether it is code
    inner = set[str]()  # the names that a header gives to the next statement or block
    while at < len(code):
        word, (names, is_code), close = code[at], blocks[-1], code.closers.get(at + 1)
        past = at + 1
        if word == "{":
            blocks.append((names | inner, is_code or _opens_function(code, at)))
            inner = set()
        elif word == "}":
            blocks = blocks[:-1] or blocks
        elif word in ("case", "default", "public", "private"):
            past = code.find(at, ":") + 1
        elif is_code and close and code[at + 1] == "(" and _is_header(word, code[close + 1]):
            inner |= _variables(code, at + 2, close)
            yield from _header_units(code, at, close, frozenset(names | inner))
            past = close + 1
        elif word not in ("else", "do"):
            end = code.find(at, ";", "}")
            body = next((one for one in range(at, end) if _opens_body(code, at, one)), None)
            if body is None:
                role = Role.STATEMENT if is_code else None
                yield from _simple_units(code, at, end, role, frozenset(names | inner))
                names |= set() if inner else _variables(code, at, end)
            inner = inner | _variables(code, at, body) if body else set()
            past = body or end + (code[end] == ";")
        at = past


def _is_header(word: str, following: str) -> bool:
    """A call that a statement follows is a macro's, as in rep(i, n) sum += i."""
    return word in ("if", "while", "for", "switch") or following == "{" or following.isidentifier()


def _opens_function(code: Code, at: int) -> bool:
    return code[at - 1] in (")", "const") or code[at - 2] == "->"


def _opens_body(code: Code, first: int, at: int) -> bool:
    is_class = code[first] in ("struct", "class", "namespace")
    return code[at] == "{" and (is_class or _opens_function(code, at))


def _header_units(code: Code, at: int, close: int, names: frozenset[str]) -> Iterator[Unit]:
    if len(parts := code.split(at + 2, close, ";")) == 3:
        yield from _simple_units(code, *parts[0], Role.VALUE, names)
        yield Unit(*parts[1], Role.CONDITION, names)
        yield Unit(*parts[2], Role.VALUE, names)
    elif code[at] in ("if", "while"):
        yield Unit(at + 2, close, Role.CONDITION, names)
    elif code[at] not in ("for", "switch"):  # a macro's first argument names its counter
        yield from (Unit(*one, Role.VALUE, names) for one in code.split(at + 2, close, ",")[1:])


def _simple_units(
    code: Code, first: int, past: int, role: Role | None, names: frozenset[str]
) -> Iterator[Unit]:
    """Yield a statement itself or, if it is a declaration, its initial values."""
    words = " ".join(code[at] for at in range(first, past))
    if not re.match(_DECLARATION, words):
        if role and code[first] not in (")", ","):  # what follows a lambda is no statement
            yield Unit(first, past, role, names)
    elif code[first] not in ("using", "typedef", "constexpr"):
        for start, end in code.split(first, past, ","):
            (_, sign), *value = code.split(start, end, "=")
            name = re.escape(code[sign - 1])
            is_size = re.search(rf"\[\s*{name}\b|,\s*{name}\s*>", code.source)
            is_fixed = code[sign - 2] == "&" or (is_size and "const" in words)
            if value and not is_fixed:
                yield from _values(code, sign + 1, end, names)
            elif not value and role and code[end - 1] == ")":  # a constructor's arguments
                for argument in code.split(code.find(start, "(") + 1, end - 1, ","):
                    yield from _values(code, *argument, names)
            names |= _variables(code, start, end)


def _values(code: Code, first: int, past: int, names: frozenset[str]) -> Iterator[Unit]:
    """Yield a value or, for a list in braces, each of its items."""
    if code[first] != "{":
        yield Unit(first, past, Role.VALUE, names)
        return
    for item in code.split(first + 1, past - 1, ","):
        yield from _values(code, *item, names)
