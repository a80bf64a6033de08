"""Puts cases into one scenario, and gets their outputs from llvmpipe and from the `durango` program."""
import dataclasses
import subprocess
from pathlib import Path
from typing import Any

import yaml

from reference.formats import Array
from reference.player import Player

from .case import Case, Output

Pictures = dict[str, Array]  # by the output's name: rows, columns and channels


class DurangoFailed(Exception):
    pass


def _decode(output: Output, raw: bytes) -> Array:
    size = output.format.bytes_of(output.width, output.height)
    return output.format.decode(raw[:size]).reshape(output.height, output.width, -1)


def write_scenario(cases: list[Case], folder: Path) -> dict[str, Any]:
    """Writes `scenario.yaml` and the files that it names."""
    folder.mkdir(parents=True, exist_ok=True)
    scenario: dict[str, Any] = {"version": 1, "resources": {}, "kernels": {}, "streams": {"graphics": []}}
    for case in cases:
        scenario["resources"] |= case.resources
        scenario["kernels"] |= case.kernels
        scenario["streams"]["graphics"] += [step for phase in case.phases() for step in phase]
        for name, data in case.files.items():
            (folder / name).write_bytes(data)
    _write_yaml(scenario, folder / "scenario.yaml")
    return scenario


def _write_yaml(scenario: dict[str, Any], file: Path) -> None:
    file.write_text(yaml.dump(scenario, Dumper=yaml.CSafeDumper, default_flow_style=None, sort_keys=False))


def on_llvmpipe(case: Case, folder: Path, corrections: frozenset[str]) -> tuple[Pictures, Pictures]:
    """The outputs after the case's preparation, and at its end. `folder` has the case's files."""
    player = Player(case.resources, case.kernels, folder, corrections)

    def play(steps: list[Any]) -> Pictures:
        for step in steps:
            player.play(step)
        return {output.name: _decode(output, player.resources.read(output.name)) for output in case.outputs}

    preparation, steps = case.phases()
    return play(preparation), play(steps)


@dataclasses.dataclass
class Durango:
    program: Path
    timing: str
    changed_keys: dict[str, Any]  # of every draw, to show that a check can fail

    def render(self, cases: list[Case], folder: Path) -> Pictures:
        """A DMA engine copies each surface into a buffer at the end, which undoes its tiling."""
        scenario = write_scenario(cases, folder)
        outputs = [output for case in cases for output in case.outputs]
        command = [str(self.program), "run", str(folder / "read_back.yaml"), "--timing", self.timing]
        streams = scenario["streams"]
        streams["graphics"] = [{"draw": step["draw"] | self.changed_keys} if "draw" in step else step
                               for step in streams["graphics"]]
        streams["dma1"] = [{"wait": "drawn"}]
        for output in outputs:
            streams["graphics"].append({"flush_gpu_caches": {"resource": output.name}})
            rows = output.name
            if "width" in scenario["resources"][output.name]:
                rows += "_rows"
                size = output.format.bytes_of(output.width, output.height)
                scenario["resources"][rows] = {"size": size + -size % 4}
                area = [0, 0, output.width, output.height]
                streams["dma1"].append({"copy": {"from": output.name, "to": rows, "rectangle": area}})
            command += ["--dump", f"{rows}={folder / output.name}.raw"]
        streams["graphics"].append({"signal": "drawn"})
        _write_yaml(scenario, folder / "read_back.yaml")

        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            raise DurangoFailed(f"exit status {run.returncode}: {run.stderr.strip() or run.stdout.strip()}")
        return {output.name: _decode(output, (folder / f"{output.name}.raw").read_bytes())
                for output in outputs}
