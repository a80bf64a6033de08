"""Draws the same things in Durango and on Mesa's llvmpipe, and reports the share of pixels that agree."""
import argparse
import re
import sys
import tempfile
from pathlib import Path
from typing import Callable

import yaml

from reference.corrections import CORRECTIONS
from suite import geometry_cases, pixel_cases, stage_cases, texture_cases  # noqa: F401 (they fill CASES)
from suite.agreement import GOAL
from suite.case import CASES, Case
from suite.comparison import Comparison, Result, total_of
from suite.known_differences import known_difference
from suite.random_draws import random_draw
from suite.renderers import Durango
from suite.scene_cases import SAMPLERS, scene_case
from suite.watertight import count_leaks, watertight_case

LEAST_DRAWN_SHARE = 0.1


def judge(comparison: Comparison, name: str, result: Result, least_share: float, least_drawn: float) -> None:
    if result.corrected.drawn_share < least_drawn:
        comparison.fail(name, f"less than {least_drawn:.1%} of its pixels are drawn")
    elif result.corrected.share < least_share:
        comparison.fail(name, f"less than {least_share:.1%} of its pixels agree")


def run_cases(comparison: Comparison, options: argparse.Namespace) -> None:
    least_shares = {}
    for name in filter(re.compile(options.pattern).search, CASES):
        case = Case(name)
        CASES[name](case)
        case.difference, least_shares[case] = known_difference(name) or (None, GOAL)
    if not least_shares:
        comparison.fail(options.pattern, "no case has such a name")
    for case, result in comparison.compare(list(least_shares)).items():
        judge(comparison, case.name, result, least_shares[case], LEAST_DRAWN_SHARE)


def run_random_draws(comparison: Comparison, options: argparse.Namespace) -> None:
    results = comparison.compare(list(map(random_draw, range(options.seed, options.seed + options.count))))
    for kind in sorted({case.difference or "" for case in results}):
        chosen = [result for case, result in results.items() if (case.difference or "") == kind]
        name = f"{len(chosen)} with {kind or 'no known difference'}"
        total_of(chosen).print("  " + name)
        if not kind:  # The cases have a least share for each known difference.
            judge(comparison, name, total_of(chosen), GOAL, LEAST_DRAWN_SHARE)


def run_watertight(comparison: Comparison, options: argparse.Namespace) -> None:
    hits = dict(map(watertight_case, range(options.seed, options.seed + options.count)))
    for case, pictures, _ in comparison.on_durango(list(hits)):
        if leaks := count_leaks(pictures[case.outputs[0].name], hits[case]):
            comparison.fail(case.name, f"{leaks} pixels are missed or hit twice; see {comparison.keep(case)}")
    print(f"{len(hits) - comparison.failures} of {len(hits)} meshes are watertight, "
          f"over {sum(expected.size for expected in hits.values())} pixels")


def run_scenes(comparison: Comparison, options: argparse.Namespace) -> None:
    comparison.keeps_all = True
    cases = [scene_case(file, sampler, options.camera) for file in options.files for sampler in SAMPLERS]
    for case, result in comparison.compare(cases).items():
        judge(comparison, case.name, result, GOAL, 0.001)


def parse_options() -> argparse.Namespace:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--program", type=Path, default="durango", help="the build of durango to test")
    common.add_argument("--timing", choices=["off", "full"], default="off")
    common.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "durango_llvmpipe"),
                        help="the folder for the scenario and the pictures of each case that differs")
    common.add_argument("--keep", action="store_true", help="writes those for every case")
    common.add_argument("--without", choices=sorted(CORRECTIONS), action="append", default=[],
                        help="leaves out a correction of llvmpipe")
    common.add_argument("--durango-only", type=yaml.safe_load, default={}, metavar="{KEY: VALUE}",
                        help="changes keys of every draw for Durango alone, to show that the check can fail")
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    def add(name: str, run: Callable[..., None], help: str) -> argparse.ArgumentParser:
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
    scenes.add_argument("--camera", type=yaml.safe_load, default={"direction": [-1, -0.6, -1.5], "fov": 50})
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    comparison = Comparison(Durango(options.program, options.timing, options.durango_only),
                            CORRECTIONS - set(options.without), options.out, options.keep)
    options.run(comparison, options)
    return 1 if comparison.failures else 0


if __name__ == "__main__":
    sys.exit(main())
