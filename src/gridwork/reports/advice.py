"""What to write in the program's own language. It follows the sentence of a fact."""

from enum import Enum

from gridwork.core.messages import N_, Message
from gridwork.diagnosis.findings import Fact

_EXAMPLE = N_("For example: {code}")
_DEBUGGING = N_("To keep a print for debugging, send it to standard error: {code}")
_STANDARD_ERROR = {
    ".py": "import sys; print(x, file=sys.stderr)",
    ".cpp": "cerr << x;",
    ".c": 'fprintf(stderr, "%d", x);',
    ".pas": "writeln(stderr, x);",
    ".java": "System.err.println(x);",
    ".kt": "System.err.println(x)",
    ".cs": "Console.Error.WriteLine(x);",
    ".rs": 'eprintln!("{}", x);',
    ".go": "fmt.Fprintln(os.Stderr, x)",
    ".js": "console.error(x)",
}
_WIDE = {
    **dict.fromkeys([".c", ".cpp"], "long long"),
    **dict.fromkeys([".pas", ".go"], "int64"),
    **dict.fromkeys([".java", ".cs"], "long"),
    ".kt": "Long",
    ".rs": "i64",
}
_DIGITS = {
    ".py": 'print(f"{x:.10f}")',
    ".cpp": "cout << fixed << setprecision(10) << x;",
    ".c": 'printf("%.10f", x);',
    ".pas": "writeln(x:0:10);",
}
_ADVICE: dict[str | Enum, tuple[str, dict[str, str]]] = {
    "wider-type": (_EXAMPLE, _WIDE),
    "signs": (_EXAMPLE, {".py": "print(*row)"}),
    "few-digits": (_EXAMPLE, _DIGITS),
    **dict.fromkeys(
        ["extra-text", "extra-before", "extra-after", "extra-lines"], (_DEBUGGING, _STANDARD_ERROR)
    ),
}


def advice(fact: Fact, suffix: str) -> list[Message]:
    template, codes = _ADVICE.get(fact.name, ("", {}))
    values = {"code": codes.get(suffix)}
    return [Message(template, **values)] if suffix in codes else []
