"""For each benchmark, the runs that stand for one measurement, and how their times give its figure."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from durango import Results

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


def extrapolated_ns(step: str, pair: Sequence[Results], size: int, original_size: int) -> float:
    """From the step's times at `size` and at twice that, so that launch and drain count once."""
    first, second = map(metric("time_ns", step), pair)
    return first + (second - first) * (original_size - size) / size


def clpeak_bandwidth(board: Board, _: str, variables: Vars) -> Method:
    mib = 16 if board.compute_units < 20 else 32
    original_mib = 512

    def value(*results: Results) -> float:
        layouts = results[:2], results[2:]
        return original_mib * MIB / min(extrapolated_ns("read", pair, mib, original_mib) for pair in layouts)

    return Method("GB/s", tuple(run("clpeak_bandwidth", board, {**variables, "grid": grid, "mib": size})
                                for grid in (0, 1) for size in (mib, 2 * mib)), value)


def clpeak_compute(board: Board, _: str, variables: Vars) -> Method:
    groups = 10 * board.compute_units
    original_groups = 2 ** int(math.log2(2048 * board.compute_units))
    typed = {**variables, "bytes": BYTES[variables["type"]]}

    def value(*results: Results) -> float:
        return original_groups * 256 * 4096 / extrapolated_ns("compute", results, groups, original_groups)

    return Method("GOP/s", tuple(run("clpeak_compute", board.changed(board.rates), {**typed, "groups": count})
                                 for count in (groups, 2 * groups)), value)


def mixbench(board: Board, _: str, variables: Vars) -> Method:
    groups = 20 * board.compute_units
    original_groups = 4096
    size = BYTES[variables["type"]]

    def value(*results: Results) -> float:
        return original_groups * 256 * 32 * size / extrapolated_ns("read", results, groups, original_groups)

    return Method("GB/s", tuple(run("mixbench", board, {**variables, "bytes": size, "groups": count})
                                for count in (groups, 2 * groups)), value)


def babelstream(board: Board, operation: str, _: Vars) -> Method:
    mib = 8
    original_mib = 400
    arrays = {"copy": 2, "mul": 2, "add": 3, "triad": 3}[operation]

    def value(*results: Results) -> float:
        return 1000 * arrays * original_mib * MIB / extrapolated_ns(operation, results, mib, original_mib)

    return Method("MB/s", tuple(run("babelstream", board, {"mib": size}) for size in (mib, 2 * mib)), value)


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
