"""`durango.run`, its results and its errors, and `durango.load`."""

import json
import pickle
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import durango
from conftest import PROGRAM, READ, ROOT, SAVED, program, write


def test_gives_what_the_command_line_gives():
    results = durango.run("read.yaml", preset="ps4", set={"vars.size": "8 KiB", "dram.queue_depth": 8},
                          seed=3)
    words = "run read.yaml --preset ps4 --set vars.size=8KiB --set dram.queue_depth=8 --seed 3".split()
    printed = program(*words, "--json", "cli.json").stdout
    expected = json.loads(Path("cli.json").read_text())
    assert results.status == "passed"
    assert results.metrics == expected["metrics"]
    assert results.json["config"] == expected["config"]
    assert results.report == printed
    assert results.steps["scan"].metrics["agents.gen0.read_bytes"] == 8192
    assert results.steps["scan"].start_ns == expected["steps"]["scan"]["start_ns"]
    assert results.verdict.parameter == expected["verdict"]["parameter"]
    assert results.verdict.message == expected["verdict"]["message"]
    assert repr(results) == (f"<Results of 'read' on ps4: passed, {results.metrics['time_ns']:,.0f} ns, "
                             f"limited by {results.verdict.block} {results.verdict.cause}>")


def test_a_verdict_says_what_it_rests_on():
    Path("barriers.yaml").write_text(
        "{version: 1, streams: {compute0: [repeat: {name: s, count: 200, steps: [barrier]}]}}")
    name = "gpu.cp.cache_command_latency"
    results = durango.run("barriers.yaml")
    assert results.verdict.rests_on == {name: "assumed"}
    assert str(results.verdict).endswith(f"=25. This rests on {name}, which is assumed: no source gives it.")
    assert results.table("steps").loc["s", "rests_on"] == name

    own = durango.run("barriers.yaml", set={name: 80}).verdict
    assert (own.parameter, own.rests_on, own.note, str(own)) == (name, {}, None, own.message)

    for key in ("rests_on", "note"):
        del results.json["verdict"][key]
    Path("without.json").write_text(json.dumps(results.json))
    assert durango.load("without.json").verdict.note is None


def test_tables_have_a_row_for_each_step_line_and_finding():
    results = durango.run("python/gather")
    assert results.table("steps").loc["gather", "shader.write_bytes"] == 16384 * 4
    lines = results.table("lines")
    assert lines.cycles.sum() == results.metrics["shader.wave_cycles"]
    assert set(lines.kernel) == {"gather"}
    assert list(results.table("expectations").metric) == ["shader.write_bytes"]
    assert results.table("hazards").empty
    with pytest.raises(ValueError, match="unknown table 'step'; expected one of: steps, lines, .*races"):
        results.table("step")


def test_numpy_numbers_and_truth_values_are_values():
    config = durango.run(Path("read.yaml"), seed=np.int64(5), set={
        "gpu.compute_units": np.uint8(6), "gpu.clock": np.float64(9e8), "dram.queue_depth": 16.0,
        "display.stereo": np.True_, "vars.text": np.float32(0.1)}).json
    assert (config["seed"], config["vars"]["text"]) == (5, 0.1)
    assert [config["config"][key]
            for key in ("gpu.compute_units", "gpu.clock", "dram.queue_depth")] == [6, 9e8, 16]
    assert config["config"]["display.stereo"] is True
    with pytest.raises(TypeError, match="gpu.clock: expected .* got list"):
        durango.run("read.yaml", set={"gpu.clock": [1, 2]})


@pytest.mark.parametrize("text", ["--help", "a=b, c; $(d) 'e' \"f\"", "größe"])
def test_text_stays_text(text):
    write(f"{text}.yaml", READ)
    write("-", "preset: ps4")
    results = durango.run(f"{text}.yaml", preset=Path("-"), set={"vars.text": text})
    assert (results.json["scenario"], results.json["vars"]["text"]) == (text, text)
    assert results.json["config"]["gpu.compute_units"] == 18


def test_further_options_reach_the_program():
    durango.run("read.yaml", options=["--dump-config", Path("a config.yaml")])
    assert "gpu.clock" in Path("a config.yaml").read_text()
    assert durango.run("read.yaml", timing="off").json["timing"]["mode"] == "off"
    with pytest.raises(TypeError, match="list of words"):
        durango.run("read.yaml", options="--check")


def test_a_missed_expectation_is_a_result():
    results = durango.run("read.yaml", set={"vars.check": 8})
    assert results.status == "failed"
    assert "failed: read.yaml:7" in results.report


def test_warnings_become_pythons():
    with pytest.warns(UserWarning, match="no ESRAM"):
        durango.run("python/gather", preset="ps4", set={"vars.memory": "esram"}, timing="off")


def input_error_of(*arguments, **keywords):
    with pytest.raises(durango.InputError) as caught:
        durango.run(*arguments, **keywords)
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error).endswith(error.cause)
    return error.file, error.line, error.cause


@pytest.mark.parametrize("name", ["bad.yaml", "a:1: b.yaml"])
def test_an_error_has_its_file_line_and_cause(name):
    write(name, READ.replace("init: 7", "usage: often"))
    assert input_error_of(name) == (
        Path(name), 4,
        "usage: unknown value 'often'; did you mean 'default'? Expected one of: default, dynamic")


def test_an_error_is_in_the_innermost_file():
    write("k.cl", "kernel void f(global int* y) {\n\n  y[0] = z;\n}\n")
    write("k.yaml", READ + "kernels: {k: {source: k.cl}}")
    file, line, cause = input_error_of("k.yaml")
    assert (file, line, cause.splitlines()[0]) == (Path("k.cl"), 3, "use of undeclared identifier 'z'")
    write("machine.yaml", "\nsett: {}")
    assert input_error_of("read.yaml", preset="machine.yaml")[:2] == (Path("machine.yaml"), 2)


def test_an_error_may_have_no_line_or_no_file():
    assert input_error_of("none.yaml") == (Path("none.yaml"), None,
                                           "cannot be read: No such file or directory")
    assert input_error_of(".") == (Path("."), None, "is a folder; expected a file")
    assert input_error_of("read.yaml", set={"gpu.clok": 1}) == (
        None, None, "--set: unknown parameter 'gpu.clok'; did you mean 'gpu.clock'?")


def test_a_run_that_does_not_end_raises_with_its_results():
    with pytest.raises(durango.SimulationError, match="has not ended after 10 ns") as caught:
        durango.run("read.yaml", options=["--max-time", "10ns"])
    assert caught.value.results.status == "error"


def test_a_missing_program_is_named(monkeypatch):
    monkeypatch.setenv("DURANGO_PROGRAM", "./nowhere")
    with pytest.raises(durango.Error, match="./nowhere cannot be started"):
        durango.run("read.yaml")


@pytest.mark.parametrize("package, program_at, path", [
    ("usr/lib/python3/dist-packages", "usr/bin", ""),
    ("checkout/platform/python", "checkout/build/release/bin", ""),
    ("a/wheel/from/elsewhere", "tools", "tools")])
def test_the_package_finds_its_program(folder, package, program_at, path):
    shutil.copytree(ROOT / "platform/python/durango", folder / package / "durango")
    (folder / program_at).mkdir(parents=True)
    (folder / program_at / "durango").symlink_to(PROGRAM)
    subprocess.run([sys.executable, "-B", "-c", "import durango; durango.run('read.yaml')"], check=True,
                   env={"PYTHONPATH": package, "PATH": path})


def test_threads_run_side_by_side():
    sizes = range(1024, 9 * 1024, 1024)
    with ThreadPoolExecutor(4) as pool:
        every = pool.map(lambda size: durango.run("read.yaml", set={"vars.size": size}), sizes)
    assert [results.metrics["agents.gen0.read_bytes"] for results in every] == list(sizes)


def test_progress_goes_from_nothing_to_all(capsys):
    shares = []
    results = durango.run("read.yaml", set={"vars.size": "1 MiB"}, progress=shares.append)
    assert shares == sorted(shares) and shares[0] < 1 == shares[-1]
    assert "progress" not in results.report
    durango.run("read.yaml", set={"vars.size": "1 MiB"}, progress=True)
    assert capsys.readouterr().err.endswith("\rdurango: 100%\n")


def test_saved_results_load_and_compare():
    results = durango.run("read.yaml")
    results.save("saved.json")
    assert durango.load("saved.json").json == results.json
    assert program("compare", "saved.json", "saved.json").returncode == 0
    Path("marked.json").write_bytes(b"\xef\xbb\xbf" + Path("saved.json").read_bytes().replace(b"\n", b"\r\n"))
    assert durango.load("marked.json").verdict == results.verdict


def test_results_of_the_first_release_load():
    saved = json.loads((SAVED / "results.json").read_text())
    results = durango.load(SAVED / "results.json")
    assert (results.metrics, results.verdict) == (saved["metrics"], None)
    assert list(results.table("steps").index) == list(saved["steps"]) != []
    assert results.table("lines").empty
    assert repr(results).startswith(f"<Results of {saved['scenario']!r}")


@pytest.mark.parametrize("content, line, cause", [
    (b'{\n"version": 1,\n', 3, "not valid JSON"), (b"[1]", None, "expected the JSON results"),
    (b"\xff\x00\xfe", None, "not valid JSON"), (b"[" * 100000, None, "not valid JSON")])
def test_other_files_do_not_load(content, line, cause):
    Path("other.json").write_bytes(content)
    with pytest.raises(durango.InputError, match=cause) as caught:
        durango.load("other.json")
    assert (caught.value.file, caught.value.line) == (Path("other.json"), line)


def test_the_wheel_has_the_programs_version():
    project = tomllib.loads((ROOT / "platform/python/pyproject.toml").read_text())["project"]
    assert program("--version").stdout == f"durango {project['version']}\n"
