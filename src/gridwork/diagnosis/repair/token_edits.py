"""The small edits of a C, C++ or Pascal program, made on its tokens."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from gridwork.diagnosis.repair.additions import Additions
from gridwork.diagnosis.repair.edits import (
    COMPARISONS,
    LARGE_NUMBER,
    Edit,
    Slip,
    applied,
    are_partners,
    partner_pairs,
)
from gridwork.diagnosis.repair.lexing import Code
from gridwork.diagnosis.repair.units import Role, Unit, is_variable

# The words of a group may stand for one another.
_SHARED_GROUPS = {
    Slip.SIGN: ["+ -", "+= -="],
    Slip.OPERATION: ["min max"],
    Slip.CONSTANT: ["true false"],
    Slip.FLOW: ["break continue"],
}
_C_GROUPS = {
    Slip.COMPARISON: ["< <= > >= == !="],
    Slip.SIGN: ["++ --"],
    Slip.OPERATION: ["/ %", "min_element max_element", "lower_bound upper_bound"],
    Slip.OVERWRITTEN: ["= += -= &= |="],
    Slip.CONDITION: ["&& ||"],
    Slip.PARTNER: ["first second", "front back"],
}
_PASCAL_GROUPS = {
    Slip.COMPARISON: ["< <= > >= = <>"],
    Slip.SIGN: ["inc dec"],
    Slip.OPERATION: ["div mod", "read readln", "write writeln"],
    Slip.CONDITION: ["and or"],
    Slip.FLOW: ["exit halt break"],
}
_JOINTS = "&&", "||", "and", "or"
_ASSIGNMENTS = "=", ":=", "+=", "-=", "*=", "/=", "%="
_SEPARATORS = *COMPARISONS, *_JOINTS, *_ASSIGNMENTS, "==", "!=", "<>", ",", "?", ":", "<<", "return"
_TIGHT = "*", "/", "%", "-", "div", "mod", "!"
_OUTPUT = "cout", "std::cout", "puts", "printf", "write", "writeln"
_LONGEST_CHAIN = 20  # of indices, members and calls
_SMALL_CONSTANT = r"(?m)(?:\bconst(?:expr)? +int|# *define) +(\w+)(?: *=)? *(\d);? *$"
_INFINITY = "1000000000000000000"


class TokenEditor:
    def __init__(self, code: Code) -> None:
        self.code = code
        self._others: dict[str, list[tuple[str, Slip]]] = defaultdict(list)
        for groups in _SHARED_GROUPS, _PASCAL_GROUPS if code.is_pascal else _C_GROUPS:
            for slip, texts in groups.items():
                for words in map(str.split, texts):
                    for word in words:
                        self._others[word] += [(other, slip) for other in words]
        # A name's shape is how it is indexed. Only a name of the same shape can stand for it.
        self._shapes: dict[str, str] = defaultdict(str)
        for at in range(len(code)):
            marks = "".join(code[one][0] for one in code.outer(at + 1, self._end_of_value(at)))
            shape = re.sub(r"\..*", ".", marks)
            self._shapes[code[at]] = max(self._shapes[code[at]], shape, key=len)
        self._members = sorted({code[at + 1] for at in range(len(code)) if code[at] == "."})
        self._additions = Additions(code, self._shapes)

    def edits(self, unit: Unit) -> Iterator[Edit]:
        code, (first, past, role, _) = self.code, unit
        for at in range(first, past):
            yield from self._of_token(at, role)
            if is_variable(code, at):
                yield from self._of_variable(at, unit)
        groups = [(at + 1, code.closers[at]) for at in range(first, past) if at in code.closers]
        for group in (first, past), *groups:
            yield from self._of_group(*group) if group[0] < group[1] else ()
        if role == Role.STATEMENT:
            yield self._replaced(first, past, "", Slip.NEEDLESS)
            yield from self._additions.edits(unit)
        if role == Role.STATEMENT and code[first] in _OUTPUT:
            ending = "begin {}; halt end" if code.is_pascal else "{{ {}; exit(0); }}"
            yield self._replaced(first, past, ending.format(code.text(first, past)), Slip.FLOW)

    def _replaced(self, first: int, past: int, text: str, slip: Slip) -> Edit:
        return Edit(*self.code.span(first, past), text, slip)

    def _end_of_value(self, at: int) -> int:
        """Return the index after a name and the indices, members and calls that follow it."""
        code, at = self.code, at + 1
        for _ in range(_LONGEST_CHAIN):
            if not ((code[at] in ("[", "(") and at in code.closers) or code[at] in (".", "->")):
                break
            at = code.closers.get(at, at + 1) + 1
        return min(at, len(code))

    def _of_token(self, at: int, role: Role) -> Iterator[Edit]:
        code, word = self.code, self.code[at]
        others = [*self._others.get(word, []), *number_variants(word)]
        if word in ("!", "not", "abs"):
            others.append(("", Slip.SIGN if word == "abs" else Slip.CONDITION))
        if not code.is_pascal and word in ("=", "=="):  # one is easily typed for the other
            others.append(("==" if role == Role.CONDITION else "=", Slip.COMPARISON))
        if word[0] == '"':
            others.append((word.replace("%d", "%lld"), Slip.NARROW))
        if word == "0" and code[at - 1] == "," and not code.is_pascal:  # as in accumulate
            others.append(("0LL", Slip.NARROW))
        if code[at - 1] == ".":
            others += [(one, Slip.PARTNER) for one in self._members if are_partners(one, word)]
        yield from (self._replaced(at, at + 1, *other) for other in others)
        if word in ("+", "-") and code[at + 1] == "1" and at:
            yield Edit(code.tokens[at - 1].end, code.tokens[at + 1].end, "", Slip.OFF_BY_ONE)

    def _of_variable(self, at: int, unit: Unit) -> Iterator[Edit]:
        code, past = self.code, min(self._end_of_value(at), unit.past)
        for name in sorted(unit.names):
            if self._shapes[name] == self._shapes[code[at]]:
                is_partner = are_partners(name, code[at])
                yield self._replaced(at, at + 1, name, Slip.PARTNER if is_partner else Slip.NAME)
        yield from self._swaps(at, past)
        is_assigned = code[past] in _ASSIGNMENTS and (code[past] != "=" or not code.is_pascal)
        is_changed = {code[at - 1], code[past]} & {"++", "--", ">>", "&"}
        is_read = code[unit.first] in ("read", "readln") or code[at - 2] in ("inc", "dec")
        is_whole = past == at + 1 and self._shapes[code[at]]
        if not (is_assigned or is_changed or is_read or is_whole or at == unit.first < past - 1):
            text, is_tight = code.text(at, past), {code[at - 1], code[past]} & {*_TIGHT}
            # In `k - 1` the number is edited instead, which reads better than `(k + 1) - 1`.
            has_offset = code[past] in ("+", "-") and code[past + 1].isdigit()
            is_plain = has_offset and code[at - 1] not in _TIGHT and code[past + 2] not in _TIGHT
            for sign in "" if is_plain else "+-":
                moved = f"({text} {sign} 1)" if is_tight else f"{text} {sign} 1"
                yield self._replaced(at, past, moved, Slip.OFF_BY_ONE)
            if code[at - 1] in ("{", "(", ",") and not is_tight:
                yield self._replaced(at, past, f"-{text}", Slip.SIGN)

    def _swaps(self, first: int, past: int) -> Iterator[Edit]:
        code = self.code
        for a, b in partner_pairs(code[at] for at in range(first, past) if code[at].isidentifier()):
            if self._shapes[a] == self._shapes[b]:
                places = (at for at in range(first, past) if code[at] in (a, b))
                changes = [(at, at + 1, b if code[at] == a else a) for at in places]
                yield self._combined(changes, Slip.PARTNER)

    def _combined(self, changes: list[tuple[int, int, str]], slip: Slip) -> Edit:
        """Return one edit that makes several changes, which are given in order."""
        start, end = self.code.span(changes[0][0], changes[-1][1])
        edits = [self._replaced(*change, slip) for change in changes]
        return Edit(start, end, applied(self.code.source[:end], edits)[start:], slip)

    def _of_group(self, first: int, past: int) -> Iterator[Edit]:
        """Yield the edits of a whole unit, or of all that stands between two brackets."""
        code = self.code
        yield from self._swaps(first, past)
        for (a, b), (c, d) in pairwise(code.split(first, past, *_JOINTS)):
            if a < b and c < d:
                yield self._replaced(a, d, code.text(a, b), Slip.CONDITION)
                yield self._replaced(a, d, code.text(c, d), Slip.CONDITION)
        operands = [(a, b) for a, b in code.split(first, past, *_SEPARATORS) if a < b]
        for start, end in operands:
            if len(terms := code.split(start, end, "-")) == 2 and all(a < b for a, b in terms):
                yield self._exchanged(terms[0], terms[1], Slip.SIGN)
        absolute = [(a, b, f"abs({code.text(a, b)})") for a, b in operands]
        for a, b, text in absolute:
            if any(code[at] == "-" for at in range(a + 1, b)):
                yield self._replaced(a, b, text, Slip.SIGN)
        for left, right in pairwise(absolute):
            between = code[left[1]]
            if between in ("==", "!=", "<>") or (between == "=" and code.is_pascal):
                yield self._combined([left, right], Slip.SIGN)
            if between == "," and code[first - 1] != "[":
                yield self._exchanged(left[:2], right[:2], Slip.ORDER)

    def _exchanged(self, left: tuple[int, int], right: tuple[int, int], slip: Slip) -> Edit:
        text = self.code.text
        return self._combined([(*left, text(*right)), (*right, text(*left))], slip)


def number_variants(word: str) -> list[tuple[str, Slip]]:
    if re.fullmatch(r"\d+e\d+|INT_MAX|0x3f3f3f3f|maxint|maxlongint", word):
        return [(_INFINITY, Slip.CONSTANT)]
    if not re.fullmatch("[0-9]{1,18}", word):
        return []
    near = [(f"({value})" if value < 0 else str(value)) for value in (int(word) + 1, int(word) - 1)]
    far = (_INFINITY, Slip.CONSTANT) if int(word) >= LARGE_NUMBER else (f"(-{word})", Slip.SIGN)
    return [*((one, Slip.OFF_BY_ONE) for one in near), far]


def structure_edits(code: Code) -> Iterator[Edit]:
    """Yield the few edits that need a build each: of blocks, and of named constants."""
    source, is_constant = code.source, False
    for at, (word, start, end) in enumerate(code.tokens):
        is_header = word in ("if", "for", "while") and code[at - 1] != "}"
        header_end = code.closers.get(at + 1, at) if is_header and not code.is_pascal else at
        if (header_end > at or word in ("then", "do")) and code[header_end + 1] == ";":
            yield Edit(*code.span(header_end + 1, header_end + 2), "", Slip.BLOCK)
        is_constant = word == "const" or (is_constant and word not in ("var", "type", "begin"))
        if is_constant and code.is_pascal and ".." not in (code[at - 1], code[at + 1]):
            others = [("", Slip.SIGN)] if word == "-" else number_variants(word)
            yield from (Edit(start, end, *other) for other in others)
    for match in () if code.is_pascal else re.finditer(_SMALL_CONSTANT, source):
        if re.search(rf"[\[,] *{match[1]} *[]>]|# *define +{match[1]}\b", source):  # no unit has it
            yield from (Edit(*match.span(2), *one) for one in number_variants(match[2])[:2])
    # Several statements are indented under a header that governs only the first of them.
    header = r"(?:then|do|else)" if code.is_pascal else r"(?:\)|else)"
    unbraced = rf"(?im)^([ \t]*)\S.*{header}() *\n(?:\1[ \t]+(?!begin\b)[^\s{{].*\n){{2,}}(?<=;\n)"
    opening, closing = (" begin", "end;") if code.is_pascal else (" {", "}")
    for match in re.finditer(unbraced, source):
        body = source[match.start(2) : match.end()]
        if body.count(";\n") > 1:
            yield Edit(
                match.start(2), match.end(), f"{opening}{body}{match[1]}{closing}\n", Slip.BLOCK
            )
