"""What a pupil sees of a result: the prints, the reason, the hints, and what comes next."""

import pytest
from helpers import ROOT, solution
from playwright.sync_api import expect

from bench.site_driver import Pupil

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 640}
BACKGROUND = "html => getComputedStyle(html).backgroundColor"
HANGS = {
    "a.py": "for i in range(40): print('step', i)\nwhile True: pass",
    "a.cpp": "#include <iostream>\nint main() { for (int i = 0; i < 40; i++)"
    ' std::cout << "step " << i << "\\n"; for (volatile int i = 0;;) i = 1; }',
}


@pytest.mark.parametrize("name", HANGS)
def test_all_prints_before_an_endless_loop_are_in_a_box_that_scrolls(name, pupil_at):
    pupil = pupil_at("queen")
    pupil.write(HANGS[name], name)
    assert pupil.press("Run").startswith("TLE")
    box = pupil.page.locator(".columns pre").nth(2)
    assert box.inner_text().split("\n")[:40] == [f"step {number}" for number in range(40)]
    assert box.evaluate("box => box.scrollHeight > box.clientHeight")


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_line_the_reason_and_an_explanation_are_in_view(screen, pupil_at):
    pupil = pupil_at("queen")
    page = pupil.page
    page.set_viewport_size(screen)
    status = pupil.judge(ROOT / "tests/corpus/queen_first_move.py")
    assert " of 90 passed, " in status and "were not run" in status
    expect(page.locator("[data-kind=repair] p")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Why:")).to_be_in_viewport(ratio=1)
    pupil.button("Use as my input").first.click()
    assert pupil.press("Run").startswith("WA on your input")
    pupil.press("Explain the answer")
    expect(page.locator(".lines")).to_be_in_viewport(ratio=0.9)
    page.get_by_label("What to run on").select_option("samples")


def test_the_replay_opens_once_follows_the_theme_and_closes_on_escape_and_back(pupil_at):
    pupil = pupil_at("queen")
    page, frame = pupil.page, pupil.page.frame_locator("dialog iframe")
    page.emulate_media(color_scheme="dark")
    pupil.write("print('Wrong Board')")
    pupil.press("Run")
    for leave in lambda: page.keyboard.press("Escape"), lambda: page.evaluate("history.back()"):
        pupil.button("Replay step by step").first.evaluate("one => { one.click(); one.click() }")
        frame.locator("#canvas").click()
        assert page.locator("dialog").count() == 1
        assert frame.locator("html").evaluate(BACKGROUND) == "rgb(25, 31, 42)"
        leave()
        expect(page.locator("dialog")).to_have_count(0)
        page.wait_for_function("history.state === null")
        assert "Wrong Board" in pupil.results


def test_full_points_lead_to_the_model_solution_and_the_next_problem(pupil_at):
    pupil = pupil_at("queen")
    pupil.judge(solution("queen", "queen.py"))
    pupil.page.get_by_text("Compare with the model solution").click()
    assert "def follows" in pupil.results
    link = pupil.page.get_by_role("link", name="Next problem")
    assert "problem=flood" in link.get_attribute("href")
    pupil.press("Run")
    assert "model solution" not in pupil.results


def test_advice_opens_only_the_hint_that_it_names(visitor, server):
    pupil = Pupil(visitor.new_page(), server.url, "queen")
    pupil.judge(solution("queen", "selection_sort.py"))
    pupil.button("Take a hint").click()
    (hint,) = pupil.page.locator(".hints li").all()
    assert f"Hint {hint.get_attribute('value')} is about" in pupil.results
    assert hint.get_attribute("value") != "1"
