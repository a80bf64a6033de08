"""A sweep's page, against the JSON results of its points."""

import csv
import functools
import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from browser import FOLDER, PROGRAM, ROOT, PageTest, durango, read_json
from workloads import write_scenario


def filling() -> str:
    """It fails, and is fastest, if it writes fewer bytes than the resource has."""
    write = {"traffic": {"resource": "data", "op": "write", "value": 7, "bytes": "${bytes}"}}
    return write_scenario("filling", vars={"bytes": "64 KiB", "count": 1},
                          resources={"data": {"size": "64 KiB", "expect": 7}},
                          streams={"gen0": [{"repeat": {"count": "${count}", "steps": [write]}}]})


@functools.cache
def sweep(folder: str, keys: str, status: int) -> list[dict[str, str]]:
    durango(f"sweep {filling()} {keys} --out {folder} --jobs 1", status)
    with (FOLDER / folder / "results.csv").open() as file:
        return list(csv.DictReader(file))


class Sweep(PageTest):
    def setUp(self) -> None:
        super().setUp()
        self.points = sweep("mixed", "--vary vars.bytes=4KiB,64KiB --vary 'dram.channels=1,2,<i>'", 2)
        self.passed = [point for point in self.points if point["status"] == "passed"]
        self.open("mixed/index.html")

    def test_the_best_point_is_one_that_passed(self) -> None:
        self.assertEqual(self.text("#status .headline"), "2 of 6 passed")
        best = min(self.passed, key=lambda point: float(point["time_ns"]))
        self.assert_shows(self.text("#best .headline"), float(best["time_ns"]))
        self.assertIn("vars.bytes=64KiB dram.channels=2", self.text("#best"))
        self.assertIn("2 points have a better value, but did not pass", self.text("#best"))
        ranked = sorted(self.points, key=lambda one: float(one["time_ns"]) if one in self.passed else 1e9)
        for row, point in zip(self.rows("points"), ranked, strict=True):
            self.assertEqual((row["dram.channels"], row["Status"]), (point["dram.channels"], point["status"]))
            self.assert_shows(row["time_ns"], float(point["time_ns"] or 0))

    def test_another_metric_has_its_own_best_point_and_back_keeps_it(self) -> None:
        self.choose("metric", "dram.gb_per_s")
        self.browser.get("about:blank")
        self.browser.back()
        self.assertEqual(self.control("metric").get_attribute("value"), "dram.gb_per_s")
        rates = [float(point["dram.gb_per_s"]) for point in self.passed]
        self.assert_shows(self.text("#best .headline"), max(rates))
        self.choose("metric.best", "lowest")
        self.assert_shows(self.text("#best .headline"), min(rates))

    def test_a_plot_has_a_legend_and_whole_labels_or_says_that_it_has_no_data(self) -> None:
        self.choose("metric", "dram.busy_cycles.data_bus")
        self.assertEqual(self.text("#plots .legend").split("\n"),
                         ["dram.channels=1", "dram.channels=2", "did not pass (crosses)"])
        self.assertEqual(self.chart("#plots", "chart.scales.x.ticks.map(one => one.label)"),
                         ["4KiB", "64KiB"])
        for label in self.chart("#plots", "chart.scales.y.ticks.map(one => one.label)"):
            self.assertRegex(label, r"^[\d,]+ cycles$")
            self.assertGreater(self.chart("#plots", f"chart.chartArea.left - "
                                                    f"chart.ctx.measureText('{label}').width"), 0)
        self.assertIn("No data for 2 points", self.text("#plots"))
        self.choose("metric", "display.read_latency_ns.mean")
        self.assertEqual(self.text("#best .headline"), "No data")
        self.assertIn("No data", self.text("#plots .no-data"))

    def test_a_click_on_a_failed_point_gives_the_reason_and_its_report(self) -> None:
        canvas = self.find("#plots canvas")
        crosses = self.chart("#plots", "chart.data.datasets.findIndex(one => one.pointStyle == 'crossRot')")
        x, y = self.chart("#plots", f"[chart.getDatasetMeta({crosses}).data[0].x - chart.width / 2,"
                                    f"chart.getDatasetMeta({crosses}).data[0].y - chart.height / 2]")
        ActionChains(self.browser, 0).move_to_element_with_offset(canvas, x, y).click().perform()
        WebDriverWait(self.browser, 60, 0.02).until(lambda browser: "point=" in browser.current_url)
        self.assertIn(f"resources.data.wrong_words is {60 * 1024 // 4}; expected 0", self.text("#why"))
        self.assertIn("which is not why it failed", self.text("#point"))
        self.find("#point a").click()
        self.assertEqual(self.text("#status .headline"), "Failed")
        self.assert_shows(self.text("#time .headline"), float(self.points[0]["time_ns"]))
        self.find("header a").click()
        self.click_row("points", "<i>")
        self.assertIn("dram.channels", self.text("#why"))
        self.assertEqual(self.find("#points a").get_attribute("href"),
                         (FOLDER / "mixed/results.csv").as_uri())

    def test_it_fits_a_phone(self) -> None:
        self.emulate(390)
        self.open("mixed/index.html", "point=0")
        self.assert_fits()


class OtherSweeps(PageTest):
    def test_the_best_trade_offs_are_the_points_that_no_other_beats(self) -> None:
        points = sweep("wide", "--vary dram.channels=1..3 --vary gpu.compute_units=1..11", 0)
        costs = {(float(point["time_ns"]), int(point["sram_bytes"])) for point in points}
        front = {one for one in costs
                 if not any(other != one and other[0] <= one[0] and other[1] <= one[1] for other in costs)}
        self.assertGreater(len(front), 1)
        self.open("wide/index.html")
        self.assertEqual({(float(row["time_ns (ns)"]), int(row["sram_bytes (B)"]))
                          for row in self.saved_rows("front.csv")}, front)
        self.assertEqual(self.text("#effect .headline"), "dram.channels")
        self.assertEqual(self.chart("#plots", "chart.data.datasets.map(one => one.data.length)"), [3, 30, 1])

    def test_a_point_that_crashed_says_so(self) -> None:
        command = [PROGRAM, *f"sweep {filling()} --vary vars.count=1000000,1 --out crash --jobs 1".split()]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, cwd=FOLDER, stdout=quiet, stderr=quiet) as process:
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
            while not children.read_text() and process.poll() is None:
                time.sleep(0.01)
            endless_point = int(children.read_text())
            resource.prlimit(endless_point, resource.RLIMIT_CORE, (0, 0))
            os.kill(endless_point, signal.SIGABRT)
        self.assertEqual(process.returncode, 3)
        self.open("crash/index.html")
        self.control("first error").click()
        self.assertEqual(self.text("#why"), "error: Aborted")
        self.assertIn("--set vars.count=1000000", self.text("#point"))
        self.assertNotIn("Open its report", self.text("#point"))

    def test_a_sweep_in_which_nothing_ran_still_has_a_page(self) -> None:
        sweep("nothing", "--vary dram.channels=x,y", 2)
        self.open("nothing/index.html")
        self.assertEqual(self.text("#status .headline"), "0 of 2 passed")
        self.assertIn("dram.channels", self.text("#why"))

    def test_a_folder_of_release_0_1_0_gets_the_new_pages(self) -> None:
        shutil.copytree(ROOT / "testbench/releases/0.1.0/saved", FOLDER / "old")
        durango("sweep old/scenario.yaml --vary gpu.compute_units=6 --out old/sweep --json old/now.json")
        self.open("old/sweep/index.html")
        self.find("#point a").click()
        page = read_json("old/now.json")["points"][0]["page"]
        results = read_json("old/sweep/" + page.replace(".html", ".json"))
        self.choose("step", "")
        self.assert_shows(self.text("#time .headline"), results["metrics"]["time_ns"])
