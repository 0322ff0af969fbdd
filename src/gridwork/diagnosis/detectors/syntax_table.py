"""The usual compile errors of each language."""

from typing import NamedTuple


class Row(NamedTuple):
    """An error, known by the compiler's words and, where those are vague, by its line too.

    The named groups of both patterns are the sentence's values.
    """

    sentence: str
    message: str
    code: str = ""
    right: str = ""  # what to write instead of the group `wrong`
    rest: str = ""  # a pattern for the code after the line


_VAGUE = "invalid syntax|expected ':'"
_PYTHON = [
    Row("instead", _VAGUE, r"^\s*(?P<wrong>else +if)\b", "elif"),
    Row("instead", _VAGUE, r"^\s*(?P<wrong>else) +\w.*:", "elif"),
    Row("instead", _VAGUE, "(?P<wrong>&&)", "and"),
    Row("instead", _VAGUE, r"(?P<wrong>\|\|)", "or"),
    Row("instead", _VAGUE, "(?P<wrong><>)", "!="),
    Row("instead", _VAGUE, r"^\s*(?:if|elif|else|for|while|def)\b[^:]*(?P<wrong>;)\s*$", ":"),
    Row("instead", _VAGUE, r"[]\w](?P<wrong>\+\+)\s*$", "+= 1"),
    Row("instead", _VAGUE, r"[]\w](?P<wrong>--)\s*$", "-= 1"),
    Row("instead", _VAGUE, "(?P<wrong>=>)", ">="),
    Row("instead", _VAGUE, "(?P<wrong>=<)", "<="),
    Row("small-letters", _VAGUE, r"^\s*(?P<word>If|Elif|Else|For|While|Def|Return|Import)\b"),
    Row("lone-else-in-python", "invalid syntax", r"^\s*else *:\s*$"),
    Row("outside-function", "'return' outside function"),
    Row("outside-loop", "'(?P<word>break|continue)' (?:outside|not properly in) loop"),
    Row("missing-colon", "expected ':'", r"[^:\s]\s*$"),
    Row("unclosed", r"'(?P<sign>.)' was never closed"),
    Row("unopened", r"(?:unmatched|closing parenthesis) '(?P<sign>.)'"),
    Row("open-string", "unterminated .*string|while scanning .*string"),
    Row("needs-indent", "expected an indented block"),
    Row("needless-indent", "unexpected indent"),
    Row("odd-indent", "unindent does not match"),
    Row("mixed-indent", "TabError"),
    Row("assignment", "Maybe you meant '=='", r"^\s*(if|elif|while)\b.*[^=!<>:]=[^=]"),
    Row("python-2", "Missing parentheses in call to 'print'"),
]
_OPERANDS = "no match for 'operator|invalid operands"
_ASSIGNS_IN_CONDITION = r"\b(?:if|while) *\((?:[^()]|\([^()]*\))*?(?<![=!<>])=(?!=)"
_C = [
    Row("instead", _OPERANDS, r"\bcin *(?P<wrong><<)", ">>"),
    Row("instead", _OPERANDS, r"\bcout *(?P<wrong>>>)", "<<"),
    Row("expected-sign", r"expected '(?P<sign>[])}])'"),
    Row("lone-else-in-c", "'else' without a previous 'if'"),
    Row("lone-else-in-c", "expected expression", r"^[\s}]*else\b"),
    Row("bare-condition", r"expected '\('", r"\b(if|while) +[^( ]"),
    Row("for-parts", "expected .*';'", r"\bfor *\([^;:]*(;[^;]*)?\)\s*{?\s*$"),
    Row("open-string", "missing terminating"),
    Row("assignment", "left operand of assignment|is not assignable", _ASSIGNS_IN_CONDITION),
    Row("needs-std", r"did you mean 'std::(?P<name>\w+)'"),
    Row("undeclared-in-c", r"'(?P<name>\w+)' (?:was not declared|undeclared)"),
    Row("undeclared-in-c", r"undeclared identifier '(?P<name>\w+)'"),
    Row("no-less", r"'operator<' \(operand types are '(?:const )?(?P<name>\w+)' and"),
    Row("no-less", r"invalid operands .*'(?:const )?(?P<name>\w+)' and", r"\w*(sort|_element) *\("),
]
_BARE_COMPARISON = r"(?i)(?<!:)[<>=][^();]*\b(and|or)\b|\b(and|or)\b[^();:]*[<>=]"
_PASCAL = [
    Row("before-else", '";" expected but "ELSE" found'),
    Row("unended", r'";" expected but "\." found'),
    Row("program-ends", r'"\." expected but ";" found', rest=r"\w"),
    Row("instead", r'"\." expected but ";" found', r"(?i)(?P<wrong>end;)", "end."),
    Row("instead", r"illegal character .* \(\$21\)", "(?P<wrong>!=)", "<>"),
    Row("instead", '"(?:THEN|DO)" expected but "(?P<wrong>:=)"', "", "="),
    Row("instead", "Illegal expression", "(?P<wrong>==)", "="),
    Row(
        "real-quotient",
        'got "(Double|Extended|Single|Real)" expected "(?!Bool|Char|\\w*String)',
        "/",
    ),
    Row("bare-comparison", 'not overloaded|Incompatible types: got "Boolean"', _BARE_COMPARISON),
    Row("double-quotes", r"illegal character .* \(\$22\)"),
    Row("expected-word", '"(?P<word>THEN|DO|OF|UNTIL)" expected'),
    Row("expected-sign", r'"(?P<sign>[])])" expected'),
    Row("open-string", "String exceeds line"),
    Row("undeclared", r'Identifier not found "(?P<name>\w+)"'),
    Row("pascal-assignment", "Illegal expression", r"^\s*\w+(\[[^=]*\])?\s*=[^:]*$"),
]
TABLES = {".py": _PYTHON, ".c": _C, ".cpp": _C, ".pas": _PASCAL}
PYTHON_2_NAMES = {"raw_input": "input", "xrange": "range", "unichr": "chr"}
