"""Draws the same things in Durango and on Mesa's llvmpipe, and reports the share of pixels that agree."""
import argparse
import re
import sys
import tempfile
from pathlib import Path
from typing import Callable, Iterator, Optional

import yaml

from reference.corrections import CORRECTIONS
from suite import geometry_cases, pixel_cases, stage_cases, texture_cases  # noqa: F401 (they fill CASES)
from suite.agreement import GOAL, Agreement, measure, write_pictures
from suite.case import CASES, Case
from suite.known_differences import known_difference
from suite.random_draws import random_draw
from suite.renderers import Durango, DurangoFailed, Pictures, on_llvmpipe, write_scenario
from suite.scene_cases import SAMPLERS, scene_case
from suite.watertight import count_leaks, watertight_case

CASES_IN_A_SCENARIO = 50
LEAST_DRAWN_SHARE = 0.1


class Comparison:
    def __init__(self, options: argparse.Namespace):
        self.options = options
        self.failures = 0
        self.corrections = frozenset() if "all" in options.without else CORRECTIONS - set(options.without)
        self._durango = Durango(options.program, options.timing, options.durango_only)

    def fail(self, name: str, cause: str) -> None:
        print(f"FAILED {name}: {cause}", flush=True)
        self.failures += 1

    def keep(self, case: Case) -> Path:
        """Writes the case as a scenario of its own."""
        folder = Path(self.options.out, case.name)
        write_scenario([case], folder)
        return folder

    def on_durango(self, cases: list[Case]) -> Iterator[tuple[Case, Pictures, Path]]:
        """Yields each case's pictures, and the folder with its files. A run that fails is split in two."""
        if len(cases) <= CASES_IN_A_SCENARIO:
            with tempfile.TemporaryDirectory() as folder:
                try:
                    pictures = self._durango.render(cases, Path(folder)) if cases else {}
                    yield from ((case, pictures, Path(folder)) for case in cases)
                    return
                except DurangoFailed as error:
                    failure = error
            if len(cases) == 1:
                self.fail(cases[0].name, f"{failure}\n  see {self.keep(cases[0])}")
                return
            failures = self.failures
        else:
            failures = -1
        yield from self.on_durango(cases[:len(cases) // 2])
        yield from self.on_durango(cases[len(cases) // 2:])
        if failures == self.failures:
            self.fail(f"{cases[0].name} to {cases[-1].name}, together", str(failure))

    def compare(self, cases: list[Case], judge: Callable[[Case, Agreement], Optional[str]]) -> Agreement:
        """`judge` gives the reason why a case fails."""
        results = {}
        for case, got, folder in self.on_durango(cases):
            before, expected = on_llvmpipe(case, folder, self.corrections)
            results[case.name] = agreement = measure(case.outputs, before, expected, got)
            known = known_difference(case.name)
            print(f"{case.name:48}{agreement}{f' ({known.cause})' if known else ''}", flush=True)
            if agreement.share < GOAL or self.options.keep:
                write_pictures(case.outputs, expected, got, self.keep(case))
            if cause := judge(case, agreement):
                self.fail(case.name, cause)
        below = [name for name in sorted(results, key=lambda name: results[name].share)
                 if results[name].share < GOAL]
        total = sum(results.values(), Agreement())
        print(f"\n{len(below)} of {len(results)} are below {GOAL:.1%}" +
              (f", and have pictures in {self.options.out}. The worst:" if below else ""))
        for name in below[:10]:
            print(f"  {name:46}{results[name]}")
        print(f"{'Total':48}{total}")
        return total


def judge_case(case: Case, agreement: Agreement) -> Optional[str]:
    known = known_difference(case.name)
    least = known.least_share if known else GOAL
    if agreement.drawn_share < LEAST_DRAWN_SHARE:
        return f"it draws less than {LEAST_DRAWN_SHARE:.0%} of its pixels"
    return f"less than {least:.1%} of its pixels agree" if agreement.share < least else None


def judge_scene(_: Case, agreement: Agreement) -> Optional[str]:
    if agreement.drawn == 0:
        return "nothing is in view"
    return f"less than {GOAL:.1%} of its pixels agree" if agreement.share < GOAL else None


def built(name: str, build: Callable[[Case], None]) -> Case:
    case = Case(name)
    build(case)
    return case


def run_cases(comparison: Comparison) -> None:
    options = comparison.options
    names = [name for name in CASES if re.search(options.pattern, name)]
    if not names:
        comparison.fail(options.pattern, "no case has such a name")
    comparison.compare([built(name, CASES[name]) for name in names], judge_case)


def run_random_draws(comparison: Comparison) -> None:
    seeds = range(comparison.options.seed, comparison.options.seed + comparison.options.count)
    total = comparison.compare([built(f"random/{seed}", random_draw) for seed in seeds], lambda *_: None)
    if total.share < GOAL or total.drawn_share < LEAST_DRAWN_SHARE:
        comparison.fail("the total", f"{GOAL:.1%} must agree, and {LEAST_DRAWN_SHARE:.0%} be drawn")


def run_watertight(comparison: Comparison) -> None:
    seeds = range(comparison.options.seed, comparison.options.seed + comparison.options.count)
    hits = dict(map(watertight_case, seeds))
    pixels = 0
    for case, pictures, _ in comparison.on_durango(list(hits)):
        pixels += hits[case].size
        if leaks := count_leaks(pictures[case.outputs[0].name], hits[case]):
            comparison.fail(case.name, f"{leaks} pixels are missed or hit twice; see {comparison.keep(case)}")
    print(f"{len(hits) - comparison.failures} of {len(hits)} meshes are watertight, over {pixels} pixels")


def run_scenes(comparison: Comparison) -> None:
    options = comparison.options
    options.keep = True
    cases = [scene_case(file, options.filter, options.camera) for file in options.files]
    comparison.compare(cases, judge_scene)


def parse_options() -> argparse.Namespace:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--program", type=Path, default="durango", help="the build of durango to test")
    common.add_argument("--timing", choices=["off", "full"], default="off")
    common.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "durango_llvmpipe"),
                        help="the folder for the scenario and the pictures of each case that differs")
    common.add_argument("--keep", action="store_true", help="writes those for every case")
    common.add_argument("--without", choices=["all", *sorted(CORRECTIONS)], action="append", default=[],
                        help="leaves out a correction of llvmpipe")
    common.add_argument("--durango-only", type=yaml.safe_load, default={}, metavar="{KEY: VALUE}",
                        help="changes keys of every draw for Durango alone, to show that the check can fail")
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    def add(name: str, run: Callable[[Comparison], None], help: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, parents=[common], help=help)
        command.set_defaults(run=run)
        return command

    add("cases", run_cases, "a few for each feature").add_argument(
        "pattern", nargs="?", default="", help="a regular expression that chooses among them")
    for command in (add("random", run_random_draws, "random draws"),
                    add("watertight", run_watertight, "meshes that must cover each sample once")):
        command.add_argument("--seed", type=int, default=1, help="the first")
        command.add_argument("--count", type=int, default=1000)
    scenes = add("scenes", run_scenes, "glTF files")
    scenes.add_argument("files", type=Path, nargs="+")
    scenes.add_argument("--filter", choices=SAMPLERS, default="trilinear")
    scenes.add_argument("--camera", type=yaml.safe_load, default={"direction": [-1, -0.6, -1.5], "fov": 50})
    return parser.parse_args()


def main() -> int:
    comparison = Comparison(parse_options())
    comparison.options.run(comparison)
    return 1 if comparison.failures else 0


if __name__ == "__main__":
    sys.exit(main())
