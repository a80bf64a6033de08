"""The example study runs."""

import runpy
import sys

import numpy as np
from PIL import Image

from conftest import ROOT


def test_the_study_finds_that_large_tables_cost_more_and_plots_it(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setattr(sys, "argv", ["study.py", "plot.png"])
    study = runpy.run_path(str(ROOT / "scenarios/python/study.py"))
    # The smallest table fits every L1. In the largest, each lookup takes a line of 64 bytes from DRAM.
    times = list(study["sizes"]["time, us"])
    assert times[-1] > 2 * times[0]
    assert np.asarray(Image.open("plot.png")).std() > 0
