"""Tests that read the Polygon package in the way that its importers do."""

import io
import json
import re
import subprocess
import sys
import zipfile
from functools import cache
from itertools import takewhile
from xml.etree import ElementTree

import yaml
from helpers import gridwork, suite_texts

from gridwork import problems
from gridwork.export import polygon
from gridwork.export.packages import Options
from gridwork.judging import suite

GROUP_WORDS = re.compile("group|points|групп|балл", re.IGNORECASE)


@cache
def files_before_tests(name, pass_fail=False):
    """Return the package's files that come before its tests, which are slow to generate."""
    files = polygon.package(problems.load(name), Options({}, "en", pass_fail))
    return dict(takewhile(lambda file: not file[0].startswith("tests/"), files))


def manifest(name, pass_fail=False):
    return ElementTree.fromstring(files_before_tests(name, pass_fail)["problem.xml"])


def test_the_zip_is_whole_and_repeatable(tmp_path):
    owner = '<Our> "school" & {co}: ё'
    options = "--format", "polygon", "--lang", "ru", "--license", "cc0", "--rights-owner", owner
    for name in "a.zip", "b.zip":
        result = gridwork("export", "flood", *options, "-o", tmp_path / name, fresh=True)
        assert (result.returncode, result.stderr) == (0, "")
    data = (tmp_path / "a.zip").read_bytes()
    assert data == (tmp_path / "b.zip").read_bytes()
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert len(set(archive.namelist())) == len(archive.namelist())
    root = ElementTree.fromstring(archive.read("problem.xml"))
    assert root.find("names/name").attrib == {"language": "russian", "value": "Потоп"}
    assert {one.get("path") for one in root.iterfind(".//*[@path]")} <= set(archive.namelist())
    assert (
        yaml.safe_load(archive.read(root.find(".//document").get("path")))["rights_owner"] == owner
    )
    testset = root.find("judging/testset")
    limits = [testset.findtext(name) for name in ("time-limit", "memory-limit", "test-count")]
    assert limits == ["5000", "536870912", str(len(suite_texts("flood")))]
    for number, (_, *texts) in enumerate(suite_texts("flood"), 1):
        paths = (testset.findtext(f"{role}-path-pattern") % number for role in ("input", "answer"))
        assert list(map(archive.read, paths)) == texts


def test_groups_and_points(problem):
    root = manifest(problem.name)
    tests, samples = root.findall(".//test"), len(problem.samples())
    assert [int(test.get("group")) for test in tests] == [one.group for one in suite.plan(problem)]
    assert [test.get("sample") for test in tests[: samples + 1]] == [*["true"] * samples, None]
    for group, element in zip(problem.groups, root.iter("group"), strict=True):
        own = [test for test in tests if test.get("group") == element.get("name")]
        assert sum(int(test.get("points")) for test in own) == group.points
        assert element.get("points") == str(group.points)
        assert element.get("points-policy") == "complete-group"
        assert tuple(int(one.get("group")) for one in element.iter("dependency")) == group.needs


def test_pass_fail_shows_no_groups_anywhere(problem):
    def mentions(pass_fail):
        files = files_before_tests(problem.name, pass_fail).items()
        texts = (file for file in files if file[0].startswith(("problem", "statement", "tutorial")))
        return {name for name, data in texts if GROUP_WORDS.search(data.decode())}

    assert mentions(pass_fail=True) == set()
    assert mentions(pass_fail=False) >= {
        "problem.xml",
        "statements/english/problem.tex",
        "statements/.html/russian/problem.html",
        "statement-sections/russian/scoring.tex",
    }


def test_the_pass_fail_option():
    command = [sys.executable, "-m", "gridwork", "export", "flood", "--format", "polygon"]
    result = subprocess.run([*command, "--pass-fail", "-o", "-"], capture_output=True, check=True)
    xml = zipfile.ZipFile(io.BytesIO(result.stdout)).read("problem.xml")
    assert xml == files_before_tests("flood", pass_fail=True)["problem.xml"]


def test_solutions_are_tagged(problem):
    files = files_before_tests(problem.name)
    paths = {one[0].get("path"): one.get("tag") for one in manifest(problem.name).iter("solution")}
    assert len({path.partition(".")[0] for path in paths}) == len(problem.solutions("*"))
    tags = {files[path]: tag for path, tag in paths.items()}
    assert tags.pop(problem.accepted(".cpp").read_bytes()) == "main"
    for source in set(problem.solutions("*")) - {problem.accepted(".cpp")}:
        tag = source.parent.name.replace("run_time_error", "rejected").replace("_", "-")
        assert tags[source.read_bytes()] == tag


def test_a_statement_in_its_parts():
    files = files_before_tests("queen")
    properties = json.loads(files["statements/english/problem-properties.json"])
    tex = files["statements/english/problem.tex"].decode()
    assert tex.startswith(r"\begin{problem}{Adventures on a Chessboard}{standard input}")
    for section, words in {
        "legend": r"A queen stands on a board of \textit{m}",
        "input": r"\item 1 $\le$ \textit{m} $\le$ 300",
        "output": r"\texttt{Wrong Board}",
        "scoring": "Group 3, 40 points",
        "notes": "Problem 1654",
    }.items():
        assert words in properties[section] and properties[section] in tex
        assert files[f"statement-sections/english/{section}.tex"].decode() == properties[section]
    examples = re.findall(r"\\exmpfile\{(.*)\}\{(.*)\}", tex)
    shown = [tuple(files[f"statements/english/{name}"] for name in pair) for pair in examples]
    given = [(one["input"].encode(), one["output"].encode()) for one in properties["sampleTests"]]
    assert shown == given == problems.load("queen").samples()


def test_the_editorial_has_its_tables_and_is_kept_from_contestants():
    files = files_before_tests("flood")
    tex = files["statements/english/tutorial.tex"].decode()
    assert tex.startswith("\\begin{tutorial}{Flood}\n\n\\textbf{Hints}")
    assert (
        "{|l|l|}\n\\hline\n\\textbf{\\textit{L}} & \\textbf{Cost} \\\\ \\hline\n4 & 1 \\\\" in tex
    )
    assert "\\begin{lstlisting}\n0 0 2\n1 3 0\n\\end{lstlisting}" in tex
    public = [name for name in files if name.startswith("statements/.html/russian/")]
    assert public == ["statements/.html/russian/problem.html"]


def test_the_tex_is_safe_for_pdflatex_and_for_polygons_html(problem):
    for name, data in files_before_tests(problem.name).items():
        if name.endswith(".tex"):
            assert not re.findall(r"[^\n -~А-яЁё«»“”—]|\$\$|\\section|\\emph", data.decode()), name


def test_the_validator_exits_with_zero_for_a_valid_input(problem):
    command = [
        sys.executable,
        "-IS",
        "-c",
        files_before_tests(problem.name)["files/validate.py"],
        "--group",
        "1",
    ]
    sample = problem.samples()[0][0]
    for text, code in (sample, 0), (sample.replace(b"\n", b"\r\n"), 0), (b"0" + sample, 3):
        assert subprocess.run(command, input=text).returncode == code
