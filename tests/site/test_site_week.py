"""A coach's week: `serve`, two pupils' browsers, and the coach's."""

import gzip
import json
import shutil
import zipfile
from urllib.parse import urlsplit

import openpyxl
import pytest
from helpers import ROOT, filled, gridwork, solution
from playwright.sync_api import expect

from bench.browser import launch
from bench.site_driver import PATIENCE_MS, Coach, Pupil, class_server, serving

SEGMENT = ROOT / "src/gridwork/examples/segment"
RIGHT, WRONG = (SEGMENT / "solution.py").read_text(), (SEGMENT / "attempt.py").read_text()
IN_CPP = """#include <bits/stdc++.h>
int main() {
    long long n, gain, here = 0, best = LLONG_MIN;
    for (std::cin >> n; std::cin >> gain; best = std::max(best, here))
        here = std::max(gain, here + gain);
    std::cout << best;
}"""
LEAVING = "open('/tmp/left', 'w').write('1')\nimport builtins\nbuiltins.left = 1\n"
FINDING = "import builtins, os\nassert os.path.exists('/tmp/left') or builtins.left\n"
# It breaks out of Python, and tries each way that a worker has. It passes only if one is open.
ESCAPING = """
import importlib, os
run = None
for name in "js", "pyodide_js", "pyodide.code":
    try:
        module = importlib.import_module(name)
        run = getattr(module, "eval", None) or module.run_js
    except BaseException:
        pass
for way in [
    "{ const call = new XMLHttpRequest(); call.open('GET', 'URL', false); call.send(); }",
    "fetch('URL', {mode: 'no-cors'}); null.x",
    "import('URL'); null.x",
    "importScripts('URL')",
    "new EventSource('URL'); null.x",
    "new WebSocket('URL'.replace('http', 'ws')); null.x",
    "new Worker('data:text/javascript,fetch(`URL`, {mode: `no-cors`})'); null.x",
    "indexedDB.open('any')",
]:
    try:
        run(way)
        break
    except BaseException:
        pass
else:
    import urllib.request
    urllib.request.urlopen("URL")
"""
FROM_INSIDE = """async (url) => {
  const ways = [
    () => new Promise((onload, onerror) => {
      const call = Object.assign(new XMLHttpRequest(), { onload, onerror });
      call.open("GET", url);
      call.send();
    }),
    () => WorkerGlobalScope.prototype.fetch.call(self, url, { mode: "no-cors" }),
    () => import(url),
    () => indexedDB.open("any"),
  ];
  return (await Promise.allSettled(ways.map(async (way) => way()))).map((one) => one.status);
}"""

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def chromium(playwright, server):
    browser = launch(playwright)
    yield browser
    browser.close()


def named(page, name):
    page.get_by_label("Your first name and surname").fill(name)
    with page.expect_navigation():
        page.get_by_role("button", name="Continue").click()


def hand_in_as(pupil, name):
    pupil.button("Hand in").click()
    named(pupil.page, name)
    expect(pupil.page.get_by_text("Your coach has received it. Receipt")).to_be_visible()
    pupil.button("Close").click()


def cells(path):
    return list(openpyxl.load_workbook(path).worksheets[0].values)


def test_from_monday_to_the_review(chromium, tmp_path):
    with class_server(tmp_path, SEGMENT) as week:
        shared = Pupil(chromium.new_page(), week.url, "segment")
        assert shared.page.locator(".reading math").count() > 0
        assert shared.judge(SEGMENT / "attempt.py").startswith("WA")
        assert "range(1, n - 1)" in "".join(shared.marked)
        hand_in_as(shared, "Аня <b>Ли")
        with shared.page.expect_navigation():
            shared.button("Next pupil").click()
        named(shared.page, "Boris")
        shared = Pupil(shared.page, week.url, "segment")
        assert "range" not in shared.code and "Аня" not in shared.page.content()
        shared.write("begin writeln(6) end.", "a.pas")
        shared.button("Hand in").click()
        expect(shared.page.get_by_text("Receipt")).to_be_visible()
        shared.page.close()

        namesake = Pupil(chromium.new_page(), week.url, "segment")
        namesake.write(IN_CPP, "a.cpp")
        hand_in_as(namesake, "Boris")
        namesake.page.close()

        coach = Coach(chromium.new_page(viewport={"width": 1024, "height": 768}), week.coach_url)
        expect(coach.page.locator(".address b").first).to_have_text(week.url.rstrip("/"))
        expect(coach.page.locator(".hand-ins tr:has(td)")).to_have_count(3)
        coach.page.get_by_label("Deadline").fill("2020-01-01T10:00")
        coach.page.get_by_role("heading", name="Marking").click()
        expect(coach.page.locator(".hand-ins .badge")).to_have_count(3)
        assert len(coach.mark()) == 3
        results = [row[-1] for row in coach.rows(".programs")]
        assert sorted(one.split()[0] for one in results) == ["AC", "Not", "WA"]
        assert any("gridwork grade" in one for one in results)

        coach.page.reload()
        expect(coach.page.locator(".marks tr:has(td)")).to_have_count(3)
        first, second = (
            one for one in coach.page.get_by_label("Pupil").all() if "Boris" in one.input_value()
        )
        for field in first, second:
            field.fill("Boris B")
            field.press("Tab")
            coach.page.wait_for_selector("section[aria-busy=false]")
        expect(coach.page.locator(".marks tr:has(td)")).to_have_count(2)
        in_browser = cells(coach.saved("Download the spreadsheet", tmp_path / "browser.xlsx"))

        coach.button("Prepare the review").click()
        with coach.page.expect_popup() as opened:
            coach.button("Open the review").click()
        review = opened.value
        expect(review.locator("#mistakes .guilty")).to_contain_text("range(1, n - 1)")
        assert "Аня" not in review.inner_text("body") and "late" in review.inner_text("#marks")
        assert review.locator(".slide").bounding_box()["height"] <= 768
        review.get_by_label("Show the names").check()
        review.get_by_role("link", name="Аня <b>Ли").click()
        expect(review.get_by_role("heading", level=1)).to_have_text("Аня <b>Ли")
        saved = coach.saved("Download the review and the pupils' pages", tmp_path / "review.zip")

    options = "-o", "command.xlsx", "--feedback", "review"
    assert gridwork("grade", "all", "hand-ins", *options, cwd=tmp_path).returncode == 0
    assert [row[:2] for row in cells(tmp_path / "command.xlsx")] == [row[:2] for row in in_browser]
    assert sorted(zipfile.ZipFile(saved).namelist()) == sorted(
        one.name for one in (tmp_path / "review").iterdir()
    )


def test_on_a_static_host_work_travels_as_a_file_and_a_class_as_an_archive(
    chromium, server, tmp_path
):
    home = Pupil(chromium.new_page(), server.url, "queen")
    home.write("print('an earlier try')")
    home.write(solution("queen", "equal_numbers.py").read_text())
    home.button("Hand in").click()
    with home.page.expect_download() as download:
        named(home.page, "Аня")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert file.name == "Аня.gridwork"

    school = Pupil(chromium.new_page(), server.url, "queen")
    with school.page.expect_navigation():
        school.page.locator(".work input[type=file]").set_input_files(file)
    expect(school.button("Аня")).to_be_visible()
    assert school.code == home.code
    school.page.get_by_role("tab", name="Attempts").click()
    expect(school.page.locator(".attempts li")).to_have_count(1)

    claimed = json.loads(file.read_bytes())
    claimed["programs"][0] |= {"score": 100, "verdict": "AC"}
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr(file.name, json.dumps(claimed))
    coach = Coach(chromium.new_page(), f"{server.url}coach.html?lang=en")
    coach.add(tmp_path / "class.zip")
    coach.button("Mark").click()
    coach.button("Stop").wait_for()
    coach.page.reload()  # the marking goes on by itself
    coach.page.wait_for_selector("section[aria-busy=false] .marks table")
    assert coach.rows(".programs")[0][-1].startswith("WA · 0")


def test_the_hand_in_of_format_1_opens_whole(visitor, server):
    pupil = Pupil(visitor.new_page(), server.url, "queen")
    with pupil.page.expect_navigation():
        pupil.page.locator(".work input[type=file]").set_input_files(
            ROOT / "tests/hand-in-1.gridwork"
        )
    expect(pupil.button("Аня Ли")).to_be_visible()
    assert pupil.code == "print('ферзь')"
    assert pupil.page.get_by_label("My input").input_value() == "1 1 1\n1"
    pupil.page.get_by_role("tab", name="Attempts").click()
    assert pupil.page.locator(".attempts .badge").all_inner_texts() == ["TLE · 60"]


def test_a_marked_program_reaches_nothing(engine, tmp_path):
    problem, trap = shutil.copytree(SEGMENT, tmp_path / "segment"), tmp_path / "trap"
    (problem / "generator.py").unlink()
    assert gridwork("site", "-o", "site", problem, cwd=tmp_path).returncode == 0
    assert not [
        one for one in (tmp_path / "site").rglob("problems-*/*") if b"ending_here" in unpacked(one)
    ]
    trap.mkdir()
    (trap / "index.html").write_text("secret")
    with serving(trap) as other, serving(tmp_path / "site") as host:
        programs = {
            "bs4.py": f"# Так же называется модуль судьи.\n{RIGHT}",
            "c_leaves.py": LEAVING + RIGHT,
            "d_escapes.py": ESCAPING.replace("URL", other.url) + RIGHT,
            "e_finds.py": FINDING + RIGHT,
        }
        for name, code in programs.items():
            (tmp_path / name).write_text(code)
        coach = Coach(engine.new_page(), f"{host.url}coach.html?lang=en")
        coach.add(*(tmp_path / name for name in programs))
        coach.mark()
        passed = [row[-1].startswith("AC") for row in coach.rows(".programs")]
        if engine.browser_type.name == "chromium":  # only there can Playwright enter a worker
            worker = [one for one in coach.page.workers if one.url.startswith("data:")][-1]
            assert worker.evaluate(FROM_INSIDE, other.url) == ["rejected"] * 4
        coach.page.close()
        assert passed == [True, True, False, False] and other.requests == 0


def unpacked(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gzip" else path.read_bytes()


def test_what_the_coach_drops_and_corrects_stays_with_its_file_and_its_week(chromium, tmp_path):
    def serve(folder):
        return class_server(tmp_path, SEGMENT, "--folder", folder, "--port", port)

    filled(tmp_path, {"main.py": RIGHT, "cut.zip": "PK", "odd.py": f"import scipy\n{RIGHT}"})
    page, port = chromium.new_page(), "0"
    with serve("week1") as week:
        coach, port = Coach(page, week.coach_url), str(urlsplit(week.coach_url).port - 1)
        page.locator(".address").first.wait_for()
        coach.add(*(tmp_path / name for name in ("main.py", "cut.zip", "odd.py")))
        expect(page.get_by_text("Skipped cut.zip")).to_be_visible()
        page.get_by_label("Pupil", exact=True).first.fill("Dasha")
        assert ["Dasha", "100"] in [row[:2] for row in coach.mark()]
        page.reload()
        sheet = cells(coach.saved("Download the spreadsheet", tmp_path / "marks.xlsx"))
        assert "this is the model solution" in str(sheet)
        page.on("dialog", lambda question: question.accept())
        coach.button("Start afresh").click()
        expect(page.get_by_label("Pupil", exact=True)).to_have_count(0)
        coach.add(tmp_path / "main.py")
        expect(page.get_by_label("Pupil", exact=True)).not_to_have_value("Dasha")
    with serve("week2") as week:
        page.goto("about:blank")
        coach = Coach(page, week.coach_url)
        page.locator(".address").first.wait_for()
        coach.add(tmp_path / "odd.py")
        assert [row[1] for row in coach.rows(".programs")] == ["odd.py"]
