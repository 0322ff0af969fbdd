"""The replay pages: what they say and draw."""

import re

import numpy as np
import pytest
from helpers import DANCE, ROOT, gridwork, judge, shuffled, solution
from pages import MAGENTA, ORANGE, VIOLET, centre, click, drawn, enter, pixels, ungrouped
from references.dance import cross
from references.flood import flood

from gridwork import problems
from gridwork.core.contract import Case
from gridwork.formats.printing import format_answer
from gridwork.judging import suite
from gridwork.judging.inprocess import InProcess
from gridwork.page.attempts import Attempt
from gridwork.page.report import report_page

LEVELLING = "2 2 1 1 400 / 0 300 / 300 300 / 1 3 / 2 4"


def test_every_view_declares_the_type_that_tsc_holds_it_to():
    folders = [problems.load(name).folder for name in problems.names()]
    declaration = r"/\*\* @type \{MakeView(<\w+>)?\} \*/\nexport function makeView\("
    for folder in *folders, ROOT / "tests" / "toy":
        assert re.search(declaration, (folder / "view.js").read_text("utf-8")), folder


@pytest.mark.parametrize("family", ["shallow", "comb", "one-lost", "checker"])
def test_flood_shows_the_rules_state_at_every_second(family, page, show):
    case = suite.generate(problems.load("flood"), family, (3, 4))
    (depths, labels), (x, y, k) = (grid.tolist() for grid in case.grids), case.params
    show(page, "flood", case)
    page.keyboard.press("Home")
    for second in range(k + 1):
        state = flood(depths, labels, (x - 1, y - 1), second)
        assert drawn(page) == (np.ravel(state).tolist(), np.ravel(labels).tolist())
        assert page.inner_text("#status").startswith(f"Second {second} of {k}")
        page.keyboard.press("ArrowRight")


def test_flood_jumps_to_any_event_or_second_exactly(page, show):
    depths, labels = (
        np.array([[2**60 + 1, 0, 2**60 + 7], [5, 10**12, 9]]),
        np.arange(6).reshape(2, 3),
    )
    case = Case((depths, labels), (1, 2, 2**62))
    show(page, "flood", case)

    def check():
        second = int(re.search(r"\d+", ungrouped(page.inner_text("#status")))[0])
        expected = problems.load("flood").solve(case._replace(params=(1, 2, second)))
        assert drawn(page)[0] == expected.ravel().tolist()
        return second

    for step in range(0, int(page.get_attribute("#slider", "max")) + 1, 17):
        page.fill("#slider", str(step))
        check()
    enter(page, "#second", 10**12 + 1)
    assert check() == 10**12 + 1


def test_queen_plays_her_route(page, show):
    show(page, "queen", "2 2 2\n10 30\n0 20\n")
    assert drawn(page) == ([10, 30, 20], [1, 3, 2])
    assert pixels(page, ORANGE) == 0
    page.click("#first")
    assert page.inner_text("#status") == "The queen starts on 10 at row 1, column 1."
    page.click("#play")
    page.get_by_text("Move 2 of 2, from 20 at row 2, column 2 to 30 at row 1, column 2.").wait_for()
    assert page.inner_text("#play") == "Play"


def test_queen_opens_on_the_offending_move(page, show):
    show(page, "queen", "2 4 5\n10 20 30 40\n0 50 60 0\n")
    assert re.match("Move 4 .* not along a row", page.inner_text("#status"))
    assert pixels(page, ORANGE) > 100


def test_queens_empty_board(page, show):
    show(page, "queen", "1 1 0\n0\n")
    assert "the count of numbers is 0" in page.inner_text("#answer")


def test_dance_compares_two_chosen_cells(page, show):
    heights = [[1, 6, 4], [5, 2, 3]]
    show(page, "dance", DANCE)
    assert drawn(page) == ([1, 6, 4, 5, 2, 3], [4, 2, 3, 1, 6, 5])
    page.hover("#canvas", position=centre(page, 4))
    assert page.inner_text("#tooltip") == "row 2, column 2: height 2, rank 6"
    click(page, 0)
    assert page.locator("#panel td").all_inner_texts() == list(map(str, cross(heights, 0, 0)))
    for key in "ArrowRight", "ArrowRight", "Enter":
        page.press("#board", key)
    assert page.locator("#panel td").all_inner_texts()[1::2] == list(map(str, cross(heights, 0, 2)))
    assert page.inner_text("#panel mark") == "3"
    assert page.inner_text("#status").endswith("height 3, at row 2, column 3.")


@pytest.mark.parametrize(
    ("name", "family", "shape"),
    [
        ("flood", "deep", (100, 100)),
        ("queen", "full", (300, 300)),
        ("dance", "random", (707, 707)),
        ("dance", "random", (2, 250_000)),
        ("dance", "random", (250_000, 2)),
    ],
)
def test_the_last_cell_of_the_largest_is_within_reach(name, family, shape, page, show):
    problem = problems.load(name)
    case = suite.generate(problem, family, shape)
    assert show(page, name, case).stat().st_size < 15_000_000
    enter(page, "#goto", "{},{}".format(*shape))
    assert drawn(page)[name != "flood"][-1] == problem.solve(case)[-1, -1]


def test_users_text_stays_text(page, show):
    nasty = '</script><!--<script><img src=x onerror="throw 1"> $data \u2028'
    show(page, "dance", DANCE, nasty, attempt=Attempt(nasty, "4 " + nasty, (nasty,), nasty))
    assert page.locator("img").count() == 0
    keys = "#name", "#verdict", "#findings", "#errors"
    assert [page.text_content(key) for key in keys] == [nasty] * 4
    assert page.text_content("#got") == "4 " + nasty


def test_the_judge_marks_wrong_cells(page, tmp_path, inline):
    source = solution("dance", "own_height_twice.py")
    assert gridwork("judge", "dance", source, "--html", tmp_path / "a.html").returncode == 1
    page.goto((tmp_path / "a.html").as_uri())
    expected, got = (page.inner_text(key).split() for key in ("#expected", "#got"))
    for cell, (right, printed) in enumerate(zip(expected, got, strict=True)):
        page.hover("#canvas", position=centre(page, cell))
        assert (f"printed {printed}" in page.inner_text("#tooltip")) == (right != printed)
    assert pixels(page, MAGENTA) > 100


def test_a_failure_page_has_all_that_the_judge_said(page, tmp_path):
    source, path = solution("flood", "no_pit_left.py"), tmp_path / "a.html"
    gridwork("judge", "flood", source, "--html", path, "--save", tmp_path)
    page.goto(path.as_uri())
    assert page.inner_text("#name") == "no_pit_left.py"
    assert page.text_content("#input") == (tmp_path / "counterexample.in").read_text()
    assert "IndexError" in page.inner_text("#errors")
    assert re.search(r"no_pit_left\.py, line \d+", page.inner_text("#findings"))

    gridwork("judge", "queen", solution("queen", "equal_numbers.py"), "--html", path)
    page.goto(path.as_uri())
    assert re.match("Why: The answer is Wrong Board.*Hint: ", page.text_content("#findings"))


def test_a_long_output_shows_where_it_differs_and_leads_to_each_wrong_cell(page, show):
    case = Case((shuffled(60, 70),))
    answer = problems.load("dance").solve(case)
    printed = answer.copy()
    wanted = answer[40, 5], answer[59, 69]
    printed[40, 5] = printed[59, 69] = 99999
    show(page, "dance", case, attempt=Attempt("WA", format_answer(printed).decode()))
    assert page.inner_text("#wrong-count") == "Wrong cells: 2 of 4,200."
    assert page.locator("#attempt mark").all_inner_texts() == [*map(str, wanted), "99999", "99999"]
    assert f"{answer[40, 4]} 99999 {answer[40, 6]}" in page.inner_text("#got")
    for row, column in (41, 6), (60, 70), (41, 6):
        assert page.inner_text("#cell").startswith(f"row {row}, column {column}:")
        assert answer[row - 1, column - 1] in drawn(page)[1]
        page.click("#next-wrong")


def test_a_russian_page_has_no_english(problem, page, show):
    sample = problem.samples()[-1][0].decode()
    show(page, problem.name, sample, "1", attempt=Attempt("WA", "9", errors="1"), language="ru")
    for button in "#first", "#next", "#last":
        page.click(button)
        enter(page, "#goto", "?")
        titles = page.eval_on_selector_all("[title]", "all => all.map(one => one.title).join()")
        words = set(re.findall("[A-Za-z]{3,}", page.inner_text("body") + titles))
        assert words <= {"Home", "End", "Enter", "Escape", "Ctrl", "Wrong", "Board"}
    assert page.get_attribute("html", "lang") == "ru"


def test_the_chosen_cells_description_follows_the_second(page, show):
    show(page, "flood", LEVELLING)
    click(page, 1)
    enter(page, "#second", 200)
    assert page.inner_text("#cell").startswith("row 1, column 2: depth 200 (at first 300)")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1 2 1 1 1 / 2 9 / 1 2", "stays in row 1, column 1: the entry is itself a pit. Its depth"),
        ("1 3 1 2 1 / 3 0 2 / 1 2 3", "goes to row 1, column 1, the deepest pit in reach"),
        ("1 3 1 2 1 / 1 0 1 / 1 2 3", "column 3: of the 2 deepest .* label, 3. It is now full"),
        ("1 1 1 1 3 / 1 / 1", "no pit is left; units lost: 2"),
    ],
)
def test_flood_says_which_pit_got_the_unit_and_why(text, reason, page, show):
    show(page, "flood", text)
    assert re.search(reason, page.inner_text("#status"))
    assert (pixels(page, (224, 48, 30)) > 20) == ("lost" not in reason)


def test_the_slider_reaches_the_middle_of_a_long_levelling(page, show):
    show(page, "flood", suite.generate(problems.load("flood"), "huge", (100, 100)))
    page.fill("#slider", str(int(page.get_attribute("#slider", "max")) // 2))
    second = int(ungrouped(page.input_value("#second")))
    assert 4 * 10**11 < second < 6 * 10**11
    page.click("#next")
    assert page.inner_text("#status").startswith(f"Second {second + 1:,} of")


def test_typing_a_second_pauses_play(page, show):
    show(page, "flood", LEVELLING)
    page.click("#play")
    page.fill("#second", "20")
    assert page.inner_text("#play") == "Play"
    page.wait_for_timeout(200)
    assert page.input_value("#second") == "20"


def test_what_is_typed_is_understood_or_refused_in_words(page, show):
    show(page, "flood", f"2 12 1 1 {10**12} " + "0 " * 24 + " ".join(map(str, range(1, 25))))
    for text, second in {"10^11": 10**11, "500 000": 500_000, "5e3": 5000, " 7 ": 7}.items():
        enter(page, "#second", text)
        assert page.inner_text("#status").startswith(f"Second {second:,} of")
        assert not page.is_visible("#step-complaint")
    for text in "abc", "-1", "1.5", "1,5", "12 34", "", "10^13":
        enter(page, "#second", text)
        assert page.inner_text("#status").startswith("Second 7 of")
        assert "from 0 to" in page.inner_text("#step-complaint")
    for text in "2,3", "2 3", "(2; 3)":
        enter(page, "#goto", text)
        assert page.inner_text("#cell").startswith("row 2, column 3")
        assert not page.is_visible("#cell-complaint")
    for text in "1,12,2", "1,250,000", "-1,2", "1.5", "3,1", "0,1", "":
        enter(page, "#goto", text)
        assert page.inner_text("#cell").startswith("row 2, column 3")
        assert "from 1,1 to 2,12" in page.inner_text("#cell-complaint")


def test_a_knights_move_beside_a_repeat_is_not_shown_as_legal(page, show):
    show(page, "queen", "4 5 3 / 1 0 0 0 0 / 0 0 2 0 0 / 0 0 0 0 2 / 0 3 0 0 0")
    page.click("#first")
    page.click("#next")
    assert "not along a row, column or diagonal" in page.inner_text("#status")
    ((mark, *ends),) = page.evaluate("import('page/main').then(main => main.replay.scene.arrows)")
    assert (mark["label"], mark["dashed"], ends) == ("not a queen's move", True, [0, 7])


def test_queen_lists_each_kind_of_cause(page, show):
    show(page, "queen", "3 8 10 / 1 1 1 1 1 1 1 1 / 2 0 0 0 0 0 0 0 / 0 0 3 0 0 0 0 0")
    causes = page.inner_text("#panel")
    assert causes.count("stands again") == 7
    assert "the count of numbers" in causes and "is not along a row" in causes
    assert page.inner_text("#answer").endswith("There are 8 more faults.")


def test_queen_marks_every_cell_at_fault(page, show):
    show(page, "queen", Case((shuffled(40, 40),), (1599,)))
    marks = page.evaluate("import('page/main').then(main => main.replay.scene.marks)")
    (bad,) = (cells for mark, cells in marks if "breaks a rule" in mark.get("label", ""))
    assert len(bad) > 1550
    assert re.search(r"and \d,\d{3} more of this kind", page.inner_text("#panel"))


@pytest.mark.parametrize("how", ["button", "key"])
def test_dances_marks_are_the_legends_and_can_be_cleared(how, page, show):
    show(page, "dance", DANCE)
    colours = (0, 80, 208), ORANGE, VIOLET
    untouched = page.locator("#canvas").screenshot()
    click(page, 0, 2)
    assert [pixels(page, colour) > 100 for colour in colours] == [True, True, False]
    page.click("#clear") if how == "button" else page.keyboard.press("Escape")
    page.hover("h1")
    page.evaluate("document.activeElement.blur()")
    assert page.locator("#canvas").screenshot() == untouched
    assert page.inner_text("#cell") == page.inner_text("#panel") == ""


def test_dance_leads_to_the_deciding_height_and_keeps_the_comparison(page, show):
    show(page, "dance", Case((shuffled(200, 200),)))
    enter(page, "#goto", "1,1")
    enter(page, "#goto", "200,200")
    sentence = page.inner_text("#status")
    height = int(re.search(r"has height (\d+)", ungrouped(sentence))[1])
    assert height not in drawn(page)[0]
    page.click("#decider")
    assert height in drawn(page)[0] and page.inner_text("#status") == sentence


def test_dance_steps_on_from_a_typed_rank_or_a_chosen_cell(page, show):
    show(page, "dance", DANCE)
    enter(page, "#rank", 5)
    assert page.inner_text("#cell") == "row 2, column 3: height 3, rank 5"
    click(page, 1)
    page.click("#next")
    assert re.search(r"\(rank 2\) comes before .*\(rank 3\)", page.inner_text("#status"))


def test_the_page_opens_on_the_cells_asked_about_and_its_address_keeps_the_choice(page, tmp_path):
    (tmp_path / "input.txt").write_text(DANCE)
    path, cells = tmp_path / "a.html", ("--cell", "1,1", "--cell", "1,3")
    gridwork("explain", "dance", tmp_path / "input.txt", *cells, "--html", path)
    page.goto(path.as_uri())
    assert page.inner_text("#name") == "input.txt"
    assert page.inner_text("#status").endswith("height 3, at row 2, column 3.")
    page.click("#last")
    address, sentence = page.url, page.inner_text("#status")
    assert address.endswith("#step=6&cell=2,3&cell=2,2")
    page.reload()
    assert page.inner_text("#status") == sentence
    page.goto(f"{path.as_uri()}#step=99&cell=9,9&cell=2,1")
    page.get_by_text("The cross of row 2, column 1").wait_for()


def test_a_long_input_has_its_name_and_a_download(page, tmp_path):
    """Firefox saves the file too, but Playwright does not hear of it."""
    dance = problems.load("dance")
    test = suite.solve_case(dance, Case((shuffled(80, 80),)), "large-one")
    (tmp_path / "a.py").write_text("print(1)")
    report = judge(dance, InProcess(tmp_path / "a.py"), chosen=[test])
    (tmp_path / "a.html").write_bytes(report_page(report.report, "a.py", "en"))
    page.goto((tmp_path / "a.html").as_uri())
    assert page.text_content("#input").endswith("…") and "large-one" in page.inner_text("#attempt")
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.path().read_bytes() == test.input
