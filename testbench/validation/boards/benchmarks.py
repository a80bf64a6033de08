"""For each benchmark, the runs that stand for one measurement, and how their times give its figure."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..figure import Run, Setting, Value, metric
from .machines import Board

FOLDER = Path(__file__).resolve().parent
MIB = 1 << 20
BYTES = {"float": 4, "double": 8, "int": 4}

Vars = Mapping[str, str]


@dataclass(frozen=True)
class Method:
    unit: str
    runs: tuple[Run, ...]
    value: Value


def run(scenario: str, board: Board, variables: Mapping[str, Setting]) -> Run:
    return Run(FOLDER / f"{scenario}.yaml", board.preset,
               {**board.settings, **{f"vars.{name}": value for name, value in variables.items()}})


def rate(amount: float, step: str) -> Value:
    """`amount` for each nanosecond of the step, in the fastest of the runs."""
    return lambda *results: amount / min(map(metric("time_ns", step), results))


def clpeak_bandwidth(board: Board, _: str, variables: Vars) -> Method:
    mib = 32 if board.compute_units < 20 else 64
    layouts = (run("clpeak_bandwidth", board, {**variables, "grid": grid, "mib": mib}) for grid in (0, 1))
    return Method("GB/s", tuple(layouts), rate(mib * MIB, "read"))


def clpeak_compute(board: Board, _: str, variables: Vars) -> Method:
    groups = 20 * board.compute_units
    sizes = {"groups": groups, "bytes": BYTES[variables["type"]]}
    return Method("GOP/s", (run("clpeak_compute", board.changed(board.rates), {**variables, **sizes}),),
                  rate(groups * 256 * 4096, "compute"))


def mixbench(board: Board, _: str, variables: Vars) -> Method:
    size = BYTES[variables["type"]]
    groups = 320 // size * board.compute_units
    return Method("GB/s", (run("mixbench", board, {**variables, "bytes": size, "groups": groups}),),
                  rate(groups * 256 * 32 * size, "read"))


def babelstream(board: Board, operation: str, _: Vars) -> Method:
    mib = 32
    arrays = {"copy": 2, "mul": 2, "add": 3, "triad": 3}[operation]
    return Method("MB/s", (run("babelstream", board, {"mib": mib}),),
                  rate(1000 * arrays * mib * MIB, operation))


def perftest(board: Board, _: str, variables: Vars) -> Method:
    """The loads stay within a CU, so one CU runs the share of the busiest."""
    one_cu = board.changed({"gpu.compute_units": 1, "gpu.shader_engines": 1})
    share = {"groups": math.ceil(4096 / board.compute_units), "bytes": view_bytes(variables)}
    return Method("ms", (run("perftest", one_cu, {**variables, **share}),),
                  metric("time_ns", "loads", scale=30e-6))


def view_bytes(variables: Vars) -> int:
    """Every buffer has 1,024 elements, and those of a raw one are words."""
    channels = 1 if variables["entry"] == "raw" else int(variables["channels"])
    bits = variables.get("format", "r32f").strip("rgbaf")
    return 1024 * channels * int(bits) // 8


METHODS: dict[str, Callable[[Board, str, Vars], Method]] = {
    "clpeak": clpeak_bandwidth,
    "clpeak compute": clpeak_compute,
    "mixbench": mixbench,
    "BabelStream variant": babelstream,
    "perftest": perftest,
}
