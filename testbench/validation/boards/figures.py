"""The rows of `measured.csv`, as figures."""

import csv
from collections.abc import Mapping

from ..figure import Figure
from .benchmarks import FOLDER, METHODS
from .machines import BOARDS, SLOWER_260X, Board

# Set aside before any tuning.
HELD_OUT_BOARDS = {"r9-390", "r9-290x"}
HELD_OUT_TESTS = {"mixbench", "BabelStream variant"}

# One row for each level of perftest, and one bandwidth.
SLICE = {
    "R9 390X perftest Buffer<R8>.Load linear",
    "R9 390X perftest Buffer<R32f>.Load random",
    "R9 390X perftest Buffer<RG8>.Load uniform",
    "R9 390X perftest ByteAddressBuffer.Load4 unaligned random",
    "R9 390X perftest Texture2D<RGBA32F>.Load linear",
    "R9 390X perftest Texture2D<RG32F>.Load random",
    "R7 260X clpeak float4",
}


def measured_rows() -> list[dict[str, str]]:
    lines = (FOLDER / "measured.csv").read_text().splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


def figure_of(row: Mapping[str, str], board: Board, group: str) -> Figure:
    variables = dict(pair.split("=") for pair in row["vars"].split(";") if pair)
    method = METHODS[row["test"]](board, row["name"], variables)
    name = f"{board.name} {row['test']} {row['name']}"
    measured = float(row["value"])
    return Figure(name=name, group=group, low=measured, high=measured, unit=method.unit,
                  source=row["test"], runs=method.runs, value=method.value, board=board.name,
                  test=row["test"], level=row["level"], peak=row["level"] == "peak",
                  in_slice=name in SLICE,
                  held_out=row["board"] in HELD_OUT_BOARDS or row["test"] in HELD_OUT_TESTS)


def figures() -> list[Figure]:
    """The R7 260X's bandwidths come again with its other possible memory clock, in a group without a mean."""
    rows = measured_rows()
    bandwidths = [row for row in rows if row["board"] == "r7-260x"
                  and (row["test"] == "clpeak" or row["vars"].endswith("steps=0"))]
    return [*(figure_of(row, BOARDS[row["board"]], "board") for row in rows),
            *(figure_of(row, SLOWER_260X, "other") for row in bandwidths)]
