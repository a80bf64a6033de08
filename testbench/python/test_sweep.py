"""`durango.sweep` and `durango.load_sweep`."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import durango
from conftest import SAVED, program, write


def test_has_a_row_for_each_point_with_the_metrics_of_its_run():
    vary = {"vars.size": np.array([1024, 2048]), "dram.channels": range(1, 3)}
    table = durango.sweep("read.yaml", vary=vary, preset="ps4", set={"gpu.clock": "1 GHz"}, seed=2, jobs=1)
    assert list(table.columns[:7]) == [
        "vars.size", "dram.channels", "status", "bottleneck", "file", "messages", "time_ns"
    ]
    assert table[["vars.size", "dram.channels"]].values.tolist() == [[1024, 1], [1024, 2], [2048, 1],
                                                                     [2048, 2]]
    assert list(table["steps.scan.agents.gen0.read_bytes"]) == list(table["vars.size"])
    alone = durango.run("read.yaml", "ps4", {"gpu.clock": "1 GHz", "vars.size": 2048, "dram.channels": 1},
                        seed=2)
    assert table.time_ns[2] == alone.metrics["time_ns"]
    assert table.bottleneck[2] == f"{alone.verdict.block} {alone.verdict.cause}"


def test_points_that_fail_are_rows_that_say_why():
    shares = []
    table = durango.sweep("read.yaml", vary={("vars.check", "dram.channels"): [(7, 4), (8, 4), (7, 0)]},
                          progress=shares.append)
    assert list(table.status) == ["passed", "failed", "bad input"]
    assert list(table.time_ns.notna()) == [True, True, False]
    assert table.messages[0] == ""
    assert table.messages[1].startswith("failed: read.yaml:7") and "out of range" in table.messages[2]
    assert shares[0] == 0 and shares[-1] == 1
    assert list(durango.sweep("read.yaml", vary={"dram.channels": [0]}).status) == ["bad input"]


def test_text_stays_text():
    texts = ["min(1, 2)", "a:b", "1..4", "-x", "=1+1", "'-y", ' "quoted" ', "", "NA", "007", "größe\nzwei"]
    table = durango.sweep("read.yaml", vary={"vars.text": texts}, out="-out, a=b")
    assert list(table["vars.text"]) == texts
    assert [durango.load(file).json["vars"]["text"] for file in table.file] == texts


def test_takes_the_timing_and_warns():
    with pytest.warns(UserWarning, match="dram.clock"):
        table = durango.sweep("read.yaml", vary={"dram.clock": ["500 MHz"]}, timing="sampled", out="out")
    assert durango.load(table.file[0]).json["timing"]["mode"] == "sampled"


def test_one_string_is_the_command_lines_notation():
    table = durango.sweep("read.yaml", vary={"dram.channels": "1..2", "gpu.clock": "800..900+100MHz"})
    assert list(table["dram.channels"]) == [1, 1, 2, 2]
    assert list(table["gpu.clock"]) == ["800MHz", "900MHz"] * 2


def test_a_folder_loads_as_the_same_table_and_is_not_run_again():
    vary = {"display.stereo": [False, np.True_], "vars.text": ["-1e"], "dram.channels": [0, 1]}
    inputs = {"data": np.full(1024, 7, np.uint32)}
    table = durango.sweep("read.yaml", vary, inputs=inputs, out=Path("out"))
    pd.testing.assert_frame_equal(durango.load_sweep("out"), table)
    written = Path(table.file[1]).stat().st_mtime_ns
    durango.sweep("read.yaml", vary, inputs=inputs, out="out")
    assert Path(table.file[1]).stat().st_mtime_ns == written
    inputs["data"][5] = 8
    assert durango.sweep("read.yaml", vary, inputs=inputs, out="out").status[1] == "failed"


def test_a_mistake_in_the_sweep_raises_even_if_the_folder_has_a_table():
    assert program("sweep", "read.yaml", "--vary", "seed=1", "--out", "out").returncode == 0
    for vary, cause in (({"gpu.clok": [1]}, "did you mean 'gpu.clock'"), ({"seed": []}, "at least one value"),
                        ({"seed": [1, 1]}, "stands twice"), ({}, "expected --vary"),
                        ({("seed", "gpu.clock"): [(1,)]}, "a value for each key"),
                        ({"seed": '["1", 2]'}, "a JSON list of strings"),
                        ({"seed": '[["1","2"]]'}, "does not fit")):
        with pytest.raises(durango.InputError, match=cause):
            durango.sweep("read.yaml", vary, out="out")
    with pytest.raises(TypeError, match="seed: expected a list of values"):
        durango.sweep("read.yaml", {"seed": 1})


def test_a_folder_of_the_first_release_loads():
    table = durango.load_sweep(SAVED / "sweep")
    saved = json.loads(next(SAVED.glob("sweep/points/*.json")).read_text())
    assert (list(table["gpu.compute_units"]), list(table.status)) == ([6], ["passed"])
    assert table.time_ns[0] == saved["metrics"]["time_ns"] == durango.load(table.file[0]).metrics["time_ns"]


def test_other_folders_do_not_load():
    with pytest.raises(durango.InputError, match="results.csv: cannot be read"):
        durango.load_sweep(".")
    write("results.csv", "a,b\n1,2\n")
    with pytest.raises(durango.InputError, match="expected the table of a sweep"):
        durango.load_sweep(".")
    with pytest.raises(durango.InputError, match="load_sweep"):
        durango.load(".")
