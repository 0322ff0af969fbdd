"""Using the site in WebKitGTK. Playwright cannot drive a stock WebKit, so Selenium does."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

from bench.site_driver import DROP, PATIENCE_MS


@contextmanager
def webkit_pupil(url, problem):
    screen = subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True)
    try:
        options = WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
        options.add_argument("--automation")
        variables = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=variables)
        with WebKitGTK(options, service) as driver:
            driver.get(f"{url}?problem={problem}&lang=en")
            yield WebKitPupil(driver)
    finally:
        screen.terminate()
        screen.wait()


class WebKitPupil:
    """Does what site_driver's Pupil does, as far as WebKit's tests need."""

    def __init__(self, driver):
        self._driver = driver
        self._wait_for(".cm-content")
        # Without a graphics card, drawing the bar's animation would take most of the processor.
        driver.execute_script("document.querySelector('progress').hidden = true")

    def _wait_for(self, selector):
        wait = WebDriverWait(self._driver, PATIENCE_MS / 1000, 0.1)
        wait.until(lambda driver: driver.find_elements("css selector", selector))

    def _each(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)"
        return self._driver.execute_script(script, selector)

    def write(self, code, name="a.py"):
        self._driver.execute_script(f"return ({DROP})(arguments)", list(code.encode()), name)

    def press(self, name):
        button = self._driver.find_element("xpath", f"//button[.='{name}']")
        self._driver.execute_script("arguments[0].click()", button)
        self._wait_for(".results[aria-busy=false]")
        assert "could not run in this browser" not in self.results, self.results
        return self._each("[role=status]")[0]

    @property
    def results(self):
        return self._each(".results")[0]

    @property
    def marked(self):
        return self._each(".guilty")
