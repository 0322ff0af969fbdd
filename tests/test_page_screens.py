"""The replay pages on screens of every size, under fingers, and on paper."""

from base64 import b64encode

import numpy as np
import pytest
from helpers import DANCE, shuffled
from pages import (
    SETTLED,
    centre,
    click,
    drawn,
    enter,
    is_in_view,
    resize,
    texts,
    ungrouped,
    watched_page,
)

from bench.browser import launch
from gridwork import problems
from gridwork.core.contract import Case
from gridwork.judging import suite
from gridwork.page.attempts import Attempt

PHONES = (320, 568), (390, 720), (568, 320), (667, 375), (844, 340)
SIZES = *PHONES, (768, 1024), (1280, 720), (1920, 1080)
WORDY = {
    "flood": f"1 3 1 2 {10**12 - 1} / {10**12} 0 {10**12} / 1 2 3",
    "queen": "2 3 1 / 999999998 0 0 / 0 0 999999999",
    "dance": DANCE,
}
FAULTS = """() => {
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  for (const id of ["verdict", "answer", "status"]) {
    const { top, bottom } = document.getElementById(id).getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) faults.push(`${id} is out of the first view`);
  }
  for (const node of document.querySelectorAll("p, h1, h2, h3, li, td, button, pre:not(#input)")) {
    const name = node.id || node.textContent;
    if (node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 1) {
      if (node.clientWidth) faults.push(`${name} is cut off`);
    }
    const { width, height } = node.getBoundingClientRect();
    const isSmall = width && Math.min(width, height) < 44;
    if (isSmall && node.matches("button")) faults.push(`${name} is small`);
  }
  return faults;
}"""

COLOURED_SIZE = """async png => {
  const image = new Image();
  image.src = `data:image/png;base64,${png}`;
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const across = new Map(), down = new Map();
  for (let at = 0; at < data.length / 4; at++) {
    const colour = data.subarray(4 * at, 4 * at + 3);
    if (Math.max(...colour) - Math.min(...colour) < 30) continue;
    const x = at % image.width, y = Math.floor(at / image.width);
    across.set(x, (across.get(x) ?? 0) + 1);
    down.set(y, (down.get(y) ?? 0) + 1);
  }
  return [across, down].map(counts => [...counts.values()].filter(count => count > 100).length);
}"""


def fits(page):
    return page.evaluate("import('page/main').then(main => main.replay.state.camera.size === null)")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_answer_comes_first_and_nothing_is_cut_off(problem, language, page, show):
    verdict = "WA: строка 100, столбец 100: выведено '999999999999', ожидалось '999999999998'"
    attempt = Attempt(verdict, "1 2", ("a long finding " * 20,), "x" * 300)
    name = "решение-задачи-иванова.cpp"
    show(page, problem.name, WORDY[problem.name], name, attempt=attempt, language=language)
    for size in SIZES:
        resize(page, *size)
        for key in "Home", "End":
            page.keyboard.press(key)
            assert page.evaluate(FAULTS) == [], size


def test_a_phone_shows_wrong_board_and_its_cause_at_once(phone, show):
    show(phone, "queen", problems.load("queen").samples()[2][0].decode())
    assert phone.inner_text("#answer").startswith("Wrong Board, because the count of numbers is 4")
    assert phone.evaluate(FAULTS) == []
    assert not phone.is_visible("#keys")


def test_turning_the_phone_refits(phone, show):
    show(phone, "dance", Case((shuffled(6, 6),)))
    for size in (844, 340), (320, 568):
        resize(phone, *size)
        box = phone.locator("#canvas").bounding_box()
        numbers = [one for one in texts(phone) if one["text"][0] != "#"]
        assert len(numbers) == 36
        assert all(0 < one["x"] < box["width"] and 0 < one["y"] < box["height"] for one in numbers)


def test_two_fingers_zoom_and_one_chooses(phone, show):
    show(phone, "dance", Case((shuffled(40, 40),)))
    assert drawn(phone)[0] == []
    box, session = phone.locator("#canvas").bounding_box(), phone.context.new_cdp_session(phone)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, apart in ("Start", 20), ("Move", 40), ("Move", 90), ("Move", 150), ("End", 0):
        points = [{"x": x + side * apart, "y": y} for side in (-1, 1) if apart]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    phone.evaluate(SETTLED)
    assert 9 < len(drawn(phone)[0]) < 200 and phone.inner_text("#cell") == ""
    phone.tap("#canvas", position=centre(phone, 20 * 40 + 20))
    assert phone.inner_text("#cell").startswith("row 21, column 21")


@pytest.mark.toolchain
def test_the_end_of_a_long_grid_on_a_dense_screen(playwright, show):
    case = suite.generate(problems.load("dance"), "random", (2, 250_000))
    with launch(playwright, "--force-device-scale-factor=3", "--window-size=1200,800") as browser:
        for page in watched_page(browser, no_viewport=True):
            show(page, "dance", case)
            assert page.evaluate("devicePixelRatio") == 3
            enter(page, "#goto", "2,250000")
            assert drawn(page)[0][-1] == case.grids[0][-1, -1]
            page.click("#fit")
            columns = [int(ungrouped(one["text"])) for one in texts(page, ruler=True)]
            assert fits(page) and max(columns) >= 200_000


def test_rulers_number_the_rows_and_columns(page, show):
    heights = shuffled(300, 300)
    show(page, "dance", Case((heights,)))
    enter(page, "#goto", "120,207")
    rulers = {one["text"]: one for one in texts(page, ruler=True)}
    middle = centre(page, 119 * 300 + 206)
    assert (rulers["207"]["x"], rulers["120"]["y"]) == pytest.approx((middle["x"], middle["y"]))


def test_zoom_and_the_keyboard_stay_with_the_chosen_cell(page, show):
    heights = shuffled(100, 100)
    show(page, "dance", Case((heights,)))
    page.click("#canvas", position=centre(page, 92 * 100 + 7))
    for _ in range(6):
        page.click("#in")
    assert heights[92, 7] in drawn(page)[0] and len(drawn(page)[0]) < 100
    page.press("#board", "ArrowRight")
    assert page.inner_text("#cell").startswith("row 93, column 9")

    page.hover("#canvas")
    page.mouse.wheel(5000, -5000)
    page.wait_for_function(f"!drawn.some(one => one.text === '{heights[92, 7]}')")
    in_view = drawn(page)[0]
    page.press("#board", "ArrowUp")
    assert int(ungrouped(page.inner_text("#cell")).split()[5].rstrip(",")) in in_view


def test_twelve_digits_are_legible_after_a_jump(phone, show):
    show(phone, "flood", suite.generate(problems.load("flood"), "brimful", (100, 100)))
    enter(phone, "#goto", "50,50")
    assert min(one["size"] for one in texts(phone) if len(one["text"]) > 11) >= 12


def swipe(phone, selector, across, down, fingers=1):
    phone.locator(selector).scroll_into_view_if_needed()
    box, session = phone.locator(selector).bounding_box(), phone.context.new_cdp_session(phone)
    x, y, before = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, scrolled(phone)
    for kind, share in ("Start", 0), *(("Move", part / 8) for part in range(1, 9)), ("End", 1):
        points = [
            {"x": x + 50 * finger + across * share, "y": y + down * share}
            for finger in range(fingers * (kind != "End"))
        ]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        phone.evaluate(SETTLED)
    return scrolled(phone) - before


def scrolled(page):
    return page.evaluate("scrollY")


def test_one_finger_scrolls_past_the_grid_and_two_move_it(phone, show):
    show(phone, "dance", Case((shuffled(100, 100),)))
    enter(phone, "#goto", "50,50")
    phone.evaluate("scrollTo(0, 0)")
    before = centre(phone, 0)
    assert swipe(phone, "#canvas", 0, -100, fingers=2) == 0
    moved = centre(phone, 0)
    assert moved["y"] < before["y"] - 50
    assert swipe(phone, "#canvas", 0, -100) > 50 and centre(phone, 0) == moved


def test_a_swipe_from_the_slider_scrolls_and_a_drag_or_a_tap_steps(phone, show):
    show(phone, "dance", Case((shuffled(6, 6),)))
    click(phone, 0, 35)
    pair, position = phone.inner_text("#status"), phone.input_value("#slider")
    assert swipe(phone, "#slider", 0, -100) > 50
    assert (phone.inner_text("#status"), phone.input_value("#slider")) == (pair, position)
    phone.reload()  # the page may still be gliding
    swipe(phone, "#slider", 150, 0)
    assert phone.input_value("#rank") == "36"
    phone.tap("#slider")
    assert phone.input_value("#rank") == "18"


@pytest.mark.parametrize(("field", "text"), [("#goto", "2,2"), ("#second", "3")])
def test_a_phone_scrolls_to_what_was_typed_for(field, text, phone, show):
    show(phone, "flood", problems.load("flood").samples()[1][0].decode())
    resize(phone, 360, 640)
    phone.evaluate("scrollTo(0, document.getElementById('cell').offsetTop)")
    enter(phone, field, text)
    assert all(is_in_view(phone, part) for part in ("#status", "#board", "#cell"))


def test_a_finger_hits_a_mark_on_a_huge_board(phone, show):
    board = np.zeros((300, 300), np.int64)
    board[100, 100], board[201, 250] = 1, 2
    show(phone, "queen", Case((board,), (1,)))
    point = centre(phone, 100 * 300 + 100)
    phone.tap("#canvas", position={"x": point["x"] + 12, "y": point["y"] - 9})
    assert phone.inner_text("#cell").startswith("row 101, column 101: number 1")


def test_a_finger_hits_any_stop_of_a_short_route_on_a_huge_board(phone, show):
    board = np.zeros((300, 300), np.int64)
    board[100, 100], board[100, 200], board[200, 200] = 1, 2, 3
    show(phone, "queen", Case((board,), (3,)))
    point = centre(phone, 100 * 300 + 200)
    phone.tap("#canvas", position={"x": point["x"] + 12, "y": point["y"] - 9})
    assert phone.inner_text("#cell").startswith("row 101, column 201: number 2")


def test_no_control_of_the_step_moves_when_its_sentence_grows(phone, show):
    show(phone, "flood", "2 2 1 1 5000 / 0 1000 / 1200 300 / 1 3 / 2 4", language="ru")
    resize(phone, 360, 740)
    phone.tap("#first")
    tops = set()
    for _ in range(4):
        tops.add(phone.evaluate("document.getElementById('skip-ahead').offsetTop"))
        phone.tap("#skip-ahead")
    assert len(tops) == 1


def test_an_arrow_along_the_edge_stays_on_the_board(page, show):
    show(page, "queen", "5 2 1 / 2 0 / 0 0 / 0 0 / 0 0 / 1 0")
    has_black = """async () => {
      const { x, y, width, height } = (await import("page/main")).replay.lens.boxOf(4);
      const context = document.getElementById("canvas").getContext("2d");
      const { data } = context.getImageData(x + 3, y + height / 2, width / 2, 1);
      return data.some((red, at) => at % 4 == 0 && red < 20 && data[at + 2] < 20);
    }"""
    assert page.evaluate(has_black)


def test_a_tap_after_typing_keeps_the_second_and_chooses_the_cell(phone, show):
    show(phone, "flood", WORDY["flood"])
    phone.fill("#second", "5")
    phone.tap("#canvas", position=centre(phone, 0))
    assert phone.inner_text("#cell").startswith("row 1, column 1")
    assert phone.inner_text("#status").startswith("Second 5 of")


def test_a_printed_page_has_square_cells_and_no_controls(page, show):
    # A printer lays the page out anew, but gives its scripts no chance to draw.
    page.add_init_script("ResizeObserver.prototype.observe = () => {}")
    show(page, "dance", Case((shuffled(6, 6),)))
    page.emulate_media(media="print")
    resize(page, 673, 1000)
    picture = b64encode(page.locator("#canvas").screenshot()).decode()
    width, height = page.evaluate(COLOURED_SIZE, picture)
    assert width == pytest.approx(height, abs=3) and width > 250
    assert page.locator("button:visible, input:visible").count() == 0


@pytest.mark.parametrize(("size", "typed"), [((360, 800), "999999993"), ((1280, 800), "?")])
def test_a_click_after_typing_chooses_the_cell_under_the_pointer(size, typed, page, show):
    """Under Playwright, Firefox does not tell a field that it has lost the focus."""
    resize(page, *size)
    labels = " ".join(map(str, range(1, 401)))
    show(page, "flood", f"20 20 1 1 {10**12} / 0 999999999 {'0 ' * 397} 9 / {labels}")
    page.fill("#second", typed)
    box, point = page.locator("#canvas").bounding_box(), centre(page, 9 * 20 + 9)
    page.mouse.move(box["x"] + point["x"], box["y"] + point["y"])
    page.mouse.down()
    assert page.locator("#canvas").bounding_box()["y"] > box["y"] + 10
    page.mouse.move(box["x"] + point["x"] + 1, box["y"] + point["y"])
    page.mouse.up()
    assert page.inner_text("#cell").startswith("row 10, column 10:")
