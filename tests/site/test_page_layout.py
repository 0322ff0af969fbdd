"""Every sort of page fits a phone, keeps its formulas whole, and draws marks on their cells."""

import html
import re

import pytest
from helpers import DANCE
from pages import MAGENTA, SETTLED, enter, resize

from gridwork import problems
from gridwork.diagnosis.report import Report
from gridwork.export import printable
from gridwork.judging import suite
from gridwork.judging.generated import GeneratedSuite
from gridwork.judging.protocol import CompileError
from gridwork.judging.verdicts import Verdict
from gridwork.page.attempts import Attempt
from gridwork.page.report import report_page
from gridwork.wording import LANGUAGES, statements

WIDTH = "document.documentElement.scrollWidth"
# In a column with no width, a line breaks wherever it may.
BROKEN = r"""pattern => {
  Object.assign(document.body.style, { width: 0, overflowWrap: "normal" });
  const found = [];
  for (const block of document.querySelectorAll("p, li, td, th, h2")) {
    const places = [], walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (let at = 0; at < walker.currentNode.length; at++) places.push([walker.currentNode, at]);
    }
    const middle = index => {
      const range = new Range(), [node, at] = places[index];
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      const { top, bottom } = [...range.getClientRects()].at(-1);
      return (top + bottom) / 2;
    };
    for (const { 0: text, index } of block.textContent.matchAll(new RegExp(pattern, "g"))) {
      found.push([text, Math.abs(middle(index) - middle(index + text.length - 1)) > 8]);
    }
  }
  return found;
}"""
WHOLE = r"Wrong\sBoard|O\(.*?\)|Σ.*?\)|\(v.*?\)|\d(\s\d+)+|\d\s(MB|МБ)|\S+(\s[≤<>=+−×]\s\S+)+"
# Where the pixels of one colour lie, and where a cell does.
PLACES = """async ([[r, g, b], cell]) => {
  const canvas = document.getElementById("canvas"), xs = [], ys = [];
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  for (let at = 0; at < data.length; at += 4) {
    const difference = Math.hypot(data[at] - r, data[at + 1] - g, data[at + 2] - b);
    if (difference > 30 || data[at + 3] < 200) continue;
    xs.push((at / 4) % canvas.width);
    ys.push(Math.floor(at / 4 / canvas.width));
  }
  const { x, y, width, height } = (await import("page/main")).replay.lens.boxOf(cell);
  const span = all => [Math.min(...all), Math.max(...all) + 1];
  return xs.length ? [[...span(xs), x, x + width], [...span(ys), y, y + height]] : null;
}"""
DROP = 224, 48, 30


def handouts(language):
    for problem in map(problems.load, problems.names()):
        for text in statements.statement, statements.editorial:
            yield printable.page(text(problem, language), language).decode()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_statement_or_editorial_is_wider_than_a_phone(language, tab):
    resize(tab, 360, 640)
    for page in handouts(language):
        tab.set_content(page)
        assert tab.evaluate(WIDTH) <= 360, tab.title()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_replay_or_feedback_is_wider_than_a_phone(language, tab, show, tmp_path):
    resize(tab, 360, 640)
    long = "я" * 300
    attempt = Attempt(long, f"1 {long} " * 50, (long,), long)
    for name, family in ("flood", "deep"), ("queen", "knight"), ("dance", "random"):
        case = suite.generate(problems.load(name), family, (40, 40))
        for one in None, attempt:
            show(tab, name, case, long, attempt=one, language=language)
            enter(tab, "#goto", "40,40")
            assert tab.evaluate(WIDTH) <= 360, name
    page = report_page(
        Report(Verdict.CE, CompileError(long), suite=GeneratedSuite(problems.load("queen"))),
        long,
        language,
    )
    (tmp_path / "unrun.html").write_bytes(page)
    tab.goto((tmp_path / "unrun.html").as_uri())
    assert long in tab.inner_text("#errors") and tab.evaluate(WIDTH) <= 360


@pytest.mark.parametrize("language", LANGUAGES)
def test_formulas_numbers_and_answers_never_break(language, tab):
    for page in handouts(language):
        tab.set_content(page)
        found = tab.evaluate(BROKEN, WHOLE)
        assert found and [text for text, is_broken in found if is_broken] == []


def assert_marked(page, colour, cell):
    """The mark's middle is in the cell, give or take the width of its line."""
    places = page.evaluate(PLACES, [list(colour), cell])
    assert places, (colour, "is not drawn")
    for start, end, cell_start, cell_end in places:
        assert cell_start - 1.5 <= (start + end) / 2 <= cell_end + 1.5, (colour, places)
        assert end - start >= 4, (colour, "is clipped")


@pytest.mark.parametrize("size", [(1280, 800), (360, 640)])
@pytest.mark.parametrize("cell", [0, 78 * 100 + 83, 99 * 100 + 99])
def test_a_mark_is_on_its_own_cell_at_every_zoom(cell, size, tab, show):
    depths, printed = ["0"] * 10_000, ["0"] * 10_000
    depths[cell], printed[cell] = "9", "1"
    row, column = (one + 1 for one in divmod(cell, 100))
    text = " ".join([f"100 100 {row} {column} 1 /", *depths, *map(str, range(1, 10_001))])
    resize(tab, *size)
    show(tab, "flood", text, attempt=Attempt("WA", " ".join(printed)))
    tab.keyboard.press("Escape")
    tab.keyboard.press("0")
    tab.evaluate(SETTLED)
    for _ in range(9):
        for colour in DROP, MAGENTA:
            assert_marked(tab, colour, cell)
        tab.keyboard.press("+")


def test_the_drop_of_a_late_second_is_on_its_pit(tab, show):
    show(tab, "flood", suite.generate(problems.load("flood"), "deep", (100, 100)))
    tab.click("#fit")
    enter(tab, "#second", 412852307009)
    assert "goes to row 79, column 84" in tab.inner_text("#status")
    assert_marked(tab, DROP, 78 * 100 + 83)


@pytest.mark.parametrize("language", LANGUAGES)
def test_without_scripts_a_page_says_so(language, tab, visitor, show):
    text = show(tab, "dance", DANCE, language=language).read_text("utf-8")
    assert "JavaScript" not in tab.inner_text("body")
    other = visitor.new_page()  # `tab` would take the blocked script for a fault
    other.set_content(f'<iframe sandbox="allow-same-origin" srcdoc="{html.escape(text)}"></iframe>')
    shown = other.evaluate("frames[0].document.body.innerText")
    assert re.fullmatch(r".* test\s+[^\n]*JavaScript[^\n]*\s*", shown)
