"""The harness's own rules, on made-up figures, and its cache, on real runs."""

import math
import os
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from durango import Error

from . import fits, recorded
from .__main__ import all_figures
from .accuracy import Row, accuracy
from .classing import Evidence, classes
from .console.figures import AOS_SOA
from .figure import Figure, Run, metric
from .runner import Runner

HUNDRED = Figure(name="a", group="g", low=100, high=100, unit="", source="", runs=(), value=metric("time_ns"))
LEADER = "AoS GUI_ACTIVE"


class Errors(unittest.TestCase):
    def test_against_a_range_the_nearer_end_counts(self) -> None:
        wide = replace(HUNDRED, high=200)
        self.assertEqual([wide.error(value) for value in (75, 150, 250)], [-0.25, 0, 0.25])

    def test_a_level_counts_once_and_a_peak_not_at_all(self) -> None:
        rows = [Row(replace(HUNDRED, level="x"), 110), Row(replace(HUNDRED, name="b", level="x"), 70),
                Row(replace(HUNDRED, name="c"), 104), Row(replace(HUNDRED, name="d", peak=True), 500)]
        found = accuracy(rows)
        assert found
        self.assertEqual((found.levels, round(found.mean, 9), round(found.worst, 9)), (2, 0.12, 0.2))

    def test_the_check_allows_one_point_on_either_side_and_no_more(self) -> None:
        for value, is_worse in [(105.9, False), (94.1, False), (106.1, True), (93.9, True), (math.nan, True)]:
            self.assertEqual(bool(recorded.complaints([Row(HUNDRED, value)], {"g/a": 5})), is_worse, value)
        self.assertEqual(recorded.complaints([Row(HUNDRED, 100)], {}), ["g/a has no recorded error"])


class Classing(unittest.TestCase):
    def kind(self, value: float, fitted: tuple[float, float], by_input: float = 1, by_control: float = 1.1,
             name: str = "a") -> str:
        """Of a figure that moves so, beside a fitted one that is exact and moves by 0.8 and 1.25."""
        evidence = Evidence({("fit", 1): {LEADER: 0.8, name: fitted[0]},
                             ("fit", 4): {LEADER: 1.25, name: fitted[1]}},
                            {("input", 1): {name: by_input}}, {("control", 1): {name: by_control}})
        found = classes([Row(replace(HUNDRED, name=LEADER), 100), Row(replace(HUNDRED, name=name), value)],
                        evidence)
        self.assertEqual(found[LEADER].kind, "fitted")
        return found[name].kind

    def test_agreement_that_was_free(self) -> None:
        self.assertEqual(self.kind(102, (0.81, 1.24)), "follows")
        self.assertEqual(self.kind(102, (1.25, 0.8)), "follows")
        self.assertEqual(self.kind(102, (1, 1), by_input=1.1), "input")
        self.assertEqual(self.kind(102, (1, 1), by_control=1), "constant")

    def test_a_figure_that_goes_its_own_way_is_independent(self) -> None:
        self.assertEqual(self.kind(102, (0.95, 1.25)), "independent")
        self.assertEqual(self.kind(102, (1, 1), by_input=1.03), "independent")

    def test_no_miss_is_classed_away(self) -> None:
        self.assertEqual(self.kind(120, (0.8, 1.25)), "independent")
        self.assertEqual(self.kind(120, (1, 1), by_input=1.1), "independent")
        self.assertEqual(self.kind(0, (1, 1), by_control=1), "independent")

    def test_a_figure_of_the_first_release_stays(self) -> None:
        self.assertEqual(self.kind(102, (0.8, 1.25), name="SoA TexUnitBusy"), "independent")


class Figures(unittest.TestCase):
    def test_each_has_a_name_of_its_own(self) -> None:
        keys = [figure.key for figure in all_figures()]
        self.assertEqual(len(keys), len(set(keys)))

    def test_the_slice_is_what_was_recorded_and_has_nothing_that_is_set_aside(self) -> None:
        chosen = [figure for figure in all_figures() if figure.in_slice]
        self.assertEqual({figure.key for figure in chosen}, set(recorded.load()))
        self.assertEqual([figure.key for figure in chosen if figure.held_out], [])


class Runs(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.runner = Runner(Path(os.environ["DURANGO_PROGRAM"]), self.folder / "cache", jobs=2)

    def test_every_fitted_parameter_says_what_it_was_fitted_to(self) -> None:
        fitted = {each["name"] for each in self.runner.parameters() if each["provenance"] == "fitted"}
        self.assertEqual(fitted, set(fits.PARAMETERS))

    def test_a_run_is_made_once(self) -> None:
        scenario = self.folder / "wait.yaml"
        scenario.write_text('version: 1\nvars: {ns: 1}\nstreams: {gen0: [delay: "${ns} ns"]}\n')
        figures = [replace(HUNDRED, runs=(Run(scenario, settings={"vars.ns": ns}),)) for ns in (5, 7, 5)]
        self.assertEqual(self.runner.values(figures), [5, 7, 5])
        saved = {file: file.stat().st_ino for file in (self.folder / "cache").iterdir()}
        self.assertEqual(len(saved), 2)
        self.assertEqual(self.runner.values(figures), [5, 7, 5])
        self.assertEqual({file: file.stat().st_ino for file in (self.folder / "cache").iterdir()}, saved)

    def test_a_change_in_an_included_file_makes_another_run(self) -> None:
        for name, text in {"a.yaml": "source: b.hlsl", "b.hlsl": '#include "c.h"', "c.h": "1"}.items():
            (self.folder / name).write_text(text)
        before = self.runner.key(Run(self.folder / "a.yaml"))
        (self.folder / "c.h").write_text("2")
        self.assertNotEqual(self.runner.key(Run(self.folder / "a.yaml")), before)

    def test_a_refused_setting_is_named(self) -> None:
        figure = replace(HUNDRED, runs=(replace(AOS_SOA, settings={"gpu.clok": 1}),))
        self.assertEqual(self.runner.experiments([[figure]]), [None])
        with self.assertRaisesRegex(Error, "aos_soa.yaml gpu.clok=1: .*gpu.clock"):
            self.runner.values([figure])
