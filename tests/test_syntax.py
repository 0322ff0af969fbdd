"""Findings for programs that do not compile, from the real compilers' messages."""

import json

import pytest
from helpers import gridwork, judge, require

from gridwork import problems
from gridwork.running import confinement
from gridwork.running.programs import Source

CPP = "#include <cstdio>\nint main() {{\n  int n = 1;\n  {}\n  return 0;\n}}\n"
PASCAL = "var n: longint;\nbegin\n  n := 1;\n  {}\n  writeln(n);\nend.\n"
SORTING = """#include <algorithm>
struct Stop { int number; } stops[2];
int main() {
  std::sort(stops, stops + 2);
}
"""
IN_PYTHON = [
    ("if n > 1\n    pass", 2, "colon"),
    ("print((n)\nn = 2", 2, "never closed"),
    ("print(n))", 2, "no opening one"),
    ("print([n)]", 2, "no opening one"),
    ("print('a)", 2, "quotation mark"),
    ("if n:\nprint(n)", 3, "must be indented"),
    ("  print(n)", 2, "indented, but"),
    ("if n:\n    n = 1\n  n = 2", 4, "no line above"),
    ("if n:\n\tn = 1\n        n = 2", 4, "tabs"),
    ("if n = 1:\n    pass", 2, "write =="),
    ("if n > 1  # a remark\n    for i in n\n        pass", 2, "colon"),
    ("if n:\n    pass\nelse if n:\n    pass", 4, "elif instead of else if"),
    ("if n && n:\n    pass", 2, "and instead of &&"),
    ("if n <> 1:\n    pass", 2, "!= instead"),
    ("if n;\n    pass", 2, ": instead of ;"),
    ("n++", 2, "+= 1 instead of ++"),
    ("if n => 1:\n    pass", 2, ">= instead"),
    ("For i in n:\n    pass", 2, "For in small letters"),
    ("if n:\n    return", 3, "only inside a function"),
    ("if n:\n    break", 3, "only inside a loop"),
    ("if n:\n    pass\nn = 2\nelse:\n    pass", 5, "else has no if"),
    ("n = raw_input()", 2, "write input"),
    ("print n", 2, "Python 2"),
    ("```python\nprint(n)\n```", 2, "```"),
    ("print(“a”)", 2, "“"),
    ("print(n,\xa0n)", 2, "U+00A0"),
    ("n = n – 1", 2, "–"),
    ("cells = 1\nprint(сells)", 3, "not Latin: с"),
    ("сells = 1\nprint(cells)", 2, "not Latin: с"),
]
COMPILED = [
    ("a.cpp", CPP.format("n = 2"), 4, "semicolon"),
    ("a.cpp", CPP.format("int k = 2"), 4, "semicolon"),
    ("a.cpp", CPP.format("n = (2 + 1;"), 4, "expects )"),
    ("a.cpp", CPP.format("if (n) {"), 6, "expects }"),
    ("a.cpp", CPP.format("n++;") + "}\n", 7, "} in this line has no opening"),
    ("a.cpp", CPP.format('if (n)\n  n++;\n  }\n  puts("}");'), 6, "ends too early"),
    ("a.cpp", CPP.format('puts("a);'), 4, "quotation mark"),
    ("a.cpp", CPP.format("n = k;"), 4, "k is not declared"),
    ("a.cpp", CPP.format("if (n + 1 = 2) n++;"), 4, "write =="),
    ("a.cpp", CPP.format("puts(“a”);"), 4, "“"),
    ("a.cpp", CPP.format("int cells; сells = 1;"), 4, "not Latin: с"),
    ("a.cpp", "```cpp\nint main() {}\n```", 1, "```"),
    ("a.cpp", "int solve(int);\nint main() {\n  return solve(1);\n}\n", 1, "has no body"),
    ("a.cpp", CPP.format("n = 2\n  n = 3"), 4, "semicolon"),
    ("a.cpp", "struct A { int a; }\nint main() {}\n", 1, "semicolon"),
    ("a.cpp", CPP.format("for (int i = 0; i < n, i++)\n  n--;"), 4, "two semicolons"),
    ("a.cpp", CPP.format("if !n { n++; }"), 4, "round brackets"),
    ("a.cpp", "#include <iostream>\nint main() { int n; std::cin << n; }", 2, ">> instead"),
    ("a.cpp", "#include <iostream>\nint main() { cout << 1; }", 2, "std::cout"),
    ("a.cpp", CPP.format("if (n); n++;\n  else n--;"), 5, "else has no if"),
    ("a.cpp", "int mian() { return 0; }", None, "no function main"),
    ("a.pas", PASCAL.format("n := 2\n  n := 3"), 4, "semicolon"),
    ("a.pas", PASCAL.format("if n > 0 then begin"), 6, "no end"),
    ("a.pas", PASCAL.format('writeln("a");'), 4, "single quotation"),
    ("a.pas", PASCAL.format("if n > 0 n := 2;"), 4, "THEN"),
    ("a.pas", PASCAL.format("if n != 0 then n := 2;"), 4, "<> instead"),
    ("a.pas", PASCAL.format("if n == 0 then n := 2;"), 4, "= instead of =="),
    ("a.pas", PASCAL.format("if n := 0 then n := 2;"), 4, "= instead of :="),
    ("a.pas", "begin\nend;\n", 2, "end. instead"),
    ("a.pas", PASCAL.format("if n > 0 then\n  n := 2;\n  end;"), 6, "already ends the program"),
    ("a.pas", PASCAL.format("n := n / 2;"), 4, "write div"),
    ("a.pas", PASCAL.format("if n > 0 and n < 5 then n := 2;"), 4, "each comparison"),
    ("a.pas", PASCAL.format("if (n > 0) or n = 5 then n := 2;"), 4, "each comparison"),
    ("a.cpp", SORTING, 4, "operator<"),
    ("a.pas", PASCAL.format("n := 2"), 4, "semicolon"),
    ("a.pas", PASCAL.format("n := (2 + 1;"), 4, "expects )"),
    ("a.pas", PASCAL.format("writeln('a);"), 4, "quotation mark"),
    ("a.pas", PASCAL.format("n := k;"), 4, "k is not declared"),
    ("a.pas", PASCAL.format("n = 2;"), 4, "write :="),
    ("a.pas", PASCAL.format("if n > 0 then n := 1; else n := 2;"), 4, "else has no if"),
    ("a.pas", PASCAL.format("n :=\xa02;"), 4, "U+00A0"),
]


def assert_found(path, source, line, says, *words):
    path.write_text(source, "utf-8")
    result = gridwork("judge", "queen", path, "--samples", "--json", *words)
    found = json.loads(result.stdout)["findings"]
    assert [(one["kind"], one["line"]) for one in found] == [("syntax", line)], result.stdout
    assert says in found[0]["text"].partition("\n")[0]


@pytest.mark.parametrize(("code", "line", "says"), IN_PYTHON)
def test_in_python(code, line, says, tmp_path):
    assert_found(tmp_path / "a.py", f"n = 1  # «один» — one\n{code}\n", line, says)


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("name", "source", "line", "says"), COMPILED, ids=lambda one: str(one)[-9:]
)
def test_in_a_compiled_language(name, source, line, says, tmp_path):
    for compiler in ["fpc"] if name == "a.pas" else ["g++", "clang++"]:
        assert_found(tmp_path / name, source, line, says, "--compiler", require(compiler))


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "n = 1\nif n > 0\n        and n < 2:\n    pass\n"),
        ("a.cpp", '#include <iostream>\nint main() {\n std::cout << "a"\n 1 << std::endl;\n}'),
        ("a.cpp", CPP.format("if (n == 1) n + 1 = 2;")),
        ("a.cpp", "void f() {\n}\nstrng s;\nint main() {\n}\n}\n"),
    ],
)
def test_what_only_looks_like_a_usual_error_is_not_named(name, source, tmp_path):
    require("g++")
    (tmp_path / name).write_text(source)
    report = json.loads(gridwork("judge", "queen", tmp_path / name, "--json").stdout)
    assert (report["verdict"], report["findings"]) == ("CE", [])


def test_a_colon_is_found_where_copies_cannot_be_confined(tmp_path, monkeypatch):
    monkeypatch.setattr(confinement, "is_available", lambda: False)
    (tmp_path / "a.py").write_text("if input()\n    pass\n")
    (found,) = judge(problems.load("queen"), Source(tmp_path / "a.py")).findings
    assert "colon" in found.text
