"""From a source file to a running program, in each language."""

import re
import sys
from pathlib import Path

import pytest
from helpers import assert_refused, crash_of, gridwork, once, refused, require
from programs import DEEP, SWITCHED

from gridwork import InputError
from gridwork.judging.protocol import CompileError, Files
from gridwork.running import stacks
from gridwork.running.building import Settings
from gridwork.running.languages import KNOWN, language_of
from gridwork.running.programs import Source

slow = pytest.mark.toolchain


def in_each(programs):
    cases = [pytest.param(one, marks=[] if one in ("py", "cpp") else slow) for one in programs]
    return pytest.mark.parametrize("suffix", cases)


def written(folder, suffix, text, encoding="utf-8"):
    path = folder / f"моё решение $(1).{suffix}"
    require(language_of(path).tools[0])
    path.write_text(text, encoding)
    return path


def tool(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return str(folder / name)


@in_each(DEEP)
def test_a_deep_recursion_in_utf16_and_a_compile_error(suffix, tmp_path):
    source = written(tmp_path, suffix, DEEP[suffix], "utf-16")
    trial = once(Source(source))
    assert trial.verdict == "AC", trial
    source.write_text("this is ( no program", "utf-8-sig")
    with pytest.raises(CompileError, match=r"(?i)error|expected") as error:
        once(Source(source))
    assert source.name in error.value.args[0]
    assert list(tmp_path.iterdir()) == [source]


@in_each(SWITCHED)
def test_online_judge_is_defined_unless_there_are_files(suffix, tmp_path):
    path = written(tmp_path, suffix, SWITCHED[suffix])
    assert once(Source(path)).verdict == "AC"
    source = Source(path, Files("in", None))
    trial = once(source)
    assert trial.verdict == "RE" and not re.search(
        rb"main\.(pas|cs|kt|rs)\b", trial.run.usage.stderr
    )
    assert suffix == "cpp" or crash_of(trial, source.listing()).line == 2


@slow
def test_pascals_checked_build_names_a_bad_index(tmp_path):
    text = "var a: array[1..3] of integer; i: integer;\nbegin i := 4;\na[i] := 7 end."
    source = Source(written(tmp_path, "dpr", text))
    found = crash_of(once(source.with_checks()), source.listing())
    assert found.line == 3 and "out of range" in found.text


@pytest.mark.parametrize(
    ("line", "is_abc"),
    [
        ("var n := ReadInteger;", True),
        ("for var i := 1 to n do", True),
        ("a.Println;", True),
        ("read(n); (a[1], b) := (0, 0);", True),
        ("writeln('for var i'); // Println(a)", False),
        ("var a: integer; begin x := 1", False),
    ],
)
def test_pascal_abc_is_recognised(line, is_abc):
    found = refused("my a.pas", f"begin\n{line}")
    assert [one.line for one in found if "Install PascalABC" in one.text] == [2] * is_abc


@slow
def test_our_own_header_serves_libcxx(tmp_path):
    text = """#include <bits/stdc++.h>
int main() { std::map<int, std::vector<int>> a; printf("%d", std::gcd(_LIBCPP_VERSION * 0, 7)); }"""
    settings = Settings(require("clang++"), ("-stdlib=libc++",))
    assert once(Source(written(tmp_path, "cpp", text), settings=settings)).verdict == "AC"


@slow
def test_another_interpreter_and_flags(tmp_path):
    text = "import sys; sys.exit(sys.implementation.name + ' ' + str(sys.flags.optimize))"
    words = "--interpreter", require("pypy3"), "--flags", "-OO", "--samples"
    assert "pypy 2" in gridwork("judge", "queen", written(tmp_path, "py", text), *words).stdout


def test_the_newest_standard_that_the_compiler_knows(tmp_path):
    refuse = 'case "$*" in *++2[03]*) echo "unrecognized option $*" >&2; exit 1;; esac'
    old = tool(tmp_path, "old", f'{refuse}\nexec {require("g++")} "$@"')
    text = 'extern "C" int puts(const char*); int main() { puts(__cplusplus == 201703 ? N : ""); }'
    source = Source(written(tmp_path, "cpp", text), settings=Settings(old, ('-DN="7"',)))
    assert once(source).verdict == "AC"


def test_cpp_in_cp1251_is_the_same_program_as_in_utf8(tmp_path):
    text = '#include <cstdio>\nint main() { printf("%d", (int)sizeof "ёж!!"); } // ферзь'
    assert once(Source(written(tmp_path, "cpp", text, "cp1251"))).verdict == "AC"


def test_a_stub_is_a_missing_tool(tmp_path, monkeypatch):
    for name in "javac", "java", "python3":
        tool(tmp_path, name, "echo Unable to locate a runtime; exit 1")
    monkeypatch.setenv("PATH", str(tmp_path))
    advice = gridwork("doctor").stdout
    for name in "A.java", "a.rs":
        (tmp_path / name).touch()
        line = language_of(Path(name)).install_line
        assert_refused(gridwork("judge", "queen", tmp_path / name), "not installed", line)
        assert f"run: {line}\n" in advice
    (tmp_path / "a.py").write_text("print(7)")
    assert once(Source(tmp_path / "a.py")).verdict == "AC"
    with pytest.raises(InputError, match="no such program"):
        once(Source(tmp_path / "a.py", settings=Settings("python3")))


@slow
def test_the_doctor_finds_every_language():
    shown = gridwork("doctor").stdout
    for language in KNOWN:
        path = re.escape(require(language.tools[0]))
        assert re.search(
            rf"(?m)^{re.escape(language.name)} +\d\S* +{path}\n +it built and ran", shown
        )
    assert "NOT" not in shown


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-- fpc a.pas", "give just a.pas"),
        ("-- /usr/bin/g++-12 -O2 a.cpp -o a", "g++-12 only compiles"),
        ("-- go build a.go", "only compiles"),
        ("--flags -O2 -- true", "not for a command"),
        ('a.cpp --flags "', "quotation mark"),
    ],
)
def test_refusals(words, cause):
    assert_refused(gridwork("judge", "queen", *words.split()), cause)


def test_on_a_mac_the_stack_is_set_when_linking(tmp_path, monkeypatch):
    """The flags are checked on this system; no Mac has run them."""
    echo = tool(
        tmp_path, "echo", 'case "$1" in -dump*) echo 1;; *) echo : ; echo "$*"; exit 1; esac'
    )
    source = Source(written(tmp_path, "cpp", ""), settings=Settings(echo))
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(CompileError, match="-Wl,-stack_size -Wl,0x10000000"):
        once(source)
    assert stacks.node_flag(256) == "--stack-size=7200"
    assert language_of(source.path).install_line == "xcode-select --install"
    script = "import sys\nprint(7 if sys.argv == [__file__] and __name__ == '__main__' else 0)"
    assert once(Source(written(tmp_path, "py", script))).verdict == "AC"
    assert once(Source(written(tmp_path, "py", "raise SystemExit(3)"))).run.usage.code == 3
