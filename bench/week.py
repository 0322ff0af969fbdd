"""A class on `serve`: thirty first visits at once, and marking in Chromium beside the command."""

import hashlib
import json
import os
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

from bench.browser import launch
from bench.grade import write_class
from bench.measure import against, reported, row, table
from bench.site_driver import BUILT, Coach, class_server
from gridwork import problems

PUPILS = 30


def visit(url):
    """Fetch the page and all its large files, and return their digest and their size."""
    digest, size = hashlib.sha256(), 0
    with urlopen(url) as page:
        paths = re.findall(r'"path": "(.*?)"', page.read().decode())
    for path in paths:
        with urlopen(url + path) as reply:
            while piece := reply.read(1 << 20):
                digest.update(piece)
                size += len(piece)
    return digest.digest(), size


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def run(folder):
    pupils = write_class(problems.load("queen"), folder / "class")
    report, in_command = reported("grade", "queen", pupils)
    os.environ["GRIDWORK_CACHE"] = str(BUILT.with_name("cache"))  # it holds the site's parts
    with class_server(folder, "queen") as week, sync_playwright() as playwright:
        alone, one = timed(visit, week.url)
        with ThreadPoolExecutor(PUPILS) as pool:
            visits, everyone = timed(lambda: list(pool.map(visit, [week.url] * PUPILS)))
        table("Visits at once", "Each", "Whole", "Time", "To one visit")
        figures = f"{alone[1] / 1e6:.0f} MB", visits.count(alone), f"{everyone:.1f} s"
        row(PUPILS, *figures, against(everyone / one, PUPILS))

        coach = Coach(launch(playwright).new_page(), week.coach_url)
        coach.page.set_default_timeout(0)
        coach.add(*sorted(pupils.iterdir()))
        _, in_browser = timed(coach.mark)
        marks = {name: result.split()[:3] for _, name, _, result in coach.rows(".programs")}
    expected = {
        os.path.basename(one["file"]): [one["verdict"], "·", str(one["score"])]
        for one in report["programs"]
    }
    differing = {
        name: (marks[name], mark) for name, mark in expected.items() if marks[name] != mark
    }
    table("Programs", "With the same mark", "The browser", "The command", "Ratio")
    times = f"{in_browser:.0f} s", f"{in_command:.0f} s", against(in_browser / in_command, 1.5)
    row(len(expected), len(expected) - len(differing), *times)
    if differing:
        sys.exit(f"These marks differ: {json.dumps(differing, ensure_ascii=False)}")
