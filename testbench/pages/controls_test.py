"""Using a run's page: choosing, zooming, filtering, exporting and printing, on any screen and by keyboard."""

from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from browser import PageTest, run
from workloads import HOSTILE_STEPS, frame, hostile


class Views(PageTest):
    def setUp(self) -> None:
        super().setUp()
        self.steps = frame()["steps"]
        self.open("frame.html")

    def assert_on(self, step: str) -> None:
        """The menu, and the sections from the first to the last, are about this step."""
        metrics = self.steps[step]["metrics"]
        self.assertEqual(self.control("step").get_attribute("value"), step)
        self.assert_shows(self.text("#time .headline"), metrics["time_ns"])
        self.assert_shows(self.rows("counters")[1]["Value"], metrics["dram.read_bytes"])
        for section in ["#blocks", "#memory", "#counters"]:
            self.assertIn(f"Only the work of {step},", self.text(section))

    def period(self) -> list[float]:
        return list(self.chart("#timeline", "[chart.scales.x.min, chart.scales.x.max]"))

    def test_one_choice_changes_the_page_and_the_url_and_back_and_reload_keep_it(self) -> None:
        self.assertEqual(self.script("return document.querySelectorAll('select').length"), 1)
        self.choose("step", "particles")
        self.assertIn("step=particles", self.browser.current_url)
        self.browser.get("about:blank")
        self.browser.back()
        self.assert_on("particles")
        self.click_row("steps", "post")
        self.browser.refresh()
        self.assert_on("post")
        self.assertAlmostEqual(self.period()[0], self.steps["post"]["start_ns"])
        self.browser.back()
        self.assert_on("particles")

    def test_the_pointer_reads_the_timeline_zooms_it_and_chooses_a_step(self) -> None:
        tracks = self.find("#timeline canvas")
        particles = self.steps["particles"]
        middle = particles["start_ns"] + particles["metrics"]["time_ns"] / 2
        # From the middle of the canvas, to the second row: the first has the frame.
        x, y = self.chart("#timeline", f"[chart.scales.x.getPixelForValue({middle}) - chart.width / 2,"
                                       "chart.scales.y.getPixelForValue(1.5) - chart.height / 2]")
        ActionChains(self.browser, 0).move_to_element_with_offset(tracks, x, y).perform()
        self.assert_shows(self.text(".readout").split("particles\n")[1], particles["metrics"]["time_ns"])
        self.assertRegex(self.text(".readout"), r"DRAM\nreads [\d.]+ GB/s")

        whole = self.period()
        ActionChains(self.browser, 0).click_and_hold().move_by_offset(-100, 0).release().perform()
        self.browser.refresh()
        start, end = self.period()
        self.assertAlmostEqual(end, middle, delta=whole[1] / 200)
        self.assertLess(end - start, whole[1] / 5)
        self.control("Reset").click()
        self.assertEqual(self.period(), whole)
        tracks = self.find("#timeline canvas")
        ActionChains(self.browser, 0).move_to_element_with_offset(tracks, x, y).click().perform()
        self.assert_on("particles")

    def test_the_keyboard_alone_chooses_a_step_and_reads_and_zooms_charts(self) -> None:
        def tab_to(key: str) -> None:
            for _ in range(150):
                if self.script("return document.activeElement.dataset.key") == key:
                    return
                ActionChains(self.browser).send_keys(Keys.TAB).perform()
            self.fail(f"the Tab key does not reach {key}")

        def press(*keys: str) -> None:
            ActionChains(self.browser).send_keys(*keys).perform()

        self.browser.refresh()
        tab_to("Next step")
        press(Keys.ENTER, Keys.ENTER)
        self.assert_on(list(self.steps)[2])
        tab_to("go to timeline")
        press(Keys.ENTER)
        tab_to("timeline")
        start, end = self.period()
        press("+", Keys.RIGHT)
        self.assertAlmostEqual(self.period()[1] - self.period()[0], (end - start) / 2, delta=0.02)
        self.assertIn("GB/s", self.text(".readout"))
        self.control("roofline.png").send_keys(Keys.TAB)
        press(Keys.RIGHT)
        self.assertIn("a byte of DRAM", self.chart("#roofline", "chart.tooltip.body[0].lines.join()"))

    def test_a_table_sorts_by_its_values_and_not_by_their_text(self) -> None:
        by_time = sorted(self.steps, key=lambda name: float(self.steps[name]["metrics"]["time_ns"]))
        for expected in [by_time[::-1], by_time]:
            self.control("steps by Time").click()
            self.assertEqual([row["Step"] for row in self.rows("steps")], expected)

    def test_a_filter_finds_the_value_unit_and_meaning_and_outlasts_a_change_of_step(self) -> None:
        self.control("counters.filter").send_keys("pix.texunitbusy ")
        self.choose("step", "lighting")
        [row] = self.rows("counters")
        self.assert_shows(row["Value"], self.steps["lighting"]["metrics"]["pix.TexUnitBusy"] / 100)
        self.assertIn("the TA is busy", row["Meaning"])
        self.control("parameters.filter").send_keys("tcc.latency")
        [row] = self.rows("parameters")
        self.assertEqual(row["Value"], f"{frame()['config']['gpu.tcc.latency']} cycles")
        self.assertNotEqual(row["Meaning"], "")

    def test_a_chart_saves_as_a_picture(self) -> None:
        with Image.open(self.save("timeline.png")) as picture:
            colours = {colour for _, colour in picture.convert("RGB").getcolors(1 << 24) or []}
        self.assertIn((0x2a, 0x6f, 0xc4), colours)  # the first step's, and that of reads

    def test_it_prints_whole_tables_and_its_colours(self) -> None:
        self.script("""addEventListener('beforeprint', () => { window.printed = {
            rows: document.querySelectorAll('[data-table=counters] tbody tr').length,
            cut: [...document.querySelectorAll('.rows')]
                .filter(box => box.scrollHeight > box.clientHeight + 1).length,
            swatches: getComputedStyle(document.querySelector('.legend i')).printColorAdjust}; })""")
        self.browser.execute_cdp_cmd("Page.printToPDF", {"pageRanges": "1"})
        self.assertEqual(self.script("return printed"),
                         {"rows": len(self.steps["frame"]["metrics"]), "cut": 0, "swatches": "exact"})
        self.assertEqual(len(self.rows("counters")), 12)


class Presentation(PageTest):
    def test_times_and_clocks_have_units_and_counts_are_exact(self) -> None:
        metrics = run("aos", "shaders/aos_soa")["metrics"]
        self.open("aos.html", "step=&counters.all=1&parameters.filter=dram.clock")
        values = {row["Counter"]: row["Value"] for row in self.rows("counters")}
        self.assertRegex(values["time_ns"], r"^[\d.]+ µs$")
        self.assertEqual(values["dram.row_hits"], f"{metrics['dram.row_hits']:,}")
        self.assertEqual(self.rows("parameters")[0]["Value"], "1.067 GHz")
        for name, text in values.items():
            if name != "raster.gpixel_per_s" and not name.startswith("pix.") and ".pix." not in name:
                self.assert_shows(text, metrics[name])
        self.assertNotIn("", [row["Meaning"] for row in self.rows("counters")])

    def test_csv_has_exact_values_and_keeps_names_as_text(self) -> None:
        steps = hostile()["steps"]
        self.open("hostile.html")
        rows = self.saved_rows("steps.csv")
        self.assertEqual([row["Step"] for row in rows], [name.replace("=1", "'=1") for name in HOSTILE_STEPS])
        self.assertEqual([float(row["Time (ns)"]) for row in rows],
                         [steps[name]["metrics"]["time_ns"] for name in HOSTILE_STEPS])

    def test_it_fits_a_phone_and_follows_dark_mode(self) -> None:
        frame()
        hostile()
        self.emulate(390, "dark")
        for page, view in [("hostile.html", f"step={HOSTILE_STEPS[-1]}"), ("frame.html", "")]:
            self.open(page, view)
            self.assert_fits()
        background, text = self.script("return [getComputedStyle(document.body).backgroundColor,"
                                       "Chart.defaults.color].map(one => Chart.helpers.color(one).rgb.g)")
        self.assertTrue(background < 64 < 128 < text)
