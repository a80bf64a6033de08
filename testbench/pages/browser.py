"""What the tests of the pages share: one headless Chromium, one folder of files, and ways to read a page."""

import atexit
import csv
import functools
import json
import os
import re
import shlex
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Optional

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.select import Select

PROGRAM = os.environ["DURANGO"]
ROOT = Path(__file__).resolve().parents[2]
SCRATCH = tempfile.TemporaryDirectory(prefix="durango pages ")
atexit.register(SCRATCH.cleanup)
FOLDER = Path(SCRATCH.name)

UNITS = {"": 1, "%": 0.01, "ns": 1, "µs": 1e3, "ms": 1e6, "s": 1e9, "B": 1, "KiB": 2**10, "MiB": 2**20,
         "GiB": 2**30, "GB/s": 1, "MHz": 1e6, "GHz": 1e9, "cycles": 1, "Gop/s": 1}
FIGURE = re.compile(r"(-?\d[\d,]*(?:\.(\d+))?) ?(%|[A-Za-zµ/]*)")


def durango(command: str, status: int = 0) -> str:
    done = subprocess.run([PROGRAM, *shlex.split(command)], cwd=FOLDER, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout


def read_json(name: str) -> Any:
    return json.loads((FOLDER / name).read_text())


@functools.cache
def run(name: str, arguments: str, status: int = 0) -> Any:
    """Writes NAME.html and NAME.json, once, and returns the JSON."""
    durango(f"run {arguments} --html {name}.html --json {name}.json", status)
    return read_json(f"{name}.json")


@functools.cache
def chromium() -> Any:
    options = webdriver.ChromeOptions()
    options.binary_location = "/usr/bin/chromium-headless-shell"  # faster than the whole browser
    for option in ["--disable-gpu", "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND"]:
        options.add_argument(option)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
    atexit.register(browser.quit)
    downloads = {"behavior": "allow", "downloadPath": str(FOLDER / "saved")}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    return browser


class PageTest(unittest.TestCase):
    """A test also fails if the console has a message, as it does for any request that a page makes."""

    def setUp(self) -> None:
        self.browser = chromium()
        self.emulate()

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertNotRegex(self.text("body"), r"NaN|undefined|Infinity|\bnull\b|\[object")

    def emulate(self, width: int = 1280, scheme: str = "light") -> None:
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)

    def open(self, page: str, view: str = "") -> None:
        self.browser.get(f"{(FOLDER / page).as_uri()}#{view}")

    def script(self, source: str, *arguments: Any) -> Any:
        return self.browser.execute_script(source, *arguments)

    def find(self, selector: str) -> Any:
        """Also scrolls to it, since the bar covers the top of the window."""
        element = self.script("const found = document.querySelector(arguments[0]);"
                              "if (!found?.closest('#bar')) found?.scrollIntoView({block: 'center'});"
                              "return found", selector)
        self.assertIsNotNone(element, selector)
        return element

    def control(self, key: str) -> Any:
        return self.find(f"[data-key='{key}']")

    def text(self, selector: str) -> str:
        return str(self.script("return document.querySelector(arguments[0]).innerText", selector))

    def choose(self, menu: str, value: str) -> None:
        Select(self.control(menu)).select_by_value(value)

    def rows(self, table: str) -> list[dict[str, str]]:
        """The rows that are shown, each by its columns' titles."""
        titles, *rows = self.script("return [...document.querySelectorAll(`[data-table=${arguments[0]}] tr`)]"
                                    ".map(row => [...row.cells].map(cell => cell.textContent))", table)
        return [dict(zip(titles, row)) for row in rows]

    def click_row(self, table: str, text: str) -> None:
        row = [text in one.values() for one in self.rows(table)].index(True)
        self.find(f"[data-table={table}] tbody tr:nth-child({row + 1}) td:nth-child(2)").click()

    def chart(self, selector: str, expression: str) -> Any:
        """Evaluates the expression, in which `chart` is the Chart.js object of a canvas."""
        return self.script("const chart = Chart.getChart(document.querySelector(arguments[0]));"
                           f"return {expression}", f"{selector} canvas")

    def save(self, name: str) -> Path:
        """Presses the button that saves this file."""
        file = FOLDER / "saved" / name
        file.unlink(missing_ok=True)
        self.control(name).click()
        deadline = time.monotonic() + 60
        while not (file.exists() and file.stat().st_size > 0) and time.monotonic() < deadline:
            time.sleep(0.02)
        return file

    def saved_rows(self, name: str) -> list[dict[str, str]]:
        with self.save(name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def assert_shows(self, text: str, value: Optional[float]) -> None:
        """The first figure in the text is the value, rounded to the digits that it has."""
        found = FIGURE.search(text)
        if found is None or not value:
            self.assertTrue(not value and (found is None or float(found[1]) == 0), f"{text} for {value}")
            return
        shown = float(found[1].replace(",", ""))
        step = 1.0 if text.startswith("<") else 0.5001 * 10 ** -len(found[2] or "")
        delta = max(step, abs(shown) * 0.0005)  # four digits at most
        self.assertAlmostEqual(shown, value / UNITS[found[3]], delta=delta, msg=text)

    def assert_fits(self) -> None:
        """Nothing is wider than the window, and no text is tiny."""
        self.assertEqual(self.script("return document.documentElement.scrollWidth"),
                         self.script("return document.documentElement.clientWidth"))
        sizes = self.script("return [...document.querySelectorAll('main *')].filter(one => one.offsetWidth)"
                            ".map(one => parseFloat(getComputedStyle(one).fontSize))")
        self.assertGreaterEqual(min(sizes), 10)
