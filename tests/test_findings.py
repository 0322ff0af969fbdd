"""Reasons and findings, on programs that start no process."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from fakes import HANG, LIMITS, Fake
from helpers import attempt, crash_of, examiner_of, judge, refused, solution, why_of

from gridwork import problems
from gridwork.core.contract import Problem
from gridwork.diagnosis.detectors.crashes import another_failure
from gridwork.formats.printing import format_answer
from gridwork.formats.reading import read_case
from gridwork.judging.crashes import read_crash
from gridwork.judging.examiner import Trial
from gridwork.judging.inprocess import InProcess
from gridwork.judging.protocol import Limits, Listing, Run, Usage
from gridwork.judging.tests import Test


@pytest.fixture
def no_known_mistakes(monkeypatch):
    monkeypatch.setattr(Problem, "solutions", lambda *_: [])


def judged(fake):
    return judge(fake.problem, fake)


def printing(name, write):
    """A program that knows the answer, and prints `write(answer)`."""
    solve = problems.load(name).solve
    return Fake(name, lambda case: Run(Usage(0, 0.01, 10), write(solve(case)).encode()))


def text_of(answer):
    return format_answer(answer).decode()


def on_grids(change):
    return lambda answer: answer if isinstance(answer, str) else text_of(change(answer))


@pytest.mark.parametrize(
    ("name", "write", "kind", "words"),
    [
        (
            "flood",
            lambda a: "Введите n и m: " + text_of(a),
            "extra-text",
            "“Введите n и m:”.* right",
        ),
        ("flood", lambda a: "Enter 5 numbers:\n" + text_of(a), "extra-text", "“Enter 5 numbers:”"),
        ("dance", lambda a: text_of(a) + "Press any key", "extra-text", "“Press any key”.* right"),
        ("dance", lambda a: "7 7\n" + text_of(a), "extra-text", "printed first"),
        ("dance", lambda a: text_of(a) + "0", "extra-text", "printed last"),
        ("queen", lambda a: "Ответ: " + text_of(a), "extra-text", "“Ответ:”"),
        ("flood", lambda a: str(a.tolist()), "format", r"without .*\[ \].* right"),
        ("dance", lambda a: str([list(row) for row in a]), "format", "only spaces.* right"),
        ("dance", lambda a: text_of(a).replace(" ", ","), "format", "without “,”"),
        ("dance", lambda a: re.sub(r"\d+", r"\g<0>.0", text_of(a)), "format", r"1\.0.* right"),
        ("flood", lambda a: " ".join(f"{v:e}" for v in a.flat), "format", r"e\+00.* right"),
        ("dance", lambda a: text_of(a).replace(" ", ""), "format", "digits are right, but spaces"),
        ("dance", lambda a: text_of(a).replace("\n", ""), "format", "line breaks are missing"),
        ("queen", lambda a: text_of(a).lower(), "spelling", "exactly “Wrong Board”"),
        ("queen", lambda a: text_of(a).replace("rd", "rd!"), "spelling", "“Wrong Board!”"),
        ("queen", lambda a: text_of(a).replace("a", "а"), "spelling", "not Latin: а"),
        ("queen", lambda a: text_of(a).replace(" ", "\xa0"), "format", r"U\+00A0"),
        ("dance", lambda a: text_of(a).replace("\n", "\u2028"), "format", r"U\+2028"),
        ("queen", on_grids(np.transpose), "transposed", "columns"),
        ("dance", on_grids(lambda a: a - 1), "shifted", "1 too small"),
        ("queen", on_grids(lambda a: a + (a > 0)), "shifted", "1 too large"),
    ],
)
def test_the_form_of_the_output(name, write, kind, words):
    report = judged(printing(name, write))
    assert [found.kind for found in report.findings] == [kind]
    assert re.search(words, report.findings[0].text) and report.why


def test_wrong_numbers_in_a_wrong_form_are_not_called_right():
    report = judged(printing("dance", lambda a: str(a[::-1].tolist())))
    assert "right" not in report.findings[0].text and "must come before" in report.why
    report = judged(printing("dance", lambda a: str((a if a.size < 5 else a[::-1]).tolist())))
    assert "right" not in report.findings[0].text and "more to fix" in report.findings[0].text


def test_a_program_that_is_nearly_always_wrong_gets_no_hint():
    assert not judged(Fake("flood", lambda case: case.grids[0])).findings


@pytest.mark.parametrize(
    ("name", "source", "text", "words"),
    [
        ("queen", "equal_numbers", "1 2 1/5 5", "because 5 at row 1, column 1 stands again"),
        ("queen", "same_colour", "2 4 1/1 0 0 0/0 0 0 2", "because move 1, from 1 at"),
        ("queen", "too_few_allowed", "1 2 1/0 1", "count of numbers is 1, but k = 1"),
        ("queen", "one_diagonal", "2 2 1/0 1/2 0", "refuses it.*route: .1,2., .2,1."),
        ("queen", "sorted_as_text", "1 2 1/2 10", r"\(1,1\) must get 1, .* prints 2 .* holds 2"),
        (
            "dance",
            "own_height_twice",
            "2 2/1 2/4 3",
            r"\(1,2\) must come before \(1,1\).* 2 and 1.*\[1, 2, 3\] and \[1, 2, 4\].* is 3,",
        ),
        (
            "flood",
            "smallest_label",
            "1 3 1 2 9/9 0 5/1 2 3",
            r"k = 6, and wrong with k = 7.*to \(1,3\).*largest label, 3.*lowers \(1,1\)",
        ),
        (
            "flood",
            "whole_pit_at_once",
            "1 3 1 2 4/5 0 4/3 2 1",
            r"k = 2, .*to \(1,3\), of depth 4: that is the deepest.*\(1,1\) instead, of depth 3",
        ),
        ("flood", "everything_reachable", "1 2 1 1 1/1 2/1 2", "first.*enters there.*cannot reach"),
        ("flood", "pockets_stay_dry", "1 3 1 1 5/1 0 1/1 2 3", "k = 1, and .* lowers no pit"),
    ],
)
def test_why(name, source, text, words):
    problem, limits = problems.load(name), Limits(5, 256)
    with InProcess(solution(name, f"{source}.py")).prepared(limits) as program:
        examiner = examiner_of(problem, program, limits)
        trial = attempt(examiner, read_case(text.replace("/", "\n").encode(), problem.layout))
        assert re.search(words, why_of(examiner, trial))


def test_why_for_water_that_should_be_lost_and_for_no_output():
    sinking = Fake("flood", lambda case: None if case.grids[0].any() else case.grids[0] + 1)
    assert re.search("no pit is left.* from 0 to 1", judged(sinking).why)
    assert "printed 0 values" in judged(printing("dance", lambda answer: "")).why


@pytest.mark.parametrize(
    ("fails", "most"),
    [
        (lambda case: case.params[2] >= 2**31, 2**31 - 1),
        (lambda case: case.grids[0].max() >= 2**15, 2**15 - 1),
        (lambda case: case.grids[0].sum() >= 2**32, 2**32 - 1),
        (lambda case: case.grids[0].max() > 10**9, None),
        (lambda case: case.grids[0].max() > 10**5, None),
        (lambda case: case.grids[0].max() > 3 * 10**9, None),
        (lambda case: case.grids[0].max() == 10**12, None),
    ],
)
def test_overflow_is_named_only_at_a_power_of_two(fails, most, no_known_mistakes):
    fake = Fake("flood", lambda case: case.grids[0] + 2 if fails(case) else None)
    found = [(one.kind, f"= {most}." in one.text) for one in judged(fake).findings]
    assert found == ([("overflow", True)] if most else [])


def test_a_value_that_wrapped(no_known_mistakes):
    report = judged(printing("queen", on_grids(lambda a: a % 256 + (a % 256 == 0) * a)))
    assert "1 is what remains of 257 in an integer of 8 bits" in report.findings[0].text


def taking(name, seconds):
    """A right program whose time is `seconds(case)`."""
    solve = problems.load(name).solve
    return Fake(name, lambda case: Run(Usage(0, seconds(case), 10), format_answer(solve(case))))


@pytest.mark.parametrize(
    ("name", "seconds", "words"),
    [
        (
            "flood",
            lambda case: 0.01 + case.params[2] / 1e6,
            "a k, twice the time\\..* --hint 1",
        ),
        (
            "queen",
            lambda case: 0.01 + case.cells**2 / 1e8,
            "cells, four times.*sorting",
        ),
        (
            "dance",
            lambda case: 0.01 + case.cells**1.5 / 1e5,
            "cells, nearly three times",
        ),
        ("queen", lambda case: 0.01 + case.grids[0].max() / 1e7, "Numbers twice as large, twice"),
        ("dance", lambda case: 0.01 + case.cells / 5e4, "the cells, twice the time\\..*keep the"),
    ],
)
def test_slowness_is_measured(name, seconds, words):
    report = judged(taking(name, seconds))
    assert (report.verdict, report.counterexample, report.why) == ("TLE", None, None)
    (found,) = report.findings
    assert found.kind == "too-slow" and re.search(words, found.text)
    assert (f"editorial {name} --hint" in found.text) != ("keep the method" in found.text)


def test_a_slow_program_may_be_wrong_too(no_known_mistakes):
    def behave(case):
        is_wrong = case.cells == 10  # no test of the first group has that many
        return HANG if case.params[2] > 10**6 else case.grids[0] + 5 if is_wrong else None

    report = judged(Fake("flood", behave))
    assert (report.verdict, report.counterexample.verdict) == ("TLE", "WA")
    assert report.why and not report.findings


@pytest.mark.parametrize(
    ("hangs", "cells", "kind"),
    [
        (lambda case: case.cells > 2, 3, "endless-loop"),
        (lambda case: case.params[2] > 2**31, 1, "too-slow"),  # such a run might end later
    ],
)
def test_a_run_that_is_stopped_on_a_tiny_grid_is_reduced(hangs, cells, kind):
    report = judged(Fake("flood", lambda case: HANG if hangs(case) else None))
    (found,) = report.findings
    assert found.kind == kind and "still running" in found.text and "never" not in found.text
    assert (report.verdict, report.counterexample.test.case.cells) == ("TLE", cells)


def test_memory_is_endless_only_if_some_input_needs_little():
    greedy = Run(Usage(-9, 0.1, 999), b"")
    assert not judged(Fake("queen", lambda case: greedy)).findings
    report = judged(Fake("queen", lambda case: greedy if case.cells > 3 else None))
    assert (report.findings[0].kind, report.counterexample.test.case.cells) == ("endless-loop", 4)


def test_an_idle_program():
    idle = Run(Usage(-9, 0.01, 10, stalled=True), b"")
    assert judged(Fake("queen", lambda case: idle)).findings[0].kind == "waits-for-input"


def test_a_wrong_program_gets_no_finding_without_evidence():
    solve = problems.load("dance").solve
    assert not judged(Fake("dance", lambda case: solve(case)[::-1])).findings


@pytest.mark.parametrize(
    ("name", "errors", "kind", "line", "words"),
    [
        (
            "a.py",
            'Traceback (most recent call last):\n  File "/x/a.py", line 9, in <module>\n'
            '  File "/x/a.py", line 4, in f\n  File "/lib/data.py", line 1\nKeyError: 5',
            "exception",
            4,
            "KeyError: 5. The key",
        ),
        (
            "My.java",
            'Exception in thread "main" java.util.NoSuchElementException\n'
            "\tat java.base/java.util.Scanner.throwFor(Scanner.java:3)\n"
            "\tat Main.main(My.java:7)",
            "waits-for-input",
            7,
            "past the end",
        ),
        (
            "a.java",
            'Exception in thread "main" java.lang.StackOverflowError\n\tat A.f(a.java:2)',
            "recursion",
            2,
            "too deep",
        ),
        (
            "a.rs",
            "thread 'main' panicked at a.rs:3:5:\nattempt to add with overflow",
            "overflow",
            3,
            "",
        ),
        (
            "a.go",
            "panic: runtime error: index out of range\n\ta.go:6 +0x1",
            "exception",
            6,
            "index",
        ),
        ("a.js", "/x/a.js:5\n^\nRangeError: Maximum call stack size exceeded", "recursion", 5, ""),
        (
            "a.cpp",
            "terminate called after throwing an instance of 'std::out_of_range'",
            "exception",
            None,
            "range",
        ),
        *(
            ("a.cs", report, "exception", 7, "out of range")
            for report in (
                "\nUnhandled Exception: System.IndexOutOfRangeException: Index was outside.\n"
                "   at P.Main() in c:\\my work\\a.cs:line 7",
                "\nНеобработанное исключение: System.IndexOutOfRangeException: Индекс вне границ.\n"
                "   в P.Main() в c:\\a.cs:строка 7",
                "\n\ufffd\ufffd \ufffd: System.IndexOutOfRangeException: \ufffd\ufffd.\n"
                "   \ufffd P.Main() \ufffd c:\\a.cs:\ufffd\ufffd 7",
            )
        ),
        *(
            ("a.cpp", report, "exception", 5, "Assertion failed")
            for report in (
                "Assertion failed: (n > 0), function main, file a.cpp, line 5.",
                "Assertion failed: n > 0, file a.cpp, line 5",
                "Assertion failed!\n\nProgram: a.exe\nFile: a.cpp, Line 5\n\nExpression: n > 0",
            )
        ),
        *(
            (
                "a.cpp",
                f"{start} exception of type std::out_of_range: vector",
                "exception",
                None,
                "range",
            )
            for start in (
                "libc++abi: terminating due to uncaught",
                "libc++abi.dylib: terminating with uncaught",
            )
        ),
    ],
)
def test_crash_reports(name, errors, kind, line, words):
    found = crash_of(crashed(name, errors), Listing(name, [f" code {n}" for n in range(1, 10)], ""))
    assert (found.kind, found.line) == (kind, line) and words in found.text
    assert not line or found.text.endswith(f"code {line}")


def crashed(name, errors):
    run = Run(Usage(1, 0, 0), b"", crash=read_crash(1, errors.encode(), name))
    return Trial(Test(b"1000", b"", "07-lake"), LIMITS, run, "RE", None)


@pytest.mark.parametrize(
    ("error", "is_other"), [("IndexError: list index", True), ("RecursionError: maximum", False)]
)
def test_a_crash_in_another_line_is_another_failure_unless_the_stack_ran_out(error, is_other):
    def has_another(*lines):
        trace = 'I fear a stack overflow.\nTraceback (latest last):\n  File "a.py", line {}, in f\n'
        trial, original = (crashed("a.py", trace.format(line) + error) for line in lines)
        return any(
            another_failure(
                SimpleNamespace(trial=trial, original=original, found=[], is_steady=True)
            )
        )

    assert not has_another(2, 2) and has_another(2, 5) == is_other


def test_a_name_that_the_compiler_only_echoes_is_not_blamed():
    output = "a.cpp:2:1: error: 'q' was not declared\n    2 | scanf_s(\"%d\", &q);"
    (found,) = refused("a.cpp", '// caf\ufffd\nscanf_s("%d", &q);', output)
    assert found.kind == "syntax" and "q is not declared" in found.text


def test_an_answer_off_by_a_multiple_of_2_32_is_an_overflow(no_known_mistakes):
    def behave(case):  # as with a 32-bit sum in a binary search, which most depths survive
        answer = problems.load("flood").solve(case)
        return answer - 2**32 * (answer >= 10**10 - 1)

    (found,) = judged(Fake("flood", behave)).findings
    assert found.kind == "overflow" and "passes 2^31 − 1" in found.text


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("procedure Print(a: integer);\nbegin writeln(a) end\nbegin Print(1); end.", None),
        ("function ReadInteger: integer; begin end;\nbegin writeln(readinteger) end", None),
        ("var loop, list: integer;\nbegin for loop := 1 to 2 do if list < 3 then end", None),
        ("{ was:\nfor var i := 1 to 2 do }\n(* Println(1); *) begin end", None),
        ("procedure Print(a: integer); begin end;\nbegin\nfor var i := 1 to 2 do end.", 3),
        ("{\n}\nbegin Println(1) end.", 3),
    ],
)
def test_a_pascal_programs_own_names_are_not_pascalabc(source, line):
    found = refused("a.pas", source)
    assert [one.line for one in found] == ([line] if line else [])


@pytest.mark.parametrize("word", ["NO", "Невозможно"])
def test_another_word_of_refusal_is_no_extra_text(word):
    queen = problems.load("queen")
    report = judged(
        Fake("queen", lambda case: word if isinstance(queen.solve(case), str) else None)
    )
    (found,) = report.findings
    assert found.kind == "spelling" and "must be exactly “Wrong Board”" in found.text
    assert "means the right answer" in report.why


def test_a_run_that_was_stopped_is_not_called_wrong(no_known_mistakes):
    def behave(case):  # it pours unit by unit, and keeps k in 32 bits
        k = case.params[2]
        return case.grids[0] if k >= 2**31 else HANG if k > 10**7 else None

    flood = problems.load("flood")
    case = read_case(b"1 1 1 1 2147483648\n5000000000\n1\n", flood.layout, print)
    examiner = examiner_of(flood, Fake("flood", behave), LIMITS)
    assert "depth of (1,1) is 2852516352" in why_of(examiner, attempt(examiner, case))


def test_a_debug_lines_brackets_are_no_fault_of_format():
    dance = problems.load("dance")
    debugging = Fake(
        "dance", lambda case: "debug [(1, 2)]\n" + format_answer(dance.solve(case)).decode()
    )
    assert [found.kind for found in judged(debugging).findings] == ["extra-text"]
