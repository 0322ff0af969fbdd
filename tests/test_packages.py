"""Problems that are read from a plain folder, an ICPC package or a Polygon package."""

import json
import re
import zipfile
from codecs import BOM_UTF8
from functools import cache
from types import SimpleNamespace

import pytest
from helpers import as_program, assert_refused, filled, gridwork, kept_tests, require, zipped
from sums import (
    CASES,
    CRASHING,
    CURRENT,
    GENERATOR,
    LEGACY,
    PLAIN,
    POLYGON,
    RIGHT,
    UNSIGNED,
    VALIDATOR,
    assert_one_sentence,
    generated,
    pairs,
    polygon_with,
    right,
    unsigned,
    without,
    wrong_on,
)

from gridwork import InputError, grade, judge
from gridwork.core.waiting import completed, ready
from gridwork.formats import archives
from gridwork.formats.companions import companions
from gridwork.judging.examiner import Examiner
from gridwork.library.suites import Suites
from gridwork.packages import nodes
from gridwork.packages.opening import open_package
from gridwork.running.programs import Source

# Both checkers accept any two numbers that add up to the answer.
TESTLIB_CHECKER = """\
import sys
given, output, answer = (open(name).read().split() for name in sys.argv[1:])
assert int(given[0]) == len(given) - 1
if len(output) != 2 or sum(map(int, output)) != sum(map(int, answer)):
    print("these are not two parts", file=sys.stderr)
    sys.exit(1)
"""
ICPC_CHECKER = """\
import sys
_, given, answer, feedback, *flags = sys.argv
output = list(map(int, sys.stdin.read().split()))
if flags == ["parts", str(len(output))] and sum(output) == int(open(answer).read()):
    sys.exit(42)
open(feedback + "judgemessage.txt", "w").write("these are not two parts")
sys.exit(43)
"""
CUSTOM = {"problem.yaml": "validation: custom\nvalidator_flags: parts 2\n"}
SCORING = {"problem.yaml": CURRENT["problem.yaml"] + "type: scoring\n"}


@pytest.fixture
def made(tmp_path):
    return lambda files: filled(tmp_path / "sums", files)


@pytest.fixture
def command(tmp_path, made):
    """Run `judge` on a problem with these files."""

    def run(files, source, *words, **options):
        filled(tmp_path, {"mine.py": source})
        return gridwork("judge", made(files), "mine.py", *words, cwd=tmp_path, **options)

    return run


def names(report):
    return [test["name"] for test in report.as_dict()["tests"]]


def in_two_parts(text):
    return f"1 {int(right(text)) - 1}"


def as_zip(path, files):
    path.write_bytes(zipped(files))
    return path


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("tests/{}.in", "tests/{}.out"),
        ("tests/{}.in", "tests/{}.ans"),
        ("tests/{}", "tests/{}.a"),
        ("TESTS/{}.IN", "TESTS/{}.OUT"),
        ("tests/{}.in.txt", "tests/{}.out.txt"),
        ("{}.in", "{}.out"),
    ],
)
@pytest.mark.parametrize("wrapper", [None, "", "sums/"])
def test_each_naming_in_a_folder_and_a_zip(given, answer, wrapper, made, tmp_path):
    files = pairs(given, answer)
    if wrapper is None:
        path = made(files)
    else:
        path = as_zip(tmp_path / "a.zip", {wrapper + name: one for name, one in files.items()})
    good, bad = judge(path, right), judge(path, unsigned)
    assert (good.verdict, good.score, names(good)) == ("AC", 100, [*CASES])
    assert (bad.verdict, bad.score) == ("WA", 0)
    assert (bad.counterexample.input, bad.counterexample.expected) == CASES["3"]


@pytest.mark.parametrize("name", ["sums", "sums.zip"])
def test_the_commands_and_the_library_take_a_folder_and_a_zip(name, made, tmp_path):
    made(PLAIN), as_zip(tmp_path / "sums.zip", PLAIN)
    filled(tmp_path, {"class/Anna.py": RIGHT, "class/Boris.py": UNSIGNED})
    result = gridwork("judge", name, "class/Anna.py", cwd=tmp_path)
    assert result.returncode == 0 and "Score: 100 of 100" in result.stdout
    result = gridwork("grade", name, "class", "--trust", "--json", cwd=tmp_path)
    marks = grade(tmp_path / name, tmp_path / "class", trust=True, fresh=True)
    for data in json.loads(result.stdout), marks.as_dict():
        assert {one["name"]: one["total"] for one in data["pupils"]} == {"Anna": 100, "Boris": 0}


def test_marks_follow_a_corrected_answer(made, tmp_path):
    filled(tmp_path, {"class/Anna.py": RIGHT})
    for answer, score in ("8\n", 0), ("9\n", 100):
        marks = grade(made(PLAIN | {"tests/3.out": answer}), tmp_path / "class", trust=True)
        assert marks.as_dict()["programs"][0]["score"] == score


def test_samples_come_first_and_numbers_are_in_order(made):
    order = ["sample", "big/2", "big/10", "small"]
    files = {f"tests/{name}.{end}": "0\n" for name in order for end in ("in", "out")}
    assert names(judge(made(files), right)) == order
    assert names(judge(made(files), right, samples=True)) == ["sample"]


@pytest.mark.parametrize("name", ["tests", "tests.zip", "sums.zip"])
def test_no_test_is_lost_when_only_the_folder_of_tests_is_given(name, tmp_path):
    def given(files):
        filled(tmp_path, files)
        return as_zip(tmp_path / name, files) if name.endswith(".zip") else tmp_path / name

    files = without(PLAIN, "tests/3") | pairs("tests/big/{}.in", "tests/big/{}.out", "3")
    assert sorted(names(judge(given(files), right))) == ["1", "2", "big/3"]
    with pytest.raises(InputError, match=r"4\.out has no input"):
        judge(given(files | {"tests/4.out": "0"}), right)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_files_saved_on_windows(encoding, made):
    files = {
        "TESTS/1.IN": "ёж\nуж",
        "TESTS/1.OUT": "Два слова\n",
        "TESTS/Thumbs.db": "",
        "Problem.yaml": "name: Ежи и ужи\nlimits:\n  time_limit: 1,5\n",
        "Statement.md": "Сосчитайте слова в строках.\n",
    }
    path = made({name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()})
    report = judge(path, lambda text: "Два слова" if text == "ёж\nуж\n" else "")
    assert (report.verdict, report.as_dict()["limits"]["seconds"]) == ("AC", 1.5)
    assert gridwork("statement", path).stdout.startswith("# Ежи и ужи\n\nСосчитайте слова")


def test_programs_saved_on_windows(made):
    sources = {"solution.py": RIGHT, "validator.py": VALIDATOR}
    files = {name: BOM_UTF8 + text.replace("\n", "\r\n").encode() for name, text in sources.items()}
    report = judge(made(files | {"tests/1.in": b"2\r\n1 -2"}), unsigned, samples=True)
    assert (report.counterexample.input, report.counterexample.expected) == ("2\n1 -2\n", "-1\n")


@pytest.mark.parametrize(
    ("limits", "words", "said"),
    [
        ("", [], ["2 s", "256 MB"]),
        ("limits: {time_limit: 3}", [], ["256 MB"]),
        ("limits: {memory: 100}", [], ["2 s"]),
        ("limits: {memory: 100}", ["--time-limit", 4], []),
    ],
)
def test_assumed_limits_are_said(limits, words, said, command, inline):
    result = command(PLAIN | {"problem.yaml": limits}, RIGHT, *words)
    assumed = [line for line in result.stdout.splitlines() if "assumed" in line]
    assert [line.partition(" so ")[2] for line in assumed] == [f"{x} was assumed." for x in said]


@pytest.mark.parametrize("files", [LEGACY, CURRENT, POLYGON], ids=["legacy", "2025-09", "polygon"])
def test_a_package_gives_its_limits_tests_and_samples(files, tmp_path):
    path = as_zip(tmp_path / "sums.zip", files)
    report = judge(path, right)
    assert (report.score, len(names(report))) == (100, 3)
    assert report.as_dict()["limits"] == {"seconds": 7, "megabytes": 300, "assumed": []}
    assert names(judge(path, right, samples=True)) == names(report)[:1]


def test_a_legacy_time_limit_is_derived_from_the_accepted_solutions(command):
    result = command(without(LEGACY, ".timelimit") | {"submissions/accepted/a.py": RIGHT}, RIGHT)
    assert result.returncode == 0 and "was derived from the accepted solutions" in result.stdout


LEGACY_GROUPS = LEGACY | {
    "problem.yaml": "type: scoring\n",
    "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\n",
    "data/secret/testdata.yaml": "on_reject: continue\ngrader_flags: always_accept\n",
    "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min\n",
    "data/secret/b/testdata.yaml": "accept_score: 70\ngrader_flags: min\n",
}
CURRENT_GROUPS = (CURRENT | SCORING) | {
    "data/secret/a/test_group.yaml": "max_score: 30\n",
    "data/secret/b/test_group.yaml": "max_score: 70\nrequire_pass: secret/a\n",
}


def polygon_scored(old, new):
    """A package without its validator, so that no time is spent on reducing."""
    manifest = polygon_with(old, new)["problem.xml"]
    return POLYGON | {"problem.xml": re.sub("<validators>.*</validators>", "", manifest)}


@pytest.mark.parametrize(
    ("files", "scores"),
    [
        pytest.param(PLAIN | {"problem.yaml": "type: scoring"}, [66.67] * 3, id="plain"),
        pytest.param(LEGACY, [0, 0, 0], id="pass-fail"),
        pytest.param(LEGACY_GROUPS, [100, 70, 30], id="legacy"),
        pytest.param(CURRENT | SCORING, [100, 50, 50], id="2025-09 without groups"),
        pytest.param(CURRENT_GROUPS, [100, 0, 30], id="2025-09"),
        pytest.param(polygon_scored("", ""), [20, 10, 30], id="polygon"),
        pytest.param(
            polygon_scored('<dependency group="first"/>', ""), [90, 80, 30], id="no needs"
        ),
        pytest.param(polygon_scored("each-test", "complete-group"), [0, 0, 30], id="whole groups"),
    ],
)
def test_the_points_left_when_each_test_fails(files, scores, made):
    path = made(files)
    assert [judge(path, wrong_on(name)).score for name in CASES] == scores


@pytest.mark.parametrize(
    ("flags", "answer", "accepted", "refused"),
    [
        ("", "Yes 1", ["yES\n\n1", "\ufeffYes 1\r\n"], ["Yes 1.0", "Yes", "Yes 1 1", ""]),
        ("case_sensitive", "Yes", ["Yes"], ["YES"]),
        ("space_change_sensitive", "1 2", ["1 2\n"], ["1  2\n", "1\n2\n"]),
        ("float_absolute_tolerance 0.1", "100", ["100.09", "1e2"], ["100.2", "nan", "inf", "1_00"]),
        ("float_relative_tolerance 0.1", "100 0", ["109 0.0"], ["111 0", "100 0.01"]),
        ("float_tolerance 0.1", "100 0 no", ["109 -.09 NO"], ["100 0.2 no", "100 0 0"]),
    ],
)
@pytest.mark.parametrize("is_legacy", [True, False])
def test_the_default_output_validator(is_legacy, flags, answer, accepted, refused, made):
    own = {"data/secret/test_group.yaml": f"output_validator_args: {flags.split()}"}
    files = LEGACY | {"problem.yaml": f"validator_flags: {flags}"} if is_legacy else CURRENT | own
    path = made(files | {"data/secret/a/2.ans": f"{answer}\n"})
    for output in accepted + refused:
        report = judge(path, lambda _, output=output: output, tests="secret/a/2")
        assert report.verdict == ("AC" if output in accepted else "WA"), output


@pytest.mark.parametrize(
    ("name", "answer", "accepted", "refused"),
    [
        ("wcmp", "a b", "a\nb", "A b"),
        ("yesno", "YES", "yes", "no"),
        ("lcmp", "a b\nc", "a  b \nc\n\n", "a\nb c"),
        ("fcmp", "a b", "a b", "a  b"),
        ("rcmp4", "1.0", "1.0001", "1.0002"),
    ],
)
def test_polygons_standard_checkers(name, answer, accepted, refused, made):
    files = polygon_with("ncmp", name) | {"tests/01.a": f"{answer}\n"}
    path = made(files | {"solutions/ok.py": f"print({answer!r})"})
    for output, verdict in (accepted, "AC"), (refused, "WA"):
        assert judge(path, lambda _, output=output: output, samples=True).verdict == verdict


@pytest.mark.parametrize(
    "files",
    [
        PLAIN | {"checker.py": TESTLIB_CHECKER, "solution.py": RIGHT + "print(0)"},
        LEGACY | CUSTOM | {"output_validators/parts/check.py": ICPC_CHECKER},
        CURRENT
        | {"output_validator/check.py": ICPC_CHECKER}
        | {
            f"data/{x}/test_group.yaml": "output_validator_args: [parts, 2]"
            for x in ("sample", "secret")
        },
        polygon_with(' name="std::ncmp.cpp"', "")
        | {"files/check.py": TESTLIB_CHECKER, "solutions/ok.py": RIGHT + "print(0)"},
    ],
    ids=["plain", "legacy", "2025-09", "polygon"],
)
def test_a_checker_decides_and_is_quoted(files, made):
    assert judge(made(files), in_two_parts).score == 100
    report = judge(made(files), right, samples=True)
    assert report.verdict == "WA" and "these are not two parts" in report.text()


@pytest.mark.toolchain
def test_a_checker_in_cpp_gets_its_header(made):
    source = '#include "codes.h"\nint main(int count, char **) { return count == 4 ? CODE : 3; }'
    files = PLAIN | {"check.cpp": source}
    assert judge(made(files | {"codes.h": "#define CODE 0\n"}), right).verdict == "AC"
    with pytest.raises(InputError, match="does not accept the jury's own answer"):
        judge(made(files | {"codes.h": "#define CODE 1\n"}), right)


def test_polygons_file_names(command):
    files = polygon_with('input-file="" output-file=""', 'input-file="s.in" output-file="s.out"')
    opening = "import sys\nsys.stdin, sys.stdout = open('s.in'), open('s.out', 'w')\n"
    files["solutions/ok.py"] = opening + RIGHT
    assert command(files, opening + RIGHT).returncode == 0
    result = command(files, RIGHT, "--samples")
    assert result.returncode == 1 and "s.in" in result.stdout
    found = json.loads(command(files, "input()", "--samples", "--json").stdout)["findings"]
    assert [one["kind"] for one in found] == ["files"]  # and no advice about a final pause


def yaml_of(files, text):
    return files | {"problem.yaml": text}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.md": ""}, "found no tests"),
        (without(PLAIN, "tests/2.out"), "tests/2.in has no answer"),
        (without(PLAIN, "tests/2.in"), "tests/2.out has no input"),
        (PLAIN | {"tests/input4.txt": ""}, "whether tests/input4.txt is an input"),
        (PLAIN | {"tests/1.ans": "4"}, "keep only one of these: tests/1.ans, tests/1.out"),
        (PLAIN | {"check.py": "", "checker.py": ""}, "keep only one of these"),
        (yaml_of(PLAIN, "limits: {timelimit: 1}"), "the key timelimit is not known"),
        (yaml_of(PLAIN, "limits: {time_limit: soon}"), "cannot use the value of time_limit"),
        (yaml_of(PLAIN, "limits: {time_limit: 0}"), "the time limit of sums must be from"),
        (yaml_of(PLAIN, "name: [\n"), "this is not YAML"),
        (yaml_of(PLAIN, "validator_flags: roughly"), "by the flags “roughly”"),
        (yaml_of(LEGACY, "validation: custom interactive"), "an interactive problem"),
        (yaml_of(LEGACY, "validation: custom score"), "gives the points"),
        (yaml_of(LEGACY, "validation: custom"), "asks for an output validator"),
        (yaml_of(LEGACY, "problem_format_version: 2099-01"), "problem_format_version"),
        (yaml_of(CURRENT, CURRENT["problem.yaml"] + "type: multi-pass"), "several times"),
        (yaml_of(CURRENT, CURRENT["problem.yaml"] + "type: submit-answer"), "handed in"),
        (CURRENT | {"include/cpp/grader.cpp": ""}, "adds its own code"),
        (CURRENT | {"data/secret/test_group.yaml": "args: [a]"}, "arguments or more files"),
        (without(CURRENT, "data/secret"), "if a script generates them"),
        (without(LEGACY, "data/secret/a/2.ans"), "2.in has no answer"),
        (without(POLYGON, "tests/02"), "test 2 is missing, so this is not a full package"),
        (without(POLYGON, "files/val.py"), "files/val.py is missing"),
        (polygon_with("<assets>", "<assets><interactor/>"), "an interactive problem"),
        (polygon_with("<judging", '<judging run-count="2"'), "several times"),
        (polygon_with('input-file=""', 'input-file="../a"'), "the value of input-file"),
        (polygon_with("</problem>", ""), "this is not XML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_is_one_sentence(files, cause, command):
    assert_one_sentence(command(files, RIGHT), cause)


def test_the_library_refuses_with_an_input_error(made, tmp_path):
    path = made(yaml_of(LEGACY, "validation: custom interactive"))
    with pytest.raises(InputError, match="interactive"):
        judge(path, right)
    with pytest.raises(InputError, match="interactive"):
        grade(path, filled(tmp_path / "class", {"Anna.py": RIGHT}), trust=True)


JURY = {"solution.py": RIGHT, "generator.py": GENERATOR}
UNANSWERED = {"tests/1.in": CASES["3"][0], "solution.py": RIGHT}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (PLAIN | {"checker.py": CRASHING}, "checker.py fails on test 1: line 1: ValueError"),
        (PLAIN | {"checker.py": "raise SystemExit(3)"}, "checker.py fails on test 1: exit code 3"),
        (PLAIN | {"checker.py": "if if"}, "checker.py does not compile"),
        (PLAIN | {"checker.hs": ""}, "the checker cannot run here"),
        (LEGACY | CUSTOM | {"output_validators/a.py": "pass"}, "a.py fails on test sample/1"),
        (UNANSWERED | {"validator.py": CRASHING}, "not a valid input, says validator.py"),
        (UNANSWERED | {"validator.py": "if if"}, "validator.py does not compile"),
        (UNANSWERED | {"solution.py": CRASHING}, "solution.py fails on test 1"),
        (PLAIN | JURY | {"generator.py": CRASHING}, "generator.py fails on the seed 1"),
        (PLAIN | JURY | {"generator.py": "pass"}, "generator.py fails on the seed 1: no output"),
        (PLAIN | JURY | {"solution.py": CRASHING}, "solution.py fails on"),
        (PLAIN | {"tests/1.out": "4", "solution.py": RIGHT}, "its output is not accepted"),
        (PLAIN | {"tests/1.in": "3\n5\n", "validator.py": VALIDATOR}, "test 1 is not a valid"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_of_the_problem_is_never_a_verdict(files, cause, command):
    assert_one_sentence(command(files, UNSIGNED), cause)


def test_a_failing_checker_gives_a_class_no_marks(made, tmp_path):
    filled(tmp_path, {"class/Anna.py": RIGHT})
    words = "grade", made(PLAIN | {"checker.py": CRASHING}), "class", "--trust", "-o", "marks.csv"
    result = gridwork(*words, cwd=tmp_path)
    assert result.returncode == 2 and "checker.py fails" in result.stderr
    assert "Anna" not in result.stdout and not (tmp_path / "marks.csv").exists()


def test_a_problems_programs_run_in_the_sandbox(made, tmp_path):
    require("bwrap")
    private = filled(tmp_path, {"private": ""}) / "private"
    files = {"tests/1.in": "", "solution.py": f"import os\nprint(os.path.exists({str(private)!r}))"}
    assert gridwork("solve", made(files), stdin="1\n").stdout == "False\n"


def test_a_zip_has_the_limits_of_a_class(tmp_path, monkeypatch):
    many = {f"notes/{number}": "" for number in range(archives.MOST_FILES)}
    with pytest.raises(InputError, match="too large: a zip may hold 5,000 files and 256 MB"):
        judge(as_zip(tmp_path / "many.zip", PLAIN | many), right)
    monkeypatch.setattr(archives, "MOST_UNPACKED_MEGABYTES", 1)
    with pytest.raises(InputError, match="too large"):
        judge(as_zip(tmp_path / "big.zip", PLAIN | {"notes": " " * (1 << 20)}), right)


def test_a_file_has_a_size_limit(made, monkeypatch):
    monkeypatch.setattr(nodes, "MOST_FILE_MEGABYTES", 1)
    with pytest.raises(InputError, match=r"tests/2\.out is larger than 1 MB"):
        judge(made(PLAIN | {"tests/2.out": "15" + " " * (1 << 20)}), right)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(PLAIN)[:-30], "damaged"),
        (zipped(PLAIN, zipfile.ZIP_STORED).replace(b"1 2\n", b"1 3\n"), "damaged"),
        (zipped(PLAIN, zipfile.ZIP_BZIP2), "unusual compression"),
        (zipped({}), "found no tests"),
    ],
    ids=["cut", "changed", "bzip2", "empty"],
)
def test_an_unreadable_zip(data, cause, tmp_path):
    filled(tmp_path, {"sums.zip": data, "mine.py": RIGHT})
    assert_one_sentence(gridwork("judge", "sums.zip", "mine.py", cwd=tmp_path), cause)


def test_a_link_is_followed_only_inside_the_problem(made, tmp_path):
    path = made(without(PLAIN, "tests/1.out") | {"answer": "3\n"})
    (path / "tests/1.out").symlink_to("../answer")
    assert judge(path, right).verdict == "AC"
    (path / "answer").rename(tmp_path / "private")
    (path / "answer").symlink_to(tmp_path / "private")
    with pytest.raises(InputError, match="not in the problem's folder"):
        judge(path, right)


@pytest.mark.parametrize(
    "programs",
    [
        {"submissions/accepted/a.py": RIGHT},
        {"input_validators/a.py": "raise SystemExit(42)"},
        {"submissions/accepted/a.py": RIGHT, "input_validators/a.viva": ""},
    ],
    ids=["no validator", "no solution", "a validator that cannot run"],
)
def test_an_input_that_cannot_be_vouched_for_is_never_shown(programs, made):
    larger = {"data/sample/0.in": "6\n1 2 3 4 5 -6\n", "data/sample/0.ans": "9\n"}
    report = judge(made(LEGACY | larger | programs), unsigned)
    assert (names(report), report.counterexample.input) == (["sample/0"], CASES["3"][0])


def test_random_cases_follow_the_tests(made):
    report = judge(made(without(PLAIN, "tests/3") | JURY), unsigned)
    assert (names(report), report.score) == (["1", "2", "random-4"], 0)
    assert report.counterexample.input in map(generated, range(90))


def test_a_solution_answers_an_input_of_ones_own(command):
    files, words = PLAIN | {"solution.py": RIGHT, "validator.py": VALIDATOR}, ("--input", "-")
    result = command(files, UNSIGNED, *words, "--json", stdin="2\r\n5 -7")
    found = json.loads(result.stdout)["counterexample"]
    assert (result.returncode, found["expected"], found["got"]) == (1, "-2\n", "12\n")
    assert_one_sentence(command(files, RIGHT, *words, stdin="3\n5 -7\n"), "a wrong count")


def test_without_a_solution_only_a_tests_own_input_has_an_answer(command):
    assert command(PLAIN, UNSIGNED, "--input", "-", stdin=CASES["3"][0]).returncode == 1
    assert_one_sentence(command(PLAIN, RIGHT, "--input", "-", stdin="1\n1\n"), "has no solution")


@pytest.mark.parametrize(
    ("words", "verdicts"),
    [(["--samples"], {"sample/1": "AC"}), (["--test", "secret/b/3"], {"secret/b/3": "WA"})],
)
def test_chosen_tests(words, verdicts, command, inline):
    report = json.loads(command(LEGACY, UNSIGNED, "--json", *words).stdout)
    assert {test["name"]: test["verdict"] for test in report["tests"]} == verdicts
    assert report["score"] is None


def test_an_unknown_test_is_refused(command):
    assert_refused(command(PLAIN, RIGHT, "--test", "nine"), "nine")


def test_the_failing_input_is_saved_and_put_on_a_page(command, tmp_path, inline):
    files = {"tests/1.in": "<b>bold</b>\n", "tests/1.out": "<i>right</i>\n"}
    result = command(files, "print('other')", "--save", "saved", "--html", "page.html")
    saved = {path.suffix: path.read_text() for path in (tmp_path / "saved").iterdir()}
    assert result.returncode == 1
    assert saved == {".in": "<b>bold</b>\n", ".out": "<i>right</i>\n", ".got": "other\n"}
    page = (tmp_path / "page.html").read_text()
    assert all(word in page for word in ("bold", "other")) and "<b>bold" not in page


@pytest.mark.parametrize(
    ("names", "said"), [("1", "passed the 1 input on"), ("123", "passed all 3 inputs on")]
)
def test_an_edit_says_on_how_many_inputs_it_was_checked(names, said, command, inline):
    files = pairs("tests/{}.in", "tests/{}.out", names)
    result = command(files, "input()\nprint(sum(map(int, input().split())) + 1)\n")
    assert "mine.py, line 2" in result.stdout and said in result.stdout


@pytest.mark.parametrize(
    ("program", "kind"),
    [
        (lambda text: f"Enter the numbers: {right(text)}", "extra-text"),
        (lambda text: f"[{right(text).strip()}]", "format"),
        (lambda text: str(float(right(text))), "format"),
        (lambda text: str(int(right(text)) + 1), "shifted"),
    ],
)
def test_findings_that_need_no_grid(program, kind, made):
    assert [one["kind"] for one in judge(made(PLAIN), program).as_dict()["findings"]] == [kind]


FILED = LEGACY | {
    "input_validators/check.py": VALIDATOR + "sys.exit(42)",
    "submissions/accepted/a.py": RIGHT,
    "submissions/wrong_answer/b.py": UNSIGNED,
    "submissions/run_time_error/c.py": CRASHING,
}


@pytest.mark.parametrize(
    ("files", "lines"),
    [
        (PLAIN | {"solution.py": RIGHT, "validator.py": VALIDATOR}, ["solution.py: AC"]),
        (FILED, ["a.py: AC", "b.py: WA on test secret/b/3", "c.py: RE on test sample/1"]),
        (POLYGON, ["val.py accepts every test", "ok.py: AC", "wa.py: WA on test 03"]),
    ],
    ids=["plain", "icpc", "polygon"],
)
def test_verify_agrees(files, lines, made):
    result = gridwork("verify", made(files))
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "All is in order.")
    assert [line for line in lines if line not in result.stdout] == []


def test_verify_names_each_disagreement(made):
    changes = {
        "data/secret/a/2.in": "4\n4 5 6\n",
        "submissions/accepted/a.py": UNSIGNED,
        "submissions/accepted/d.py": "if if",
        "submissions/wrong_answer/b.py": RIGHT,
        "submissions/wrong_answer/e.py": CRASHING,
    }
    result = gridwork("verify", made(FILED | changes))
    wrong = [line for line in result.stdout.splitlines() if line.startswith("WRONG")]
    assert (result.returncode, result.stdout.splitlines()[-1]) == (1, "5 checks have failed.")
    causes = "secret/a/2 is not a valid", "a.py: WA", "d.py: CE", "b.py: AC", "e.py: RE"
    assert all(cause in line for cause, line in zip(causes, wrong, strict=True))
    assert wrong[-1].endswith("it is filed as wrong_answer")


def test_verify_says_what_it_could_not_check(made):
    result = gridwork("verify", made(LEGACY | {"submissions/accepted/a.hs": ""}))
    assert result.returncode == 0 and result.stdout.count("\nnot run") == 2
    assert result.stdout.endswith("All that could be checked here is in order.\n")


def test_the_example_is_in_order_and_its_attempt_is_wrong(tmp_path):
    assert gridwork("example", cwd=tmp_path).returncode == 0
    assert gridwork("verify", "segment", cwd=tmp_path).stdout.endswith("All is in order.\n")
    words = "judge", "segment", "segment/attempt.py"
    assert gridwork(*words, "--samples", cwd=tmp_path).returncode == 0
    assert gridwork(*words, "--test", 3, cwd=tmp_path).returncode == 1


class Remembering:
    """A suite that reads each test once, and checks each output for it once."""

    def __init__(self, suite):
        self._suite, self._tests, self._checked = suite, list(suite.tests()), {}

    def check(self, test, output):
        if (key := (test.name, hash(output))) not in self._checked:
            self._checked[key] = completed(ready(self._suite.check(test, output)))
        return self._checked[key]

    def first_failure(self, run, limits):
        examiner = Examiner(self, SimpleNamespace(run=run), limits, self._suite.files)
        verdicts = (completed(examiner.ask(test)).verdict for test in self._tests)
        return next(((at, one) for at, one in enumerate(verdicts) if one != "AC"), (None, "AC"))


@pytest.mark.toolchain
def test_our_exported_packages_give_each_solution_the_same_verdict(problem, tmp_path):
    """A solution runs once on each input, and the three suites judge that same run."""
    with Suites() as suites:
        read = []
        for kind, path in ("kattis", tmp_path / "kattis"), ("polygon", tmp_path / "polygon.zip"):
            gridwork("export", problem.name, "--format", kind, "-o", path, check=True)
            read.append(suites.of_package(suites.enter_context(open_package(path))))
        kattis, polygon = read
        usual = kept_tests(problem.name).limits
        # Kattis's format holds no time limit, and one that is derived depends on the computer.
        assert (polygon.limits, kattis.limits.megabytes) == (usual, usual.megabytes)
        filings = [
            {one.code.files[one.code.main].read(): one.filing for one in suite.package.solutions}
            for suite in read
        ]
        ours, *theirs = map(Remembering, [kept_tests(problem.name), *read])
        for source in problem.solutions("*"):
            is_slow = source.parent.name == "time_limit_exceeded"  # it is stopped early
            limits = usual._replace(seconds=0.2 if is_slow else 60)
            with (Source if is_slow else as_program)(source).prepared(limits) as built:
                run = cache(built.run)
                _, verdict = failure = ours.first_failure(run, limits)
                for suite, filed in zip(theirs, filings, strict=True):
                    assert suite.first_failure(run, limits) == failure, source.name
                    assert verdict in (filed[source.read_bytes()].required or {"AC"}), source.name


def test_a_program_gets_no_copy_of_the_tests_beside_it(tmp_path):
    for name in "01", "01.a", "2.in", "2.ans", "libmine.a":
        (tmp_path / name).write_text("1")
    assert [one.name for one in companions(tmp_path, None)] == ["libmine.a"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"checker.py": "exit(1)"}, "jury's own answer"),
        ({"interactor.py": ""}, "interactive"),
        ({"tests/largest.txt": "2\n1 1\n"}, "cannot tell whether"),
        ({"solution.py": RIGHT, "generator.py": "print('2\\n1 1')"}, "one input for all seeds"),
    ],
)
def test_a_problem_that_would_mislead_is_refused(files, cause, command, made):
    assert_refused(command(PLAIN | files, RIGHT), cause)
    result = gridwork("verify", made(PLAIN | files))
    assert result.returncode == 2 and cause in result.stderr


def test_a_solution_that_never_prints_is_at_fault(command):
    assert_refused(
        command({"tests/1.in": "2\n1 2\n", "solution.py": "input()"}, RIGHT), "no output"
    )


def test_old_line_ends_and_a_saved_counterexample(command):
    files = {
        "tests/1.in": "2\r1 2\r\x1a",
        "tests/1.out": "3\r\x1a",
        "tests/counterexample.in": "2\n1 1",
        "tests/counterexample.out": "2",
    }
    report = json.loads(command(files, RIGHT, "--samples", "--json").stdout)
    assert [(one["name"], one["verdict"]) for one in report["tests"]] == [("1", "AC")]


def test_verify_names_the_files_that_it_has_passed_over(made):
    result = gridwork("verify", made(PLAIN | {"sol.py": RIGHT, "4.in": "", "tests/checker.py": ""}))
    assert "not used: 4.in, sol.py, tests/checker.py." in result.stdout


def test_an_output_that_chokes_the_checker_costs_no_other_pupil_a_mark(made, tmp_path):
    checker = "import sys\nexit(len({int(open(name).read()) for name in sys.argv[2:]}) - 1)"
    filled(tmp_path / "class", {"Anna.py": RIGHT, "Boris.py": "print('Answer: 3')"})
    result = gridwork(
        "grade", made(PLAIN | {"checker.py": checker}), tmp_path / "class", "--trust", "--json"
    )
    anna, boris = json.loads(result.stdout)["programs"]
    assert (result.returncode, anna["score"], boris["verdict"]) == (2, 100, None)
    assert "checker.py fails" in boris["error"]


def test_a_solution_must_pass_a_test_before_its_own_answers_count(command):
    files = PLAIN | {"solution.py": "input()", "generator.py": GENERATOR}
    result = command(files, RIGHT)
    assert result.returncode == 2 and "solution.py fails on test 1" in result.stderr
    assert "WA" not in result.stdout
