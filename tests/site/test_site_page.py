"""What a pupil does on the site, what it stores, and how it is served."""

import json
import re
import shutil
from pathlib import Path

import pytest
from helpers import solution
from playwright.sync_api import expect

from bench.site_driver import BUILT, PATIENCE_MS, Pupil, serving
from gridwork import problems

WRONG = solution("queen", "equal_numbers.py")
WIDTH = "document.documentElement.scrollWidth"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
IS_KEPT = """async () => {
  const opening = indexedDB.open((await indexedDB.databases())[0].name);
  await new Promise((done) => { opening.onsuccess = done; });
  const counting = opening.result.transaction("files").objectStore("files").count();
  await new Promise((done) => { counting.onsuccess = done; });
  return counting.result;
}"""

expect.set_options(timeout=30_000)


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def test_from_a_failure_to_its_input_its_explanation_and_its_replay(visitor, server):
    page, requests = visitor.new_page(), []
    visitor.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 640})
    pupil = Pupil(page, server.url, "queen")
    assert re.fullmatch(r"WA on test 08-.*0 of 100", pupil.judge(WRONG))
    assert "Group 1: 0 of 30" in pupil.results and "Why: The answer is Wrong" in pupil.results
    assert page.evaluate(WIDTH) <= 360

    pupil.button("Replay step by step").click()
    expect(page.frame_locator("dialog iframe").locator("#verdict")).to_contain_text("WA: printed")
    pupil.button("Close").click()
    pupil.button("Use as my input").click()
    assert page.get_by_label("My input").input_value() == "1 2 1\n1 1\n"
    assert pupil.press("Run").startswith("WA on")
    pupil.press("Explain the answer")
    assert "Wrong Board, because" in pupil.results
    page.get_by_label("My input").fill("1 2 1\n1")
    assert "2 numbers expected" in pupil.press("Run")
    origin = server.url.split("/")[2]
    assert [
        url for url in requests if origin not in url and not url.startswith(("data:", "blob:"))
    ] == []

    page.goto(server.url + "?lang=en")
    expect(page.get_by_role("link", name="Adventures")).to_contain_text("Best score: 0")


@pytest.mark.firefox
def test_output_and_file_names_stay_text(pupil_at):
    pupil, markup = pupil_at("queen"), "<img/src=x/onerror=alert(1)>"
    pupil.write(f"import sys; print({markup!r}); sys.exit({markup!r})")
    pupil.press("Run")
    pupil.write(b"\0", f"{markup}.py")
    assert (
        markup in pupil.results and markup in pupil.page.get_by_role("alert").all_inner_texts()[-1]
    )
    assert pupil.page.locator(".results img, .notice img").count() == 0


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_page_is_wider_than_a_phone_and_hints_come_one_at_a_time(language, visitor, server):
    page = visitor.new_page()
    page.set_viewport_size({"width": 360, "height": 640})
    page.add_init_script("delete self.DecompressionStream")  # as in an old browser
    page.goto(f"{server.url}?lang={language}")
    expect(page.locator(".card")).to_have_count(3)
    assert page.evaluate(WIDTH) <= 360
    for name in problems.names():
        page.goto(f"{server.url}?problem={name}&lang={language}")
        expect(page.get_by_role("status")).to_contain_text(f"gridwork judge {name}")
        assert page.locator(".example").count() and page.evaluate(WIDTH) <= 360
        page.get_by_role("tab").nth(1).click()
        for taken in range(9):
            if page.locator(".reading article").count():
                break
            assert page.locator(".hints li").count() == taken
            page.locator(".reading button").click()
        assert page.locator(".reading h2").count() > 3 and page.evaluate(WIDTH) <= 360


def test_the_browsers_language_is_used_until_the_reader_switches(visitor, server):
    page = visitor.new_page()
    page.add_init_script(
        "Object.defineProperty(navigator, 'languages', { value: ['kk', 'ru-RU'] })"
    )
    page.goto(f"{server.url}?problem=queen")
    expect(page.get_by_role("button", name="Проверить")).to_be_visible()
    page.get_by_role("link", name="English").click()
    expect(page.get_by_role("button", name="Judge")).to_be_visible()
    page.goto(server.url)
    expect(page.get_by_role("heading", name="Flood")).to_be_visible()


def test_other_languages_are_sent_to_the_command(visitor, server):
    pupil = Pupil(visitor.new_page(), server.url, "queen")
    pupil.write("begin\n  writeln(1)\nend.", "a.pas")
    assert pupil.press("Judge") == ""
    expect(pupil.page.get_by_text("gridwork judge queen queen.pas")).to_be_visible()


def test_what_format_1_stored_still_opens(visitor, server, engine):
    stored, page = (
        json.loads(Path(__file__).with_name("stored-1.json").read_bytes()),
        visitor.new_page(),
    )
    page.goto(server.url)
    page.evaluate(
        "(items) => { Object.assign(localStorage, items) }",
        {**stored, "gridwork/1/attempt/queen/1-a": "{"},
    )
    page.reload()
    expect(page.get_by_text("Best score: 60")).to_be_visible()
    pupil = Pupil(page, server.url, "queen")
    assert pupil.code == "// ферзь"
    tab(page, "Attempts")
    assert page.locator(".attempts .badge").all_inner_texts() == ["TLE · 60", "Not judged"]
    pupil.button("Open").first.click()
    assert (
        pupil.code == "print(60)" and page.locator(".attempts li").count() == 3
    )  # print(1) is kept
    if engine.browser_type.name == "chromium":  # Firefox tells Playwright of no download
        with page.expect_download() as download:
            page.locator(".attempts").get_by_role("button", name="Download").last.click()
        assert download.value.suggested_filename == "queen.cpp"


def test_typed_code_survives_a_reload_and_a_second_tab(visitor, server):
    first, second = (Pupil(visitor.new_page(), server.url, "queen") for _ in range(2))
    second.page.get_by_role("textbox").click()
    second.page.keyboard.type("x = 1")
    expect(first.page.get_by_role("textbox")).to_have_text("x = 1")
    first.page.get_by_role("textbox").fill("y = 1")
    expect(second.page.get_by_text("Another tab has changed")).to_be_visible()
    tab(second.page, "Attempts")
    second.button("Open").last.click()
    second.page.get_by_role("textbox").press("End")
    expect(first.page.get_by_role("textbox")).to_have_text("x = 1")
    first.page.close()
    # A tab that was asleep has missed the other's change.
    second.page.evaluate("localStorage.setItem('gridwork/1/draft/queen/python', 'theirs')")
    second.page.keyboard.type("2")
    second.page.reload()
    expect(second.page.get_by_role("textbox")).to_have_text("x = 12")
    assert '\\"theirs\\"' in second.page.evaluate("JSON.stringify(localStorage)")


def test_a_full_store_is_announced(visitor, server):
    page = visitor.new_page()
    page.add_init_script(FULL)
    pupil = Pupil(page, server.url, "queen")
    pupil.write("x = 1")
    expect(page.get_by_text("could not save your code")).to_be_visible()
    for language in "cpp", "python":
        page.get_by_label("Programming language").select_option(language)
    assert pupil.code == "x = 1"


def after_python_is_kept(page, server):
    pupil = Pupil(page, server.url, "queen")
    pupil.write(WRONG.read_text())
    assert pupil.press("Run").startswith("AC")
    for _ in range(600):
        if page.evaluate(IS_KEPT) >= len([*BUILT.glob("p[ay]*-*/*")]) - 1:
            return pupil
        page.wait_for_timeout(200)
    pytest.fail("the large files were not kept")


def test_large_files_are_kept_without_a_service_worker(visitor, server):
    page = visitor.new_page()
    page.add_init_script("delete Navigator.prototype.serviceWorker")  # as over plain HTTP
    after_python_is_kept(page, server)
    before = server.sent
    assert Pupil(page, server.url, "queen").press("Run").startswith("AC")
    assert server.sent - before < 1e6


def test_it_works_offline_and_an_open_tab_lives_through_an_update(visitor, tmp_path):
    site, page = shutil.copytree(BUILT, tmp_path / "site"), visitor.new_page()
    with serving(site) as server:
        after_python_is_kept(page, server)
        page.evaluate("navigator.serviceWorker.ready.then(() => null)")
        server.is_up = False
        pupil = Pupil(page, server.url, "queen")
        assert pupil.press("Run").startswith("AC")

        for old in *site.glob("app-*"), *site.glob("clang-*"):
            old.rename(site / f"new-{old.name[:-1]}")
            for path in *site.glob("*.*"), *site.glob("*/*.js"):
                text = path.read_text("utf-8")
                path.write_text(text.replace(old.name, f"new-{old.name[:-1]}"), "utf-8")
        server.is_up = True
        pupil.write(solution("queen", "queen.cpp").read_text(), "a.cpp")
        pupil.button("Run").click()
        expect(page.get_by_role("status")).to_contain_text("AC: passed 3", timeout=PATIENCE_MS)
        assert "new-app" in page.content()


def test_any_static_host_can_take_it_and_its_licences_are_whole(server):
    assert max(path.stat().st_size for path in BUILT.rglob("*")) <= 25 << 20
    licences = (BUILT / "licenses.txt").read_text("utf-8")
    for words in (
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "LLVM Exceptions to the Apache 2.0 License",
    ):
        assert words in licences


def test_from_a_disk_it_asks_for_a_server(visitor, server):
    page = visitor.new_page()
    page.goto((BUILT / "index.html").as_uri())
    page.wait_for_timeout(500)  # the scripts must not replace the notice
    text = page.inner_text("main")
    assert "needs a web server" in text and "JavaScript" not in text


def test_no_draft_input_or_hint_is_lost(visitor, server):
    pupil = Pupil(visitor.new_page(), server.url, "queen")
    page, draft = pupil.page, "print('мой черновик, ещё не проверенный')"
    pupil.write(draft.encode("cp1251"))
    assert pupil.code == draft
    page.get_by_label("What to run on").select_option("own")
    page.get_by_label("My input").fill("1 1 1\n1")
    page.get_by_role("tab").nth(1).click()
    page.locator(".reading button").click()
    page.get_by_role("textbox", name="Your program").fill("#include <cstdio>\nint main() {}")
    pupil.button("Run").click()
    expect(page.get_by_label("Programming language")).to_have_value("cpp")
    page.reload()
    page.get_by_label("Programming language").select_option("python")
    assert pupil.code == draft and page.get_by_label("My input").input_value() == "1 1 1\n1"
    page.get_by_role("tab").nth(1).click()
    expect(page.locator(".hints li")).to_have_count(1)
