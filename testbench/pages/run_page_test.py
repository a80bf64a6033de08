"""What a run's page says, against the run's JSON results."""

import re
from typing import Any

from selenium.webdriver.common.keys import Keys

from browser import FOLDER, ROOT, PageTest, durango, read_json, run
from workloads import HOSTILE_STEPS, HOSTILE_TITLE, frame, hostile, many_steps, sampled, write_scenario


def limit_of(part: dict[str, dict[str, str]]) -> str:
    return f"{part['verdict']['block']} {part['verdict']['cause']}"


class Summary(PageTest):
    def test_a_verdict_says_which_assumed_parameter_it_rests_on(self) -> None:
        steps = [{"repeat": {"name": "barriers", "count": 200, "steps": ["barrier"]}},
                 {"delay": "1 us", "name": "pause"}]
        file = write_scenario("barriers", streams={"compute0": steps})
        name = "gpu.cp.cache_command_latency"
        note = f"This rests on {name}, which is assumed: no source gives it."
        run("barriers", file)
        self.open("barriers.html")
        self.assertEqual(self.text("#advice .rests-on"), note)
        self.assertEqual({row["Step"] for row in self.rows("steps") if row["Fitted or assumed"] == name},
                         {"barriers"})
        self.choose("step", "pause")
        self.assertNotIn("rests on", self.text("#advice"))

        run("own", f"{file} --set {name}=80")
        durango("compare barriers.json own.json --html rests.html")
        self.open("rests.html")
        self.assertEqual(self.text("#run-A .rests-on"), note)
        self.assertNotIn("rests on", self.text("#run-B"))

    def test_hazards_that_were_not_looked_for_are_not_called_absent(self) -> None:
        results = run("nohazards", "sharing/missing_flush --no-hazards")
        self.assertEqual(results["checked"], {"hazards": False, "races": False})
        self.open("nohazards.html")
        self.assertIn("Hazards were not looked for", self.text("#status"))
        self.assertNotIn("No hazards", self.text("body"))
        self.assertNotIn("good", self.find("#status").get_attribute("class"))

    def test_an_expected_hazard_and_a_needless_flush_are_on_the_first_screen(self) -> None:
        results = run("hazard", "sharing/missing_flush")
        self.assertEqual(results["checked"], {"hazards": True, "races": True})
        self.open("hazard.html")
        self.assertIn("1 hazard, expected by the scenario", self.text("#status"))
        findings = self.text(".findings")
        self.assertIn(results["hazards"][0]["message"], findings)
        self.assertIn(results["races"][0]["message"], findings)
        self.assertLess(self.find(".findings").rect["y"], 600)

    def test_a_needless_flush_is_named_by_its_line_and_its_resource(self) -> None:
        (FOLDER / "flushes.yaml").write_text("""version: 1
resources: {unused: {size: 4 KiB}, result: {size: 4 KiB, memory: cached_coherent}}
kernels: {fill: {code: [store: {to: result, offset: thread * 4, size: 4, value: 1}]}}
streams:
  graphics:
    - flush_gpu_caches: {resource: unused}
    - dispatch: {kernel: fill, groups: 16, threads: 64}
    - flush_gpu_caches: {resource: result}
    - signal: filled
  cpu0: [wait: filled, read: {resource: result, expect: 1}]""")
        run("flushes", "flushes.yaml")
        self.open("flushes.html")
        self.assertIn("flushes.yaml:6: flush_gpu_caches of 'unused' on graphics", self.text(".findings"))
        self.assertNotIn("'result'", self.text(".findings"))

    def test_a_failed_run_says_what_it_missed(self) -> None:
        file = write_scenario("failing", resources={"data": {"size": "64 KiB"}},
                              streams={"gen0": [{"traffic": {"resource": "data"}}]},
                              expect={"time_ns": {"min": -5, "max": "100 ns"}})
        results = run("failing", file, 1)
        self.open("failing.html")
        self.assertEqual(self.text("#status .headline"), "Failed")
        actual, wanted = self.text(".findings").split("time_ns is ")[1].split("; ")
        self.assert_shows(actual, results["expectations"][0]["actual"])
        self.assertEqual(wanted, "expected -5 ns to 100 ns.")

    def test_a_run_that_was_stopped_says_why_and_what_it_left_unchecked(self) -> None:
        results = run("stopped", "shaders/aos_soa --max-time 5us", 3)
        self.open("stopped.html")
        self.assertEqual(self.text("#status .headline"), "Stopped by an error")
        self.assertRegex(self.text("#status"), r"\d+ expectations were not checked")
        self.assertIn(results["violations"][0]["detail"], self.text("#summary"))

    def test_a_sampled_run_gives_its_interval_and_says_what_it_cannot_see(self) -> None:
        timing = sampled()["timing"]
        self.open("sampled.html")
        share, interval = self.text("#time").split("Only ")[1].split(" between ")
        self.assert_shows(share, timing["timed_share"])
        for shown, bound in zip(interval.split(" and "), timing["interval_ns"], strict=True):
            self.assert_shows(shown, bound)
        self.assertIn("Hazards were not looked for", self.text("#status"))

    def test_replayed_traces_and_a_run_without_work_have_pages(self) -> None:
        trace = ROOT / "testbench/releases/0.1.0/saved/trace.stl"
        durango(f"replay '{trace}' --into dct --html replay.html --json replay.json")
        kernel = ROOT / "testbench/system/traces/cases/async_copy.traceg"
        durango(f"replay '{kernel}' --into gpu --html traced.html --json traced.json")
        run("idle", write_scenario("idle", streams={"gen0": [{"signal": "nothing"}]}))
        for name in ["replay", "idle", "traced"]:
            self.open(f"{name}.html")
            self.assert_shows(self.text("#time .headline"), read_json(f"{name}.json")["metrics"]["time_ns"])
            self.tearDown()
        [traced] = read_json("traced.json")["kernels"].values()
        self.assertEqual([row["Source"].split()[1] for row in self.rows("source")],
                         [line["opcode"] for line in traced["lines"]])


class Frame(PageTest):
    def setUp(self) -> None:
        super().setUp()
        self.results = frame()
        self.steps = self.results["steps"]

    def test_every_step_has_its_own_time_verdict_and_traffic(self) -> None:
        self.open("frame.html")
        self.assert_shows(self.text("#time .headline"), self.steps["frame"]["metrics"]["time_ns"])
        for row in self.rows("steps"):
            self.assert_shows(row["Time"], self.steps[row["Step"]]["metrics"]["time_ns"])
            self.assertEqual(row["Limit"], limit_of(self.steps[row["Step"]]))
        for name, part in [("", self.results), *self.steps.items()]:
            self.choose("step", name)
            self.assert_shows(self.text("#time .headline"), part["metrics"]["time_ns"])
            self.assertEqual(self.text("#limit code"), limit_of(part))
            self.assertIn(part["verdict"]["message"].split(" (")[0], self.text("#limit"))
            self.assertIn(part["verdict"]["parameter"] or "No parameter", self.text("#advice"))
            if "diagnosis" in part:
                notes = part["diagnosis"].removeprefix(part["verdict"]["message"])
                self.assertIn(notes.strip(), self.text("#shaders"))
            for row in self.rows("buses"):
                self.assert_shows(row["Read"], part["metrics"][f"{row['Name'].lower()}.read_bytes"])
                self.assert_shows(row["Bandwidth"], part["metrics"][f"{row['Name'].lower()}.gb_per_s"])
            self.check_diagram(limit_of(part))

    def check_diagram(self, limit: str) -> None:
        """It marks the verdict's block, and explains any block with a higher load."""
        loads = self.script("return Object.fromEntries([...document.querySelectorAll('.block')].map("
                            "one => [one.dataset.block, Number(one.style.getPropertyValue('--load'))]))")
        marked = self.script("return [...document.querySelectorAll('.limit')].map(one => one.dataset.block)")
        block = re.sub(r"cpu\d|audio", "agents", limit.split()[0].replace("shader", "simd"))
        self.assertEqual(marked, [block] if block in loads else [])
        self.assertIn("Load is the share", self.text("#blocks"))
        if marked:
            explanation = self.text("#limit-and-load")
            self.assertIn(limit, explanation)
            self.assertEqual("has the highest load" in explanation, max(loads.values()) > loads[block] + 0.02)

    def test_the_whole_run_counts_compression_metadata_for_its_resource(self) -> None:
        file = write_scenario("metadata", resources={"color": {"width": 256, "height": 256}},
                              streams={"graphics": [{"clear": {"target": "color"}}, "flush_gpu_caches"]})
        written = run("metadata", file)["metrics"]["dram.write_bytes"]
        self.assertTrue(0 < written < 256 * 256)  # no pixel is written
        self.open("metadata.html")
        rows = {row["Resource"]: row for row in self.saved_rows("resources.csv")}
        self.assertEqual(int(rows["color"]["DRAM written (B)"]), written)

    def test_resources_and_latencies_cover_the_chosen_step(self) -> None:
        self.open("frame.html", "step=lighting")
        metrics = self.steps["lighting"]["metrics"]
        rows = self.saved_rows("resources.csv")
        for column, metric in [("DRAM read (B)", "dram.read_bytes"), ("ESRAM read (B)", "esram.read_bytes")]:
            named = sum(int(row[column]) for row in rows if row["Resource"] != "(other)")
            self.assertTrue(0.99 * metrics[metric] < named <= metrics[metric])
            self.assertEqual(sum(int(row[column]) for row in rows), metrics[metric])
        bins = self.saved_rows("latency.csv")
        reads = sum(int(row["Count"]) for row in bins if row["Requests"] == "dram reads")
        self.assertEqual(reads * 64, metrics["dram.read_bytes"])
        self.assertIn("Only the work of lighting", self.text("#memory"))

        self.choose("step", "frame")
        self.assertNotIn("heap", [row["Resource"] for row in self.rows("resources")])
        self.choose("step", "")
        self.assertEqual(self.rows("resources")[0]["Resource"], "heap")
        self.assertNotIn("Only the work", self.text("#memory"))

    def test_the_timeline_tells_a_steps_own_traffic_from_all_in_its_period(self) -> None:
        self.open("frame.html", "step=ui")
        self.assertIn("whichever step it belongs to", self.text("#timeline"))
        everything, own = self.text("[data-track=dram] .legend").split("in view: ")[1].split("; ui alone: ")
        self.assert_shows(own, self.steps["ui"]["metrics"]["dram.gb_per_s"])
        self.assertNotEqual(everything, own)

        self.choose("step", "")
        everything = self.text("[data-track=dram] .legend").split("in view: ")[1]
        self.assert_shows(everything, self.results["metrics"]["dram.gb_per_s"])

    def test_a_short_step_has_many_samples(self) -> None:
        shortest = min(self.steps, key=lambda name: float(self.steps[name]["metrics"]["time_ns"]))
        self.assertLess(self.steps[shortest]["metrics"]["time_ns"], self.results["metrics"]["time_ns"] / 1000)
        self.open("frame.html", f"step={shortest}")
        self.assertGreater(len(self.saved_rows("timeline.csv")), 40)

    def test_esram_shows_a_resource_only_while_it_is_mapped(self) -> None:
        for step, present, absent in [("shadows", "shadow_target", "lit"),
                                      ("particles", "lit", "shadow_target")]:
            self.open("frame.html", f"step={step}")
            tenants = self.text("[data-track=esram-pages] .legend").split()
            self.assertIn(present, tenants)
            self.assertNotIn(absent, tenants)

    def test_the_roofline_follows_from_the_counters_and_the_machine(self) -> None:
        self.open("frame.html", "step=lighting")
        metrics = self.steps["lighting"]["metrics"]
        operations = metrics["shader.instructions.vector_alu"] * 64
        point = self.chart("#roofline", "chart.data.datasets[0].data[0]")
        traffic = metrics["dram.read_bytes"] + metrics["dram.write_bytes"]
        self.assertAlmostEqual(point["x"], operations / traffic)
        self.assertAlmostEqual(point["y"], operations / metrics["time_ns"])
        # The published peaks: 68.3 and 204 GB/s, and 12 CUs of 64 lanes at 853 MHz.
        self.assertEqual(re.findall(r"at most (\d+)", self.text("#roofline .legend")), ["68", "205", "655"])

    def test_a_picture_has_its_targets_size_and_colours(self) -> None:
        self.open("frame.html")
        width, height, (red, green, blue, _) = self.script("""
            const image = document.querySelector('img[alt$=" screen"]');
            const pen = new OffscreenCanvas(320, 184).getContext('2d');
            pen.drawImage(image, 0, 0);
            return [image.naturalWidth, image.naturalHeight, [...pen.getImageData(160, 4, 1, 1).data]]""")
        self.assertEqual((width, height), (320, 184))
        self.assertTrue(red < green < blue, "the top of the frame is sky")
        self.assertIn("No picture of shadow_target and lit", self.text("#pictures"))


class Shaders(PageTest):
    def test_each_line_has_its_source_its_cycles_and_its_instructions(self) -> None:
        source = ["kernel void twice(global int* data) {", "    size_t index = get_global_id(0);",
                  "    data[index] *= 2; // </script>", "}",
                  "kernel void fill(global int* data) { *data = 1; }"]
        (FOLDER / "two.cl").write_text("\n".join(source))
        sizes: dict[str, Any] = {"twice": {"groups": 8, "threads": 64}, "fill": {"groups": 1, "threads": 1}}
        steps = [{"dispatch": {"name": f"do_{name}", "kernel": name, "args": {"data": "data"}, **size}}
                 for name, size in sizes.items()]
        file = write_scenario("shaders", resources={"data": {"size": "2 KiB"}},
                              kernels={name: {"source": "two.cl", "entry": name} for name in sizes},
                              streams={"graphics": [steps[0], "barrier", steps[1]]})
        kernel = run("shaders", file)["kernels"]["twice"]
        self.open("shaders.html", "step=do_twice")
        self.assertEqual([(row["Shader"], row["Vector registers"]) for row in self.rows("kernels")],
                         [("twice", str(kernel["vgprs"]))])
        line = next(one for one in kernel["lines"] if one["line"] == 3)
        row = next(one for one in self.rows("source") if one["Source"] == source[2])
        self.assert_shows(row["Cycles"], line["cycles"] / sum(one["cycles"] for one in kernel["lines"]))

        self.click_row("source", source[2])
        rows = self.saved_rows("instructions.csv")
        self.assertTrue(any("load_dword" in one["Instruction"] for one in rows))
        self.assertEqual(sum(int(one["Cycles"]) for one in rows), line["cycles"])
        self.assertEqual(sum(int(one["waits for vector memory (cycles)"] or 0) for one in rows),
                         line["stalls"]["vector_memory"])


class Names(PageTest):
    def test_hostile_and_long_names_stay_whole_and_stay_text(self) -> None:
        results = hostile()
        self.open("hostile.html")
        self.assertEqual(self.text("h1"), f"{HOSTILE_TITLE} on xbox-one")
        self.assertEqual([row["Step"] for row in self.rows("steps")], HOSTILE_STEPS)
        for name in HOSTILE_STEPS:
            self.click_row("steps", name)
            self.assertEqual(self.text("#time strong"), name)
            self.assert_shows(self.text("#time .headline"), results["steps"][name]["metrics"]["time_ns"])
        self.assertIsNone(self.script("return document.querySelector('img, td i:not([style]), td b')"))

    def test_hundreds_of_steps_are_all_there(self) -> None:
        results = run("many", many_steps(300))
        self.open("many.html")
        self.assertIn("12 of 300 rows", self.text("#steps"))
        self.control("steps.all").click()
        rows = self.rows("steps")
        self.assertEqual([row["Step"] for row in rows], list(results["steps"]))
        for row in rows:
            self.assert_shows(row["Time"], results["steps"][row["Step"]]["metrics"]["time_ns"])
        self.control("timeline").send_keys(Keys.SHIFT + Keys.RIGHT * 11)
        self.assertIn("step299", self.text(".readout"))
