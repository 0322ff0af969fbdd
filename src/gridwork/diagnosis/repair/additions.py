"""Edits of a C, C++ or Pascal program that add what a statement has left out."""

from collections.abc import Iterator, Mapping

from gridwork.diagnosis.repair.edits import Edit, Slip, are_partners, carried_pairs
from gridwork.diagnosis.repair.lexing import Code
from gridwork.diagnosis.repair.units import Unit

_JUMPS = "return", "break", "continue", "exit", "halt"


class Additions:
    def __init__(self, code: Code, shapes: Mapping[str, str]) -> None:
        """`shapes` says how each name is indexed."""
        self._code, self._shapes = code, shapes
        self._assign = ":=" if code.is_pascal else "="
        self._resets: dict[str, str] = {}  # for each counter or list, the statement that empties it
        for at, (name, _, _) in enumerate(code.tokens):
            is_raised = code[at + 1] in ("++", "+=") or code[at - 1] == "++"
            is_raised |= code[at - 2] == "inc"
            is_raised |= (code[at - 2], code[at - 1], code[at + 1]) == (name, self._assign, "+")
            if is_raised and not shapes[name]:
                self._resets[name] = f"{name} {self._assign} 0"
            elif code[at + 1] == "." and code[at + 2] in ("push_back", "emplace_back", "insert"):
                self._resets[name] = f"{name}.clear()"

    def edits(self, unit: Unit) -> Iterator[Edit]:
        code, (first, past, _, names) = self._code, unit
        text, (start, end) = code.text(first, past), code.span(first, past)
        if code[first] in _JUMPS:
            return
        additions = [[text, self._resets[name]] for name in sorted(names & self._resets.keys())]
        for pairs in carried_pairs(name for name in names if not self._shapes[name]):
            additions.append([text, *(f"{kept} {self._assign} {now}" for kept, now in pairs)])
        sign = code.find(first, self._assign)
        if first < sign < past - 1:
            target, name = code.text(first, sign), code[first]
            for other in sorted(names):  # the old value may have to be kept, as a second minimum
                if are_partners(other, name) and self._shapes[other] == self._shapes[name]:
                    partner = other + target[len(name) :]
                    additions.append([f"{partner} {self._assign} {target}", text])
            for joint in ("and", "or", "+") if code.is_pascal else ():  # Pascal has no &=
                kept = f"{target} := {target} {joint} ({code.text(sign + 1, past)})"
                yield Edit(start, end, kept, Slip.OVERWRITTEN)
        for statements in additions:
            both = f"begin {'; '.join(statements)} end" if code.is_pascal else ", ".join(statements)
            yield Edit(start, end, both, Slip.MISSING)
