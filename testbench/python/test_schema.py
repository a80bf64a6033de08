"""The JSON Schemas accept what the program accepts, and refuse wrong keys and wrong kinds of value."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from conftest import PROGRAM, ROOT, SAVED, program, write

SCENARIO = jsonschema.Draft7Validator(json.loads(program("schema").stdout))
MACHINE = jsonschema.Draft7Validator(json.loads(program("schema", "machine").stdout))


def complaint(validator, text):
    error = jsonschema.exceptions.best_match(validator.iter_errors(yaml.load(text, yaml.CSafeLoader)))
    return error and f"{list(error.absolute_path)}: {error.message}"


def documents():
    """Every YAML file of the project, and every YAML block of its manual."""
    for top in ("scenarios", "scripts", "testbench"):
        for file in sorted((ROOT / top).rglob("*.yaml")):
            if file.name != "latin1_key.yaml":  # it is meant to be wrong
                yield pytest.param(file.read_text(), id=str(file.relative_to(ROOT)))
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        for block in re.findall(r"^```yaml\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
            yield pytest.param(block, id=page.name)


@pytest.mark.parametrize("text", documents())
def test_the_projects_files_are_valid(text):
    assert complaint(SCENARIO if "streams:" in text else MACHINE, text) is None


def test_the_schemas_are_valid_and_stand_beside_the_program():
    for kind, validator in (("scenario", SCENARIO), ("machine", MACHINE)):
        validator.check_schema(validator.schema)
        built = Path(PROGRAM).parents[1] / f"share/durango/{kind}.schema.json"
        assert json.loads(built.read_text()) == validator.schema


def test_every_key_has_a_description():
    def keys_in(node):
        for name, part in node.items() if isinstance(node, dict) else enumerate(node):
            if name == "properties":
                yield from part.items()
            if isinstance(part, (dict, list)):
                yield from keys_in(part)

    keys = list(keys_in(SCENARIO.schema))
    assert {"gpu.clock", "dispatch", "min_lod"} <= {name for name, _ in keys}
    assert [name for name, key in keys if not key.get("description")] == []


def test_configs_of_this_release_and_of_the_first_are_machines():
    assert program("run", "read.yaml", "--dump-config", "config.yaml").returncode == 0
    for file in (Path("config.yaml"), SAVED / "config.yaml"):
        assert complaint(MACHINE, file.read_text()) is None
    assert "gpu.clok" in complaint(MACHINE, "set: {gpu.clok: 1 GHz}")
    assert complaint(MACHINE, "set: {gpu.clock: '${clock}'}") is not None


BASE = {"version": "1", "vars": "{n: 4, step: barrier, memory: esram, agent: gen0}", "platform": "{}",
        "resources": "{data: {size: 4 KiB}, color: {width: 8, height: 8}}",
        "kernels": "{k: {code: [alu: 1]}}", "streams": "{gen0: [delay: 1 ns]}", "expect": "{}"}


def judged(key, value):
    """Whether the program and the schema accept the base scenario with this value for one key."""
    text = "".join(f"{name}: {part}\n" for name, part in {**BASE, key: value}.items())
    outcome = program("run", write("case.yaml", text), "--dry-run")
    return outcome.returncode == 0, not complaint(SCENARIO, text)


@pytest.mark.parametrize(
    "key, value",
    [("description", ""),
     ("platform",
      "{set: {gpu: {clock: 1 GHz, tcc.slices: 4}, qos.gen3.priority: 2, qos: {cpu0: {priority: 1}}}}"),
     ("platform",
      "{preset: PS4, set: {display.stereo: 'yes', dram.page_policy: Closed, dram.channels: '${n}'}}"),
     ("resources",
      "{a: {size: '${n} * 1024', memory: '${memory}'}, b: {size: 1920 * 4, init: {floats: [[1], nan]}}}"),
     ("resources",
      "{a: {width: '${n}', height: 0x10, format: DXGI_FORMAT_R8G8B8A8_UNORM, mips: all, tiling: 1D}}"),
     ("resources", "{a: {size: 1 MiB, esram: [0-3, 5, [7, 8]], flags: gpu_readonly, init: random}}"),
     ("kernels",
      "{k: {code: [barrier, {alu: {count: '${n} + 1'}}, {if: {condition: lane < 2, then: [wait: all]}}]}}"),
     ("streams", "{'${agent}': [delay: 1 ns], compute0: ['${step}', {'${step}': }, flush_gpu_caches]}"),
     ("streams", "{graphics: [{dispatch: {kernel: k, groups: [2, '${n}']}, name: 7, background: false}]}"),
     ("streams",
      "{cpu0: [repeat: {count: 2, steps: [submit: {steps: [repeat: {count: 2, steps: [barrier]}]}]}]}"),
     ("expect", "{time_ns: {min: 0}, dram.read_bytes: 0 B, hazards: [], races: {resource: data}}")])
def test_both_accept(key, value):
    assert judged(key, value) == (True, True)


@pytest.mark.parametrize("key, value", [
    ("version", "2"), ("stream", "{}"), ("streams", "[delay: 1 ns]"), ("vars", "{n: [1]}"),
    ("platform", "{set: {gpu.clok: 1 GHz}}"), ("platform", "{set: {gpu: {clock: fast}}}"),
    ("platform", "{set: {dram.page_policy: ajar}}"), ("platform", "{set: {display.stereo: 2}}"),
    ("resources", "{a: {sise: 4}}"), ("resources", "{a: {size: [4]}}"), ("resources", "{a: {size: large}}"),
    ("resources", "{a: {size: 4, memory: sram}}"), ("resources", "{a: {width: 8, height: 8, format: rgba9}}"),
    ("resources", "{a: {size: 4, init: {float: 1, random: 2}}}"),
    ("kernels", "{k: {vgprs: 8}}"), ("kernels", "{k: {code: [lod: {from: data}]}}"),
    ("kernels", "{k: {code: [load: {from: data, value: 1}]}}"), ("kernels", "{k: {code: [], source: k.cl}}"),
    ("kernels", "{k: {code: [loop: {count: 2, code: [alu: {count: 1, rate: half}]}]}}"),
    ("streams", "{gpu: [barrier]}"), ("streams", "{gen0: [barrier]}"), ("streams", "{gen0: {delay: 1 ns}}"),
    ("streams", "{gen0: [repeat: {count: 2, steps: [barrier]}]}"), ("streams", "{gen0: [traffic]}"),
    ("streams", "{gen0: [{delay: 1 ns, signal: a}]}"), ("streams", "{gen0: [name: a]}"),
    ("streams", "{compute0: [barier]}"),
    ("streams", "{compute0: [dispatch: {kernel: k}]}"),
    ("streams", "{compute0: [dispatch: {kernel: k, groups: 1, isolate: maybe}]}"),
    ("streams", "{cpu0: [copy: {from: data, to: data, mip: 0}]}"),
    ("streams", "{graphics: [draw: {target: color, blend: {source: two}}]}"),
    ("streams", "{graphics: [draw: {target: color, geometry: {triangels: 4}}]}"),
    ("expect", "{time_ns: {least: 0}}"), ("expect", "{hazards: [{kind: stale, resource: data}]}")])
def test_both_refuse(key, value):
    assert judged(key, value) == (False, False)
