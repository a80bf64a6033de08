"""A board that a user makes from another's preset."""

import unittest

import durango

from .benchmarks import run
from .machines import BOARDS, Board


def read_8_mib(board: Board) -> durango.Results:
    read = run("clpeak_bandwidth", board, {"width": 2, "mib": 8})
    return durango.run(read.scenario, read.preset, read.settings)


class Machines(unittest.TestCase):
    def test_the_290x_has_the_same_bandwidth_from_its_preset_and_from_the_260xs(self) -> None:
        from_preset = read_8_mib(BOARDS["r9-290x"].changed({"gpu.clock": "1040 MHz"}))
        made = read_8_mib(BOARDS["r9-290x-1040"])
        differing = {name for name, value in made.json["config"].items()
                     if value != from_preset.json["config"][name]}
        differing.discard("gpu.tcc.slices")  # the preset's 0 means one for each channel
        self.assertEqual(differing, {"gpu.render_backends", "gpu.cp.wave_interval", "gpu.cu.double_slowdown",
                                     "gpu.cu.product_slowdown", "dram.rows"})
        # These limit no stream, but they change the order of its requests, and so its time by about 1 %.
        self.assertAlmostEqual(made.metrics["time_ns"] / from_preset.metrics["time_ns"], 1, delta=0.02)
