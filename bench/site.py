"""The site in Chromium beside the command. `make site` must have run."""

import sys
import time
from statistics import median

from playwright.sync_api import sync_playwright

from bench.browser import launch
from bench.measure import GRIDWORK, against, measure, row, table
from bench.site_driver import Pupil, page_processes, serving
from gridwork import problems

MODELS = "queen.py", "flood.py", "dance.py", "queen.cpp"
ROUNDS = 3
# Keeps the longest task of the page's own thread. A task under 50 ms is not reported.
LONGEST_TASK = """window.longest = 0;
new PerformanceObserver((list) => {
  for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
}).observe({ type: "longtask" })"""


def accepted(pupil):
    start = time.perf_counter()
    if not pupil.press("Judge").startswith("AC"):
        sys.exit(f"a model solution got {pupil.status}")
    return time.perf_counter() - start


def first_visit(browser, server):
    """Open queen in a new profile, and return the page after two judgings."""
    page = browser.new_page()
    pupil = Pupil(page, server.url, "queen")
    page.wait_for_timeout(100)  # highlighting follows the editor
    row("Loaded when the editor is usable", against(server.sent / 1e3, 500, " KB"))
    pupil.write(problems.load("queen").accepted(".py").read_text())
    accepted(pupil)
    row("Loaded at the first Python verdict", against(server.sent / 1e6, 20, " MB"))
    accepted(pupil)
    return pupil


def memory():
    return sum(process.memory_info().rss for process in page_processes())


def run(folder):
    longest = 0
    with sync_playwright() as playwright, serving() as server:
        browser = launch(playwright)
        table("Work", "Result")
        pupil = first_visit(browser, server)
        after_two = memory()
        for _ in range(18):
            accepted(pupil)
        row("Memory after twenty judgings, to that after two", against(memory() / after_two, 1.3))
        pupil.page.close()

        table("Judge to AC", "First press", "Second press", "The command", "Ratio")
        for name in MODELS:
            problem, source = problems.load(name.split(".")[0]), folder / "source" / name
            header = "#include <bits/stdc++.h>\n" * (source.suffix == ".cpp")
            source.parent.mkdir(exist_ok=True)
            source.write_text(header + problem.accepted(source.suffix).read_text())
            page, before = browser.new_page(), server.sent
            page.add_init_script(LONGEST_TASK)
            pupil = Pupil(page, server.url, problem.name)
            pupil.write(source.read_text(), name)
            first, command = accepted(pupil), [GRIDWORK, "judge", problem.name, source]
            pairs = [(accepted(pupil), measure(command).seconds) for _ in range(ROUNDS)]
            times = (f"{one:.1f} s" for one in (first, *map(median, zip(*pairs, strict=True))))
            ratio = median(ours / theirs for ours, theirs in pairs)
            row(name, *times, against(ratio, 0.7) if name == "dance.py" else f"{ratio:.2f}×")
            loaded = server.sent - before
            longest = max(longest, page.evaluate("longest"))
            page.close()
        print(f"\nLoaded by the first C++ verdict: {against(loaded / 1e6, 55, ' MB')}")
        print(f"The longest task on the page's thread: {against(longest, 200, ' ms')}")
