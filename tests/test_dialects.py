"""Sources as pupils write them must build, or else get a sentence that says what to change."""

import sys

import pytest
from helpers import crash_of, gridwork, judge, once, require, solution
from programs import DEEP
from test_languages import tool, written

from gridwork import problems
from gridwork.diagnosis.evidence import Cost
from gridwork.judging.protocol import CompileError, Limits
from gridwork.running.building import Settings
from gridwork.running.programs import Source

pytestmark = pytest.mark.toolchain
QUEEN = problems.load("queen")
CPP = "#include <iostream>\n#include <cmath>\n#include <vector>\nusing namespace std;\n"


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("cpp", CPP + "int main() { char s[9]; auto f = [] {}; cin >> s + 1; cout << 7; }"),
        ("c++", CPP + "int size = 3, data = 4; int main() { auto a = size + data; cout << a; }"),
        ("C", CPP + "int next = 7; int main() { cout << next; }"),
        ("C", '#include <stdio.h>\nint main() { int class = 7; printf("%d", class); }'),
        ("pyw", "print(7)"),
        ("dpr", "{$R *.res}\nuses System.SysUtils, System.Math;\nbegin write(IntToStr(7)) end."),
        ("pp", "uses Crt;\nbegin ClrScr; TextColor(Red); write('':79, 7); ReadKey end."),
        ("lpr", "function f(a: byte): byte; begin f := a; f := f + 1 end;\nbegin write(f(6)) end."),
        ("pas", "var i: integer;\nbegin for i := 1 to 7 do i := 7; write(7) end."),
        ("pas", "begin write(max(3, 7)) end."),
        ("cs", "List<int> a = [3, 4];\nConsole.WriteLine(a.Sum());"),
    ],
)
def test_a_source_that_its_own_tool_accepts_is_built(suffix, text, tmp_path):
    assert once(Source(written(tmp_path, suffix, text))).verdict == "AC"


def test_the_older_csharp_compiler_still_works_and_asks_for_the_newer(tmp_path):
    settings = Settings(require("mcs"))
    assert once(Source(written(tmp_path, "cs", DEEP["cs"]), settings=settings)).verdict == "AC"
    source = Source(written(tmp_path, "cs", "Console.WriteLine(7);"), settings=settings)
    (found,) = judge(QUEEN, source).findings
    assert ".NET SDK" in found.text


def test_dotnet_gets_a_large_stack_in_a_thread_where_the_system_gives_none(tmp_path, monkeypatch):
    source = Source(written(tmp_path, "cs", DEEP["cs"]))
    monkeypatch.setattr(sys, "platform", "darwin")
    with source.prepared(limits := Limits(30, 256)) as program:
        program.stack_megabytes = 1
        assert program.run(b"", limits).output == b"7\n"


def test_the_error_that_is_shown_is_the_pupils_own(tmp_path):
    text = CPP + "int size;\nint main() {\nauto a = size;\nreturn a }"
    with pytest.raises(CompileError) as error:
        once(Source(written(tmp_path, "cpp", text)))
    assert error.value.args[0].count("error:") == 1 and ":8:" in error.value.args[0]


def test_a_plain_mistake_is_not_tried_in_every_standard(tmp_path):
    logging = tool(tmp_path, "gcc", f'echo "$*" >>{tmp_path}/log\nexec {require("g++")} "$@"')
    with pytest.raises(CompileError):
        once(Source(written(tmp_path, "cpp", "int main() { a; }"), settings=Settings(logging)))
    assert (tmp_path / "log").read_text().count("-std=") == 2


def test_a_library_that_fails_under_one_standard_is_passed_over(tmp_path):
    """MinGW 8.1 knows no C++20, and its bits/fs_path.h has errors under C++17."""
    (tmp_path / "fs_path.h").write_text("#if __cplusplus >= 201703\nint a = b;\n#endif\n")
    refuse = 'case "$*" in *++2[03]*) echo "unrecognized option $*" >&2; exit 1;; esac'
    old = tool(
        tmp_path, "old", f'{refuse}\nexec {require("g++")} -include {tmp_path}/fs_path.h "$@"'
    )
    source = Source(
        written(tmp_path, "cpp", CPP + "int main() { cout << 7; }"), settings=Settings(old)
    )
    assert once(source).verdict == "AC"
    source.path.write_text("int main() { mine; }")
    with pytest.raises(CompileError) as error:
        once(source)
    assert "mine" in error.value.args[0] and "fs_path" not in error.value.args[0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('#include "stdafx.h"', "remove it"),
        ('#include "pch.h"', "remove it"),
        ("void main() {}", "int main"),
        ("int main() { char s[9]; gets(s); }", "fgets"),
        ("int main() { char s[9]; [](auto a) {}(gets(s)); }", "fgets"),
        ("int main() { int a[2]; accumulate(a, a + 2, 0); }", "#include <numeric>"),
        ("int x1, y1;", "my_y1"),
        ("double y0[5][5];", "my_y0"),
    ],
)
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_a_habit_gets_what_to_write_instead(compiler, line, words, tmp_path):
    source = Source(written(tmp_path, "cpp", CPP + line), settings=Settings(require(compiler)))
    (found,) = judge(QUEEN, source, ceiling=Cost.NOTHING).findings
    assert (found.kind, found.line) == ("not-portable", 5) and words in found.text


@pytest.mark.parametrize(
    ("suffix", "text", "megabytes"),
    [
        ("cpp", "\nint a[90000][90000];\nint main(int n, char**) { return a[n][n]; }", "30,899"),
        (
            "cpp",
            "const int N = 1e5 + 5;\nlong long n, a[N][N], b;\n"
            "int main(int i, char**) { return a[i][i]++ * ++b * ++n; }",
            "76,301",
        ),
        (
            "c",
            "#define N 300 * 300\nint main(int n) { volatile int a[N][N]; a[n][n] = 1; }",
            "30,899",
        ),
        (
            "pas",
            "const n = 90000;\nvar a: array[1..n, 1..n] of longint;\nbegin a[1, 1] := 1 end.",
            "30,899",
        ),
    ],
)
def test_an_array_too_large_to_load_is_named(suffix, text, megabytes, tmp_path):
    (found,) = judge(QUEEN, Source(written(tmp_path, suffix, text))).findings
    assert (found.kind, found.line) == ("large-array", 2)
    assert "array a," in found.text and f"{megabytes} MB" in found.text and "256 MB" in found.text


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_reading_into_a_pointer_is_explained_where_only_a_new_standard_is_used(compiler, tmp_path):
    path = written(tmp_path, "cpp", CPP + "int main() { char s[9]; cin >> s + 1; }")
    (found,) = judge(
        QUEEN, Source(path, settings=Settings(require(compiler), ("-std=c++20",)))
    ).findings
    assert found.line == 5 and "scanf" in found.text


def test_the_habits_behind_a_missing_header_are_listed_at_once(tmp_path):
    path = written(tmp_path, "cpp", '#include "pch.h"\n#include <conio.h>\nvoid main() {}')
    assert sorted(one.line for one in judge(QUEEN, Source(path)).findings) == [1, 2, 3]


def test_a_large_array_is_not_blamed_for_another_crash(tmp_path):
    text = "int a[9000][9000];\nint main(int n, char**) { return 7 / (n - 1) + a[n][n]; }"
    findings = judge(QUEEN, Source(written(tmp_path, "cpp", text))).findings
    assert [found.kind for found in findings] == ["exception"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("int a[3]; return a[n + 2];", "Index 3 is out of bounds: the size is 3"),
        ("vector<int> a(2); return a[n + 2];", "Index 3 is out of bounds: the size is 2"),
        ("return 2147483647 + n;", "does not fit"),
    ],
)
def test_a_compiler_without_a_sanitizer_library_still_names_the_line(body, words, tmp_path):
    refuse = 'case "$*" in *=address*) echo "cannot find -lasan"; exit 1;; esac'
    mingw = tool(tmp_path, "mingw", f'{refuse}\nexec {require("g++")} "$@"')
    path = written(tmp_path, "cpp", f"{CPP}int main(int n, char**) {{\n{body}\n}}")
    source = Source(path, settings=Settings(mingw))
    found = crash_of(once(source.with_checks()), source.listing())
    assert found.line == 6 and words in found.text


def test_checks_that_hang_are_said_not_to_have_run(tmp_path):
    (tmp_path / "hang.h").write_text(
        "static int hang = [] { for (volatile int a;;) a = 1; return 0; }();"
    )
    script = f'case "$*" in *sanitize*) set -- "$@" -include {tmp_path}/hang.h;; esac'
    apple = tool(tmp_path, "apple", f'{script}\nexec {require("g++")} "$@"')
    words = solution("queen", "queen.cpp"), "--sanitize", "--compiler", apple
    assert "those checks were not made" in gridwork("judge", *words).stdout
