"""Serving the built site and using it as a pupil does, for its tests and its benchmark."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import psutil

from bench.browser import launch

BUILT = Path(__file__).parent.parent / "build" / "site"
SUB_PATH = "/школа/7/"
PATIENCE_MS = 300_000
DROP = """async ([bytes, name]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  do await new Promise((wake) => setTimeout(wake, 10));
  while (document.querySelector(".work > [aria-busy=true]"));
  return null;
}"""


@contextmanager
def serving(folder=BUILT):
    """Yield a plain file server that has the site under a sub-path, and counts what it sends."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            inside = super().translate_path(path).partition(SUB_PATH)[2]
            return str(server.folder / inside) if server.is_up else ""

        def parse_request(self):
            server.requests += 1
            return super().parse_request()

        def copyfile(self, source, output):
            server.sent += os.fstat(source.fileno()).st_size
            with suppress(ConnectionError):
                super().copyfile(source, output)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.sent, server.requests, server.is_up = folder, 0, 0, True
        server.url = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def class_server(folder, *words):
    """Run `gridwork serve` on this computer alone. Yield its process, with its two addresses."""
    usual = "--port", "0", "--bind", "127.0.0.1", "--no-open"
    command = [sys.executable, "-m", "gridwork", "serve", *usual, *words]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            addresses = (line.strip() for line in process.stdout if "http://" in line)
            process.url, process.coach_url = next(addresses), next(addresses)
            yield process
        finally:
            process.kill()


def launch_named(playwright, name, *flags):
    if name == "chromium":
        return launch(playwright, *flags)
    # This channel drives a stock Firefox, through WebDriver BiDi.
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    return playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)


class Pupil:
    """One problem's page, in English."""

    def __init__(self, page, url, problem):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{url}?problem={problem}&lang=en")
        page.get_by_role("textbox", name="Your program").wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def write(self, code, name="a.py"):
        """Drop a file with this code on the page."""
        self.page.evaluate(DROP, [list(code.encode() if isinstance(code, str) else code), name])

    def press(self, name):
        """Press a button, wait until the judge has finished, and return the status."""
        self.button(name).click()
        self.page.wait_for_selector(".results[aria-busy=false]", state="attached")
        # A fault of the site can come after a right verdict, where a test of that would miss it.
        assert "could not run in this browser" not in self.results, self.results
        return self.status

    def judge(self, source):
        self.write(source.read_bytes(), source.name)
        return self.press("Judge")

    @property
    def status(self):
        return self.page.locator("[role=status]").text_content()

    @property
    def results(self):
        return self.page.locator(".results").inner_text()

    @property
    def code(self):
        return self.page.locator(".cm-content").inner_text()

    @property
    def marked(self):
        return self.page.locator(".guilty").all_inner_texts()

    @property
    def findings(self):
        return self.page.eval_on_selector_all(
            "[data-kind]", "all => all.map(one => one.dataset.kind)"
        )


class Coach:
    """The coach's page, in English."""

    button = Pupil.button

    def __init__(self, page, url):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url)

    def add(self, *paths):
        self.page.wait_for_selector("section[aria-busy=false]")
        self.page.locator("input[type=file]").set_input_files(paths)
        self.page.wait_for_selector("section[aria-busy=false] .programs table")

    def mark(self):
        """Mark every program, and return the rows of the table of marks."""
        self.button("Mark").click()
        self.page.wait_for_selector("section[aria-busy=false] .marks table")
        return self.rows(".marks")

    def rows(self, part):
        return self.page.eval_on_selector_all(
            f"{part} tr:has(td)",
            "rows => rows.map(row => [...row.cells].map(one => one.innerText))",
        )

    def saved(self, button, path):
        with self.page.expect_download() as download:
            self.button(button).click()
        download.value.save_as(path)
        return path


def page_processes():
    """Return the processes, started by this one, in which Chromium runs pages and their workers."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                found.append(process)
    return found


@contextmanager
def throttled(rate):
    """Let Chromium's pages run only 1/rate of the time. Its own throttling spares workers."""
    done, processes = Event(), page_processes()

    def cycle():
        while not done.is_set():
            for number, seconds in (signal.SIGSTOP, 0.001 * (rate - 1)), (signal.SIGCONT, 0.001):
                for process in processes:
                    with suppress(OSError):
                        os.kill(process.pid, number)
                time.sleep(seconds)

    (thread := Thread(target=cycle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
