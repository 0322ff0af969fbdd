"""Running chosen tests, showing debug prints, and the command's first steps."""

import json
import re

import pytest
from helpers import assert_refused, gridwork, require, solution, suite_texts, warm_shell

RIGHT = solution("queen", "queen.py").read_text()
CHATTY = "import sys\nfor n in range(50_000): print('debug', n, file=sys.stderr)\n"


@pytest.fixture
def judge(tmp_path):
    def run(text, *words, name="a.py", stdin=""):
        (tmp_path / name).write_text(text)
        return gridwork("judge", "queen", name, *words, cwd=tmp_path, stdin=stdin)

    return run


def test_a_pass_shows_everything_and_says_that_it_is_partial(judge):
    result = judge("import sys; print('hello', file=sys.stderr)\n" + RIGHT, "--samples")
    assert result.returncode == 0 and result.stdout.count("Standard error:\n  hello\n") == 3
    assert re.search(r"(?m)^AC  02-sample +[\d.]+ s", result.stdout)
    assert re.search(r"2 4 4 +Wrong +Board +Wrong +Board", result.stdout)
    assert result.stdout.endswith("AC: passed 3 chosen tests. That is not the whole suite.\n")


def test_own_inputs_reach_the_program_clean_and_all_of_them_run(judge, tmp_path):
    (tmp_path / "mine.csv").write_bytes("Title\r\n1;2;1\r\n5;5\r\n".encode("utf-16"))
    words = "--input", "mine.csv", "--input", "-", "--json", "--html", "page.html"
    result = judge("print(open(0).read(), end='')", *words, stdin="1 1 0 2000000000")
    found = json.loads(result.stdout)
    assert (result.returncode, found["partial"], found["random_cases"]) == (1, True, 0)
    assert [(run["name"], run["got"], run["expected"]) for run in found["runs"]] == [
        ("mine.csv", "1 2 1\n5 5\n", "Wrong Board\n"),
        ("stdin", "1 1 0\n2000000000\n", "1\n"),
    ]
    assert "stands again" in found["runs"][0]["why"] == found["why"]
    assert "stdin is beyond the statement's limits" in result.stderr
    assert (tmp_path / "page.html").exists()


def test_a_test_is_found_by_number_or_name(judge):
    name, text, _ = suite_texts("queen")[7]
    ways = "8", "08", name, name[3:], f"{name}.in", "random-3"
    result = judge(RIGHT, "--json", *(word for way in ways for word in ("--test", way)))
    runs = json.loads(result.stdout)["runs"]
    assert [run["name"] for run in runs] == [name] * 5 + ["random-3"]
    assert runs[0]["input"] == text.decode()


def test_a_large_test_is_shown_by_its_ends(judge):
    shown = judge(RIGHT, "--test", "full-300x300").stdout
    assert "300 300 89999" in shown and " ... " in shown and len(shown) < 4000


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--test knigt-2x3", "-knight-2x3"),
        ("--test sample", "01-sample, 02-sample, 03-sample"),
        ("--test 0", "from 1 to"),
        ("--test 999", "from 1 to"),
        ("--input missing.txt", "No such file"),
        ("--input a.py", "is a program"),
        ("--input -", "standard input: expected the header"),
        ("--samples --score", "whole suite"),
    ],
)
def test_refusals(judge, words, cause):
    assert_refused(judge(RIGHT, *words.split()), cause)


def test_a_crash_on_a_chosen_test_names_its_line(judge):
    assert "a.py, line 2: " in judge("x = []\nx[3]", "--samples").stdout


@pytest.mark.toolchain
def test_chosen_tests_can_be_sanitized(judge):
    require("g++")
    bad = "route.reserve(m * n + 1); volatile int past = route[m * n].row; bool possible ="
    text = solution("queen", "queen.cpp").read_text().replace("bool possible =", bad)
    found = json.loads(judge(text, "--test", "2", "--sanitize", "--json", name="a.cpp").stdout)
    assert [test["name"] for test in found["tests"]] == ["02-sample", "02-sample-sanitized"]
    assert found["findings"][0]["kind"] == "memory-error"


def test_a_failed_sample_comes_before_the_reduced_input(judge, inline):
    shown = judge("print('Wrong Board')").stdout
    assert shown.index("from the statement") < shown.index("10 20 0 100") < shown.index("Reduced")


def test_long_debug_prints_keep_their_start_and_end(judge, tmp_path):
    found = json.loads(judge(CHATTY, "--test", "1", "--json", "--save", "kept").stdout)
    errors = found["counterexample"]["stderr"]
    assert errors.startswith("debug 0\n") and errors.endswith("debug 49999\n")
    assert len(errors) < 40_000 and (tmp_path / "kept/counterexample.err").read_text() == errors
    shown = judge(CHATTY, "--test", "1").stdout
    assert "  debug 0\n" in shown and "  debug 49999\n" in shown and len(shown) < 100_000


@pytest.mark.parametrize("stream", ["sys.stdout", "sys.stderr"])
def test_a_chosen_test_shows_every_debug_print(judge, stream):
    shown = judge(
        f"import sys\nfor i in range(40): print(f'step{{i}}', file={stream})", "--samples"
    )
    assert all(f"step{number}\n" in shown.stdout for number in range(40))


def test_lines_besides_the_answer_lead_to_standard_error(judge):
    shown = judge(f"print(7, 7)\n{RIGHT}", "--test", "1").stdout
    assert "other lines too" in shown and "file=sys.stderr" in shown and "cerr" not in shown


HANGS = {
    "queen.py": "print('before', 6 * 7)\nwhile True: pass",
    "queen.c": '#include <stdio.h>\nint main() { printf("before %d", 42); for (;;); }',
    "queen.pas": "begin writeln('before ', 42); while true do; end.",
    "crash.c": '#include <stdio.h>\nint main() { printf("before 42"); __builtin_trap(); }',
    "queen.cpp": "#include <iostream>\nint main() { std::ios::sync_with_stdio(0);"
    ' std::cout << "before " << 42; for (volatile int i = 0;;) i = 1; }',
}


@pytest.mark.toolchain
@pytest.mark.parametrize("name", HANGS)
def test_prints_made_before_an_endless_loop_or_a_crash_are_shown(name, tmp_path):
    require("fpc" if name == "queen.pas" else "g++")
    (tmp_path / name).write_text(HANGS[name])
    shown = gridwork(
        "judge", "queen", name, "--test", "1", "--time-limit", "0.3", cwd=tmp_path
    ).stdout
    assert shown.startswith(("TLE", "RE")) and re.search(r"before\W+42", shown)


def test_the_users_own_python_settings_change_no_verdict(judge, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    assert judge(f"{RIGHT}\nimport os; os._exit(0)", "--test", "1").stdout.startswith("WA")


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("print('Wrong Board'); print(0, 0)", "one answer, and then stop"),
        ("print('Wrong Board'); print('Wrong Board')", "one answer, and then stop"),
        ("print('Equal numbers')", "must be exactly “Wrong Board”"),
    ],
)
def test_a_slip_of_logic_is_not_called_extra_output(judge, code, says):
    shown = judge(code, "--test", "2").stdout
    assert says in shown and "Remove" not in shown


def test_only_an_input_of_ones_own_is_called_so(judge, tmp_path):
    (tmp_path / "own.in").write_text("1 1 0\n7\n")
    assert "WA on your input" in judge("print(5)", "--input", "own.in").stdout
    assert "WA on test random-17" in judge("print(5)", "--test", "random-17").stdout


def test_the_start_of_an_endless_output_is_shown(judge):
    shown = judge("print('first')\nwhile True: print('again' * 999)", "--test", "1").stdout
    assert "OLE" in shown and "first" in shown


def test_debug_prints_follow_the_reduced_counterexample():
    script = 'read line; echo Wrong Board; echo "k: $line" >&2'
    shown = gridwork("judge", "queen", "--", "sh", "-c", script).stdout
    assert "Standard error:\n  k: 1 1 0\n" in shown.partition("Reduced")[2]


def test_the_problem_comes_from_the_programs_name(tmp_path):
    for name in "My_Queen2.py", "mine.py":
        (tmp_path / name).write_text(RIGHT)
    assert gridwork("judge", "My_Queen2.py", "--samples", cwd=tmp_path).returncode == 0
    assert_refused(gridwork("judge", "mine.py", cwd=tmp_path), "dance, flood, queen")
    assert_refused(gridwork("judge", "kween", "mine.py", cwd=tmp_path), "no problem 'kween'")
    assert_refused(gridwork("solve", "queen", "mine.py", cwd=tmp_path), "judge queen mine.py")


def test_an_executable_is_judged_as_it_is(cpp, tmp_path):
    (tmp_path / "a.out").symlink_to(cpp["queen"])
    for word in "./a.out", "a.out":
        assert gridwork("judge", "queen", word, "--samples", cwd=tmp_path).returncode == 0
    assert_refused(gridwork("solve", "queen", "a.out", cwd=tmp_path), "is a program")


def test_the_first_steps():
    assert_refused(gridwork(), "gridwork list", "gridwork judge queen")
    listed = gridwork("list").stdout
    assert re.findall(r"(?m)^\w+", listed) == ["queen", "flood", "dance"]
    assert listed.count("You need: ") == listed.count("You learn: ") == 3


@pytest.mark.parametrize("form", ["python", "cpp"])
@pytest.mark.toolchain
def test_an_exported_solutions_comments_follow_the_language(problem, form, tmp_path):
    require("g++")
    name = "a.py" if form == "python" else "a.cpp"
    export = f"gridwork export {problem.name} --format {form} --lang ru -o {name}"
    judging = f"gridwork judge {problem.name} {name} --samples"
    assert warm_shell(f"{export} && {judging}", tmp_path).returncode == 0
    comments = re.findall(r'(?m)^// .*|  # .*|"""[^"]+"""', (tmp_path / name).read_text("utf-8"))
    assert comments and all(re.search("[а-я]", comment) for comment in comments)
