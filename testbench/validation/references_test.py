"""The figures that have an exact reference, and so a fixed tolerance."""

import os
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path

from . import dram, texel_rates
from .figure import Figure
from .runner import Runner


class References(unittest.TestCase):
    def assert_within(self, tolerances: Mapping[str, float], figures: list[Figure]) -> None:
        with tempfile.TemporaryDirectory() as cache:
            values = Runner(Path(os.environ["DURANGO_PROGRAM"]), Path(cache), jobs=1).values(figures)
        for figure, value in zip(figures, values):
            with self.subTest(figure.name):
                self.assertLessEqual(abs(figure.error(value)), tolerances[figure.unit])

    def test_a_cu_fetches_four_lanes_a_clock_and_filters_32_bits_of_each(self) -> None:
        self.assert_within({"G/s": 0.05}, texel_rates.figures(compute_units=1))

    def test_the_dram_controller_matches_dramsys(self) -> None:
        self.assert_within({"GB/s": 0.02, "ns": 0.05}, dram.figures())
