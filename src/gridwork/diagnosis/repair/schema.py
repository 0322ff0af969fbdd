"""A mutant schema holds many edits of a C, C++ or Pascal program, so that they share a build.

The built program makes the edit whose number it is given as its variant. It counts its steps, and
exits with an error after too many, so an edit that makes a loop endless costs little. One more
number makes no edit, and has each unit tell standard error when it first runs.
"""

from collections.abc import Iterable
from typing import NamedTuple

from gridwork.diagnosis.repair.edits import Edit
from gridwork.diagnosis.repair.lexing import Code
from gridwork.diagnosis.repair.units import Role, Unit
from gridwork.formats.source import included, tokens
from gridwork.judging.protocol import VARIANT_VARIABLE, CompileError

OUT_OF_STEPS = 97  # the exit code
REACHED = "gw-reached-"  # what comes before a unit's number
_MOST_STEPS, TRACING, _MOST_UNITS = 5_000_000, 30_000, 10_000
# Warnings about the edits would crowd the errors out of the messages that a runner keeps.
_C_PRELUDE = f"""
#include <stdio.h>
#include <stdlib.h>
#pragma GCC optimize("O0")
#pragma GCC diagnostic ignored "-Wconversion"
#pragma clang optimize off
#pragma clang diagnostic ignored "-Weverything"
static long gw_number, gw_steps;
static char gw_seen[{_MOST_UNITS}];
static long gw_step(int gw_unit) {{
    if (!gw_steps++) gw_number = atol(getenv("{VARIANT_VARIABLE}"));
    if (gw_steps > {_MOST_STEPS}) exit({OUT_OF_STEPS});
    if (gw_number == {TRACING} && !gw_seen[gw_unit]) fprintf(stderr, "{REACHED}%d;", gw_unit);
    gw_seen[gw_unit] = 1;
    return gw_number;
}}
"""
_PASCAL_PRELUDE = f"""
var gw_number, gw_steps: longint; gw_fault: word;
    gw_seen: array[0..{_MOST_UNITS}] of boolean;
function gw_step(gw_unit: longint): longint;
begin
    if gw_steps = 0 then val(paramstr(1), gw_number, gw_fault);
    inc(gw_steps);
    if gw_steps > {_MOST_STEPS} then halt({OUT_OF_STEPS});
    if (gw_number = {TRACING}) and not gw_seen[gw_unit] then
    begin write(stderr, '{REACHED}', gw_unit, ';'); flush(stderr) end;
    gw_seen[gw_unit] := true;
    gw_step := gw_number
end;
"""


class _Form(NamedTuple):
    """How a unit is written out: an opening, a line for each edit, and a closing."""

    opening: str
    edited: str
    closing: str


_C_FORMS = {
    Role.CONDITION: _Form(
        "(gw_step({unit}),", "gw_number == {number} ? !!({text}) :", "!!({original}))"
    ),
    Role.VALUE: _Form("(gw_step({unit}),", "gw_number == {number} ? ({text}) :", "({original}))"),
    Role.STATEMENT: _Form(
        "if (gw_step({unit}) < 0) {{}}",
        "else if (gw_number == {number}) {{ {text}; }}",
        "else {original}",
    ),
}
# Pascal has no conditional expression. Its only values here are the bounds of loops.
_PASCAL_FORMS = {
    Role.CONDITION: _Form(
        "((gw_step({unit}) < 0)",
        "or ((gw_number = {number}) and ({text}))",
        "or (((gw_number < {low}) or (gw_number > {high})) and ({original})))",
    ),
    Role.VALUE: _Form(
        "(ord(gw_step({unit}) < 0)",
        "+ ord(gw_number = {number}) * (({text}) - ({original}))",
        "+ ({original}))",
    ),
    Role.STATEMENT: _Form(
        "case gw_step({unit}) of", "{number}: begin {text} end;", "else {original} end"
    ),
}


class Schema:
    """The edits that share a build. Edits are numbered from 1, unit by unit."""

    def __init__(self, code: Code, edits: dict[Unit, list[Edit]]) -> None:
        self._code = code
        self._units = sorted(edits, key=lambda unit: unit.first)
        pairs = [(unit, edit) for unit in self._units for edit in edits[unit]]
        self.numbers = {edit: number for number, (_, edit) in enumerate(pairs, 1)}
        self._edits = edits
        spans = (code.span(unit.first, unit.past) for unit in self._units)
        ends = ([code.source.count("\n", 0, at) + 1 for at in span] for span in spans)
        self._unit_lines = [range(first, last + 1) for first, last in ends]
        self._on_line: dict[int, list[Edit]] = {}

    def source(self) -> str:
        code = self._code
        done = self._prelude_offset()
        text = code.source[:done] + (_PASCAL_PRELUDE if code.is_pascal else _C_PRELUDE)
        self._on_line = {}
        for number, unit in enumerate(self._units):
            start, end = code.span(unit.first, unit.past)
            if edits := [edit for edit in self._edits[unit] if edit in self.numbers]:
                text += code.source[done:start] + "\n"
                first_line, lines = text.count("\n") + 1, self._lines(number, edits)
                # A fault in the opening or the closing cannot be pinned on one edit.
                owners = [edits, *([edit] for edit in edits), edits]
                self._on_line |= enumerate(owners, first_line)
                text, done = text + "".join(f"{line}\n" for line in lines), end
        return text + code.source[done:]

    def _lines(self, number: int, edits: list[Edit]) -> list[str]:
        code, unit = self._code, self._units[number]
        start, end = code.span(unit.first, unit.past)
        form = (_PASCAL_FORMS if code.is_pascal else _C_FORMS)[unit.role]
        original = self._on_one_line(code.source[start:end])
        lines = [form.opening.format(unit=number)]
        for edit in edits:
            text = code.source[start : edit.start] + edit.text + code.source[edit.end : end]
            values = {"number": self.numbers[edit], "text": self._on_one_line(text)}
            lines.append(form.edited.format(original=original, **values))
        low, high = self.numbers[edits[0]], self.numbers[edits[-1]]
        return [*lines, form.closing.format(original=original, low=low, high=high)]

    def lines_of(self, numbers: Iterable[int]) -> set[int]:
        """Return the source's lines on which these units stand."""
        return {line for one in numbers for lines in self._unit_lines[one:][:1] for line in lines}

    def _on_one_line(self, text: str) -> str:
        if "\n" not in text:
            return text
        part = Code(text, self._code.suffix)
        return " ".join(part.text(at, at + 1) for at in range(len(part))).replace("\n", " ")

    def _prelude_offset(self) -> int:
        """Return the place after the opening includes, or after Pascal's `program` and `uses`."""
        code, at = self._code, 0
        if not code.is_pascal:
            return next(
                (one.start for one in tokens(code.source, code.suffix) if not included(one)), 0
            )
        while code[at] in ("program", "uses"):
            at = code.find(at, ";") + 1
        return code.tokens[min(at, len(code) - 1)].start

    def drop_blamed(self, error: CompileError) -> bool:
        """Drop the edits on the lines that a compiler refused. Return False if there are none."""
        blamed, is_error = set[Edit](), False
        for one in error.diagnostics:  # of an error in a macro, only a note names the use
            is_error = one.severity == "error" or (is_error and one.severity == "note")
            if one.severity == "error" or (is_error and "macro" in one.text):
                blamed.update(self._on_line.get(one.line or 0, []))
        for edit in blamed:
            del self.numbers[edit]
        return bool(blamed)
