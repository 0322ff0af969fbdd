import io
import os
import subprocess
import sys
import zipfile
from itertools import cycle, takewhile
from pathlib import Path

import pytest
import yaml
from helpers import assert_refused, contents, gridwork, output_of, suite_texts

from gridwork import problems
from gridwork.core.files import write_folder
from gridwork.export import latex, packages
from gridwork.export.formats import FORMATS
from gridwork.wording import LANGUAGES, statements
from gridwork.wording.catalogues import translate

PYTHONS = "this", "python3.8", "pypy3"
NASTY = 'O\'Neil: "a" #b {c} \\input %d\n- ё: null'


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.toolchain
def test_the_python_file_passes_the_suite(problem, python, tmp_path):
    """Every Python runs the small tests. They take turns at the large ones, which are slow."""
    path = {"this": sys.executable, "python3.8": os.environ.get("PYTHON38")}.get(python) or python
    try:
        subprocess.run([path, "-c", ""], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"{python} is not installed")
    gridwork("export", problem.name, "--format", "python", "-o", tmp_path / "a.py", check=True)
    for turn, (name, text, answer) in zip(cycle(PYTHONS), suite_texts(problem.name)):
        if len(text) < 20_000 or turn == python:
            assert output_of([path, "-IS", tmp_path / "a.py"], text) == answer, name


def test_the_cpp_file_is_the_tested_one(problem):
    source = problem.folder / "solutions" / "accepted" / f"{problem.name}.cpp"
    assert gridwork("export", problem.name, "--format", "cpp").stdout == source.read_text()


@pytest.mark.parametrize(
    ("kind", "folder"), [("kattis", "problem_statement"), ("icpc", "statement")]
)
def test_a_package_is_whole_and_repeatable(kind, folder, tmp_path):
    for name in "one", "two":
        rights = "--license", "cc by-sa", "--rights-owner", NASTY
        result = gridwork(
            "export", "flood", "--format", kind, "-o", tmp_path / name, *rights, fresh=True
        )
        assert (result.returncode, result.stderr) == (0, "")
    files = contents(tmp_path / "one")
    assert files == contents(tmp_path / "two")
    metadata = yaml.safe_load(files["problem.yaml"])
    assert (metadata["license"], metadata["rights_owner"]) == ("cc by-sa", NASTY)
    assert metadata["limits"]["memory"] == 512
    assert r"$\le$ 10$^{12}$" in files[f"{folder}/problem.ru.tex"].decode()
    for name, text, answer in suite_texts("flood"):
        stem = f"data/{'sample' if 'sample' in name else 'secret'}/{name}"
        assert (files[f"{stem}.in"], files[f"{stem}.ans"]) == (text, answer)
    submissions = tmp_path.glob("one/submissions/*/*")
    assert len(list(submissions)) == len(problems.load("flood").solutions("*"))


def test_the_validator_stands_alone(problem):
    files = packages.kattis(problem, packages.Options({}, "en"))
    code = next(data for name, data in files if name == "input_validators/validate.py")
    sample = problem.samples()[0][0]
    for text, expected in (sample, 42), (sample + b"\n", 43), (b"0" + sample, 43), (b"\xff", 43):
        assert (
            subprocess.run([sys.executable, "-IS", "-c", code], input=text).returncode == expected
        )


def test_the_answer_validator_wants_the_inputs_shape(tmp_path):
    queen = problems.load("queen")
    code = next(
        data
        for name, data in packages.icpc(queen, packages.Options({}, "en"))
        if name.startswith("answer_val")
    )
    (tmp_path / "in").write_text("1 2 0\n0 5\n")
    command = [sys.executable, "-IS", "-c", code, tmp_path / "in"]
    for text, expected in (b"0 1\n", 42), (b"Wrong Board\n", 42), (b"0\n1\n", 43), (b"No\n", 43):
        assert subprocess.run(command, input=text).returncode == expected


def test_domjudge_zip(tmp_path):
    words = "export", "flood", "--format", "domjudge", "--lang", "ru"
    for name in "a.zip", "b.zip":
        gridwork(*words, "-o", tmp_path / name, fresh=True)
    data = (tmp_path / "a.zip").read_bytes()
    assert data == (tmp_path / "b.zip").read_bytes()
    archive = zipfile.ZipFile(io.BytesIO(data))
    metadata = yaml.safe_load(archive.read("problem.yaml"))
    assert not {"license", "rights_owner", "author"} & set(metadata)
    assert (metadata["name"], metadata["validation"]) == ("Потоп", "custom")
    assert archive.read("domjudge-problem.ini") == b"timelimit = 5\n"
    page = archive.read("problem.html").decode()
    assert "<h2>Входные данные</h2>" in page and "2 2 1 1 10" in page and "http" not in page
    assert archive.read("data/sample/01-sample.ans") == b"0 5\n5 10\n"


def test_latex_escaping():
    assert latex.escape("50% of {a_b} \\ 10¹²") == r"50\% of \{a\_b\} \textbackslash{} 10$^{12}$"


@pytest.mark.parametrize("kind", ["python", "kattis", "domjudge", "polygon"])
def test_nothing_is_overwritten_without_force(kind, tmp_path):
    (tmp_path / "out").mkdir()
    target = "problem.yaml" if kind == "kattis" else "earlier"
    for name in target, "notes":
        (tmp_path / "out" / name).write_text("mine")
    before = contents(tmp_path)
    words = (
        "export",
        "flood",
        "--format",
        kind,
        "-o",
        "out" if kind == "kattis" else "out/earlier",
    )
    assert_refused(gridwork(*words, cwd=tmp_path), "--force")
    assert contents(tmp_path) == before
    assert gridwork(*words, "--force", cwd=tmp_path).returncode == 0
    after = contents(tmp_path)
    assert after["out/notes"] == b"mine" != after[f"out/{target}"]
    assert not any(".gridwork" in name for name in after)


@pytest.mark.parametrize("moves", range(4))
def test_an_interruption_at_any_step_changes_nothing(moves, tmp_path, monkeypatch):
    (tmp_path / "old").write_text("mine")
    replace, done = Path.replace, []

    def interrupted(source, target):
        done.append(replace(source, target))
        if len(done) == moves + 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, [("a/b/c", b"1"), ("old", b"2"), ("new", b"3")], overwrite=True)
    assert contents(tmp_path) == {"old": b"mine"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "needs -o"),
        (["-o", "a", "--license", "mit"], "invalid choice"),
        (["-o", "a", "--license", "public domain", "--rights-owner", "X"], "public domain"),
    ],
)
def test_refusals(words, cause, tmp_path):
    assert_refused(gridwork("export", "flood", "--format", "icpc", *words, cwd=tmp_path), cause)
    assert contents(tmp_path) == {}


def first_files(kind, name, language="en"):
    """Return the package's files that come before its tests, which are slow to generate."""
    files = FORMATS[kind].files(problems.load(name), packages.Options({"license": "cc0"}, language))
    return dict(takewhile(lambda file: not file[0].endswith(".in"), files))


@pytest.mark.parametrize(
    ("name", "seconds", "megabytes"), [("flood", 5, 512), ("queen", 2, 256), ("dance", 4, 512)]
)
def test_metadata(name, seconds, megabytes):
    problem = problems.load(name)
    shared = {"uuid": problem.uuid, "source": problem.origin, "license": "cc0"}
    icpc = first_files("icpc", name)
    assert yaml.safe_load(icpc["problem.yaml"]) == {
        **shared,
        "problem_format_version": "2025-09",
        "type": "pass-fail",
        "name": {"en": problem.title, "ru": translate(problem.title, "ru")},
        "limits": {"time_limit": seconds, "memory": megabytes},
    }
    for group in "sample", "secret", "valid_output":
        assert (
            icpc[f"data/{group}/test_group.yaml"] == b"output_validator_args:\n- case_sensitive\n"
        )
    legacy = {
        **shared,
        "name": problem.title,
        "limits": {"memory": megabytes},
        "validation": "custom",
    }
    for kind in "kattis", "domjudge":
        assert yaml.safe_load(first_files(kind, name)["problem.yaml"]) == legacy
    assert (
        first_files("domjudge", name)["domjudge-problem.ini"] == f"timelimit = {seconds}\n".encode()
    )


def test_a_latex_statement_has_its_parts_but_no_samples():
    tex = first_files("kattis", "queen")["problem_statement/problem.en.tex"].decode()
    assert (
        "\\problemname{Adventures on a Chessboard}\n\nA queen stands on a board of \\emph{m}" in tex
    )
    assert "\\section*{Limits}\n\n\\begin{itemize}\n\\item 1 $\\le$ \\emph{m} $\\le$ 300" in tex
    assert "\\texttt{Wrong Board}" in tex and "Example" not in tex


def test_a_zip_has_the_same_bytes_on_any_system():
    (entry,) = zipfile.ZipFile(io.BytesIO(packages.as_zip([("a/b", b"x" * 999)]))).infolist()
    assert (entry.create_system, entry.external_attr >> 16, entry.date_time[0]) == (
        3,
        0o100644,
        1980,
    )
    assert entry.compress_size < 99


@pytest.mark.parametrize("language", LANGUAGES)
def test_icpc_has_the_editorial_without_its_groups(problem, language):
    text = first_files("icpc", problem.name)[f"solution/solution.{language}.md"].decode()
    whole = statements.editorial(problem, language)
    assert text.count("\n## ") == whole.count("\n## ") - 1
    assert set(text.splitlines()) < set(whole.splitlines())
    assert "Group 1" not in text and "Группа 1" not in text


@pytest.mark.parametrize(
    ("rights", "noted"),
    [
        (["--license", "cc by"], True),
        (["--license", "cc by", "--rights-owner", "X"], False),
        (["--license", "public domain"], False),
        (["--license", "unknown"], False),
    ],
)
def test_a_licence_that_lacks_its_owner_gets_a_note(rights, noted, tmp_path):
    result = gridwork("export", "flood", "--format", "domjudge", "-o", tmp_path / "a.zip", *rights)
    assert result.returncode == 0
    if noted:
        assert "--rights-owner" in result.stderr and "author unknown" in result.stderr
    else:
        assert result.stderr == ""
