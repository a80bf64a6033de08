"""The page that compares runs, against their JSON results."""

import copy
import json
import shutil

from browser import FOLDER, ROOT, PageTest, durango, read_json, run
from workloads import HOSTILE_STEPS, hostile, sampled, write_scenario


class Comparison(PageTest):
    def test_several_runs_are_each_explained_against_the_first(self) -> None:
        resources = {"plain": {"size": "256 KiB"}, "shared": {"size": "256 KiB", "memory": "cached_coherent"}}
        steps = [{"traffic": {"name": name, "resource": name}} for name in resources]
        file = write_scenario("two", resources=resources, streams={"gen0": steps})
        runs = {"A": run("a", file), "B": run("b", f"{file} --set onion.channel_read_bandwidth=6GB/s"),
                "C": run("c", f"{file} --set dram.channels=2")}
        found = json.loads(durango("compare a.json b.json c.json --html three.html --json -"))
        self.assertEqual([list(one["inputs"]) for one in found["comparisons"]],
                         [["onion.channel_read_bandwidth"], ["dram.channels"]])

        self.open("three.html")
        self.assertIn("onion.channel_read_bandwidth (12 GB/s to 6 GB/s)", self.text("#explanation-B"))
        self.assertIn("The step that changes most is shared", self.text("#explanation-B"))
        self.assertIn("dram.channels (4 to 2)", self.text("#explanation-C"))
        for row in self.rows("steps")[1:]:
            times = {letter: one["steps"][row["Step"]]["metrics"]["time_ns"] for letter, one in runs.items()}
            for letter in "BC":
                self.assert_shows(row[letter], times[letter])
                self.assert_shows(row[f"A to {letter}"], times[letter] / times["A"] - 1)

        self.click_row("steps", "shared")
        self.browser.refresh()
        self.assert_shows(self.text("#run-B .headline"), runs["B"]["steps"]["shared"]["metrics"]["time_ns"])
        self.assertIn("same direction is in the cause onion bandwidth", self.text("#explanation-B"))
        self.choose("step", "plain")
        causes = self.saved_rows("causes-C.csv")
        self.assertIn("dram data_bus", [row["Cause"] for row in causes])
        for row in causes:  # with half the channels, the same cycles are twice the time
            for letter in "AC":
                plain = runs[letter]["steps"]["plain"]
                if row["Cause"] in plain["cause_shares"]:
                    time = plain["cause_shares"][row["Cause"]] * plain["metrics"]["time_ns"]
                    self.assertAlmostEqual(float(row[f"{letter} (ns)"]), time, msg=row["Cause"])
        self.browser.back()
        for row in self.saved_rows("counters.csv"):
            self.assertEqual(float(row["C"]), runs["C"]["steps"]["shared"]["metrics"][row["Counter"]])

    def test_results_of_release_0_1_0_compare_with_todays(self) -> None:
        shutil.copytree(ROOT / "testbench/releases/0.1.0/saved", FOLDER / "release")
        now = run("now", "release/scenario.yaml")
        durango("compare release/results.json now.json --html release.html")
        self.open("release.html", "step=")
        then = read_json("release/results.json")
        self.assert_shows(self.text("#run-A .headline"), then["metrics"]["time_ns"])
        self.assert_shows(self.text("#run-B .headline"), now["metrics"]["time_ns"])
        self.assertIn("without verdicts", self.text(".findings"))
        inputs = {row["Input"]: row["A"] for row in self.rows("inputs")}
        self.assertEqual(inputs["gpu.clock"], "900 MHz")
        self.assertNotIn("not saved", inputs.values())

    def test_a_difference_within_the_error_of_sampling_is_called_so(self) -> None:
        results = sampled()
        for file, shift in [("near.json", 1), ("far.json", results["metrics"]["time_ns"])]:
            moved = copy.deepcopy(results)
            moved["metrics"]["time_ns"] += shift
            moved["timing"]["interval_ns"] = [bound + shift for bound in results["timing"]["interval_ns"]]
            (FOLDER / file).write_text(json.dumps(moved))
        durango("compare sampled.json near.json far.json --html estimates.html")
        self.open("estimates.html")
        self.assertIn("within the error of sampling", self.text("#explanation-B"))
        self.assertNotIn("within the error of sampling", self.text("#explanation-C"))

    def test_runs_with_other_steps_and_no_times_fit_a_phone(self) -> None:
        hostile()
        durango("run sharing/missing_flush --timing off --json untimed.json")
        durango("compare hostile.json untimed.json --html unlike.html")
        self.emulate(390)
        self.open("unlike.html")
        self.assertIn("another scenario", self.text(".findings"))
        self.assertIn("timing off", self.text(".findings"))
        self.assertCountEqual([row["Step"] for row in self.rows("steps")[1:]], HOSTILE_STEPS)
        self.click_row("steps", HOSTILE_STEPS[-1])
        self.assertIn("It has no step of this name", self.text("#run-B"))
        self.assert_fits()
