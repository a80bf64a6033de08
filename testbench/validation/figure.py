"""A published figure, and the simulations that give its counterpart."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from durango import Results

ROOT = Path(__file__).resolve().parents[2]

Setting = str | float
Value = Callable[..., float]


@dataclass(frozen=True)
class Run:
    """One simulation. Equal runs are made once, however many figures need them."""

    scenario: Path  # or a `.py` that prints a trace for the DRAM controller, and takes the `options`
    preset: str | None = None
    settings: Mapping[str, Setting] = field(default_factory=dict)  # parameters, and `vars.NAME`
    timing: str = "full"
    options: tuple[str, ...] = ()  # further words for the command line


@dataclass(frozen=True, kw_only=True)
class Figure:
    name: str  # unique within its group
    group: str  # console, board, other, texel or dram
    low: float  # the ends of the published range; equal for a single number
    high: float
    unit: str
    source: str
    runs: tuple[Run, ...]
    value: Value  # takes the results of each of `runs`, in order
    board: str = ""
    test: str = ""  # the benchmark
    level: str = ""  # a board's rows of one test and level count once in a mean; by default a row is a level
    peak: bool = False  # a data sheet's rate predicts it, so it is in no mean
    held_out: bool = False  # set aside before any tuning
    in_slice: bool = False  # ctest checks that its error does not grow

    @property
    def key(self) -> str:
        return f"{self.group}/{self.name}"

    def error(self, simulated: float) -> float:
        """Relative to the published figure, or to the nearer end of a published range."""
        nearest = min(max(simulated, self.low), self.high)
        if simulated == nearest:
            return 0.0
        return simulated / nearest - 1 if nearest else 1.0


def metric(name: str, step: str | None = None, scale: float = 1) -> Value:
    """The value of a figure that is one metric of a run, or of a named step in it."""
    def read(results: Results) -> float:
        return float((results.steps[step] if step else results).metrics[name]) * scale
    return read


def ratio(above: Value, below: Value) -> Value:
    """The quotient of two values: both of a figure's one run, or of its first run and its second."""
    def divide(*results: Results) -> float:
        return above(results[0]) / below(results[-1])
    return divide
