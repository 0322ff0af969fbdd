"""The page that a pupil gets for a program that failed."""

import shutil

import pytest
from helpers import DANCE, gridwork, solution
from pages import click, drawn, resize

from gridwork.page.attempts import Attempt


def feedback_alone(folder, code):
    """Grade one program, and leave nothing but a copy of its page."""
    work = folder / "work"
    (work / "class").mkdir(parents=True)
    (work / "class" / "Иванов.py").write_text(code)
    assert gridwork("grade", "queen", "class", "--feedback", "pages", cwd=work).returncode == 0
    page = next(path for path in (work / "pages").rglob("*.html") if path.name != "index.html")
    shutil.copy(page, folder / "мой отзыв.html")
    shutil.rmtree(work)
    return (folder / "мой отзыв.html").as_uri()


@pytest.fixture(scope="session")
def wrong_answer(tmp_path_factory):
    code = solution("queen", "equal_numbers.py").read_text()
    return feedback_alone(tmp_path_factory.mktemp("wrong"), code)


@pytest.fixture(scope="session")
def compile_error(tmp_path_factory):
    return feedback_alone(tmp_path_factory.mktemp("broken"), "print('<b>'")


def test_a_feedback_page_works_when_copied_alone(wrong_answer, tab, tmp_path):
    resize(tab, 360, 640)
    tab.goto(wrong_answer)
    text = tab.inner_text("body")
    assert "WA on test 0" in text and "Why: " in text and "gridwork " not in text
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360

    (replay := tmp_path / "replay.html").write_text(tab.get_attribute("button", "data-page"))
    tab.goto(f"{replay.as_uri()}#start")
    assert drawn(tab)[0] and "Why: " not in tab.inner_text("body")
    tab.get_by_role("button", name="Show the answer").click()
    assert "Why: " in tab.inner_text("#findings")
    click(tab, 0)
    assert tab.inner_text("#cell").startswith("row 1, column 1")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_index_fits_a_phone_and_links_to_its_pages(language, tab, tmp_path):
    (tmp_path / f"{'Иванов' * 12}.py").write_text(f"import {'x' * 200}")
    gridwork("grade", "queen", ".", "--feedback", "pages", "--lang", language, cwd=tmp_path)
    resize(tab, 360, 640)
    tab.goto((tmp_path / "pages" / "index.html").as_uri())
    tab.check("#names")
    assert "x" * 99 in tab.inner_text("#mistakes .code")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    tab.goto(tab.evaluate("document.querySelector('a.name').href"))
    assert "RE" in tab.inner_text(".pair b")


def test_a_compile_error_shows_the_message_and_no_test(compile_error, tab):
    tab.goto(compile_error)
    assert tab.inner_text(".pair b") == "CE: the program does not compile"
    assert (
        "print('<b>'" in tab.inner_text(".pair pre") and tab.inner_text(".guilty") == "print('<b>'"
    )
    assert tab.locator("button, .columns, pre b, .code b").count() == 0


def test_every_wrong_value_is_marked_in_both_texts(tab, show):
    show(tab, "dance", DANCE, attempt=Attempt("WA", "4 3 2\n1 6 7 8\n"))
    assert tab.locator("#expected mark").all_inner_texts() == ["2", "3", "5"]
    assert tab.locator("#got mark").all_inner_texts() == ["3", "2", "7", "8"]
    assert tab.text_content("#got") == "4 3 2\n1 6 7 8\n"
    assert not tab.is_visible("#download")
