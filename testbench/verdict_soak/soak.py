"""Checks the verdict on random workloads and machines: where relieving any one parameter by a factor of two
saves 10 % of the time, the verdict's should."""
import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import Any, Optional

from machines import Config, NO_ANSWERS, VARIED, may_matter, random_settings, relieved
from workloads import random_scenario

ENOUGH = 0.1


class Case:
    def __init__(self, program: str, folder: Path, seed: int, defaults: Config) -> None:
        random = Random(seed)
        self.program = program
        self.file = folder / f"{seed}.yaml"
        self.file.write_text(json.dumps(random_scenario(random)))
        for _ in range(20):
            self.settings = random_settings(random, defaults)
            results = self.run({})
            if results is not None:
                self.results = results
                return
        raise RuntimeError(f"the scenario of seed {seed} runs on no machine")

    def run(self, more: Config) -> Optional[dict[str, Any]]:
        """Nothing if the machine is invalid."""
        settings = [f"--set={name}={value}" for name, value in {**self.settings, **more}.items()]
        done = subprocess.run([self.program, "run", str(self.file), "--no-hazards", "--json", "-", *settings],
                              capture_output=True, text=True)
        if done.returncode not in (0, 2):
            raise RuntimeError(f"{self.file.name} with {settings}: {done.stderr}")
        return json.loads(done.stdout) if done.returncode == 0 else None

    def saved_by(self, name: str, times: set[str]) -> float:
        after = self.run({name: relieved(name, self.results["config"], times)})
        return 1 - float(after["metrics"]["time_ns"] / self.results["metrics"]["time_ns"]) if after else 0

    def better_parameter(self, times: set[str]) -> Optional[str]:
        """The first that saves enough. Those that the machines vary most often do, so they come first."""
        numeric = [name for name, value in self.results["config"].items() if type(value) in (int, float)]
        for name in sorted(numeric, key=lambda name: name not in VARIED):
            if may_matter(name, self.results["metrics"]):
                saved = self.saved_by(name, times)
                if saved >= ENOUGH:
                    return f"{name} saves {saved:.0%}"
        return None


def read_machine(program: str, folder: Path) -> tuple[Config, set[str]]:
    """The default parameters, and the names of those that are times."""
    (folder / "idle.yaml").write_text("version: 1\nstreams: {gen0: [delay: 1 ns]}\n")
    results = subprocess.check_output([program, "run", str(folder / "idle.yaml"), "--json", "-"])
    rows = [line.split() for line in subprocess.check_output([program, "params"], text=True).splitlines()]
    return json.loads(results)["config"], {row[0] for row in rows if row[2:3] == ["cycles"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--seed", type=int, default=1, help="of the first case")
    parser.add_argument("--cases", type=int, default=250)
    parser.add_argument("--target", type=float, default=0.95, help="the share that must be right")
    parser.add_argument("--keep", type=Path, help="a folder for the scenarios")
    options = parser.parse_args()
    right = wrong = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        defaults, times = read_machine(options.program, folder)
        for seed in range(options.seed, options.seed + options.cases):
            case = Case(options.program, folder, seed, defaults)
            verdict = case.results["verdict"]
            name = verdict["parameter"]
            saved = case.saved_by(name, times) if name and not name.startswith(NO_ANSWERS) else 0
            if saved >= ENOUGH:
                right += 1
            elif better := case.better_parameter(times):
                wrong += 1
                print(f"seed {seed}: {verdict['block']} {verdict['cause']}: {name} saves {saved:.0%}, "
                      f"but {better}", *[f"--set {key}={value}" for key, value in case.settings.items()],
                      flush=True)
    print(f"{options.cases} cases. One parameter saves {ENOUGH:.0%} in {right + wrong}, "
          f"and the verdict's does in {right} of those: {right / max(right + wrong, 1):.1%}")
    return 0 if right > 0 and right >= options.target * (right + wrong) else 1


if __name__ == "__main__":
    sys.exit(main())
