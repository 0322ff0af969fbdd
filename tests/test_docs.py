"""The manual's commands run and print what it shows. `...` stands for any text."""

import doctest
import os
import re

import pytest
from helpers import DANCE, FEW_LANGUAGES, ROOT, gridwork, shell, warm_shell
from warm.inline import VARIABLE as INLINE

from gridwork.wording import LANGUAGES, statements
from gridwork.wording.catalogues import translate

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8").lower())
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def without_figures(text):
    return re.sub(r" +[\d.]+ s +[\d.]+ MB", "", text)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
@pytest.mark.toolchain
def test_transcripts(page, tmp_path, inline, monkeypatch):
    (tmp_path / "src").symlink_to(ROOT / "src")
    for entry in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, shown = entry.partition("\n")
        with monkeypatch.context() as patch:
            if "segment" in command:  # a folder's own programs need real processes
                patch.delenv(INLINE)
            result = warm_shell(command, tmp_path, **FEW_LANGUAGES)
        pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", without_figures(shown))))
        assert re.fullmatch(pattern, without_figures(result.stdout), re.DOTALL), result
        assert shown or result.returncode == 0, (command, result.stderr)


@pytest.mark.parametrize("page", [p for p in PAGES if ".ru" in p.name], ids=lambda p: p.name)
def test_a_russian_page_has_its_twins_commands(page):
    def commands(path):
        shown = re.findall(r"(?m)^\$ .*", "".join(blocks(path, "console"))) + blocks(path, "sh")
        return [command.replace(" --lang ru", "") for command in shown] + blocks(
            path, "(?:bash|bat)"
        )

    assert commands(page) == commands(page.with_name(page.name.replace(".ru", ""))) != []


@pytest.mark.toolchain
def test_the_helps_examples_run(tmp_path):
    (tmp_path / "input.txt").write_text(DANCE)
    # This failure needs no search for its cause.
    (tmp_path / "solution.py").write_text("import msvcrt, termios")
    examples = re.findall(r"(?m)^  (gridwork .*)", gridwork("--help").stdout)
    assert len(examples) > 10
    for command in examples:
        command = command.removesuffix(" --watch")  # it never ends; test_watch.py runs it
        if (name := command.split()[1]) not in ("serve", "site"):  # tests/site runs these
            result = warm_shell(command, tmp_path, **FEW_LANGUAGES)
            assert result.returncode == (name in ("judge", "stress")), result


def test_make_commands_exist():
    """CI runs demo, test and lint, and the untimed half of check-packages."""
    commands = [line for page in PAGES for line in "".join(blocks(page, "sh")).splitlines()]
    assert "make test" in commands
    for command in commands:
        assert command.startswith("make ") and shell(f"{command} -n", ROOT).returncode == 0


def test_library_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs/library.md"), False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
    for link, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)", page.read_text("utf-8")):
        assert anchor in anchors(page.parent / link if link else page), link


@pytest.mark.parametrize("language", LANGUAGES)
def test_statements_are_current(problem, language):
    path = ROOT / "docs" / "statements" / f"{problem.name}.{language}.md"
    if os.environ.get("UPDATE"):
        path.write_text(statements.statement(problem, language), "utf-8")
    assert gridwork("statement", problem.name, "--lang", language).stdout == path.read_text("utf-8")
    editorial = gridwork("editorial", problem.name, "--lang", language).stdout
    assert editorial.startswith(f"# {translate(problem.title, language)}: ")
