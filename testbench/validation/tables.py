"""The tables of the manual, in Markdown."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import mean

from durango import Error

from . import fits
from .accuracy import Row, accuracy, level_error, levels
from .classing import ALWAYS_COUNTED, Class
from .figure import Figure

LARGE_ERROR = 0.1
TINY_COUNTER = "AoS TCR_TCP_STALL_CYCLES"
FIGURE_HEADS = ["Figure", "Published", "Simulated", "Error"]


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |\n" for cells in [heads, *rows]]
    return "".join([lines[0], "|---" * len(heads) + "|\n", *lines[1:]])


def publish(page: Path, name: str, text: str) -> None:
    """Replaces what stands between a table's marks."""
    before, start, rest = page.read_text().partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        raise Error(f"{page} has no marks for the table '{name}'")
    page.write_text(before + start + text + end + after)


def figure_table(rows: list[Row]) -> str:
    return table(FIGURE_HEADS, map(_cells, rows))


def class_table(rows: list[Row], classes: Mapping[str, Class]) -> str:
    return table([*FIGURE_HEADS, "Class"], ([*_cells(row), str(classes[row.figure.name])] for row in rows))


def level_table(rows: list[Row]) -> str:
    """A level's figures are the means of its rows."""
    return table(["Board", "Test", "Level", "Rows", "Measured", "Simulated", "Mean absolute error"], (
        [board, test, name, str(len(level)),
         _number(mean((row.figure.low + row.figure.high) / 2 for row in level)) + f" {level[0].figure.unit}",
         _number(mean(row.simulated for row in level)), _error(level_error(level), sign="")]
        for (board, test, name), level in levels(rows).items()))


def mean_table(groups: Mapping[str, Iterable[Row]]) -> str:
    return table(["Figures", "Count", "Mean absolute error", "Median", "Worst"], (
        [name, str(found.levels), *map(_percent, (found.mean, found.median, found.worst))]
        for name, rows in groups.items() if (found := accuracy(rows))))


def console_groups(rows: list[Row], classes: Mapping[str, Class]) -> dict[str, list[Row]]:
    independent = [row for row in rows if classes[row.figure.name].kind == "independent"]
    return {"**The console: independent figures**": independent,
            f"Those without {TINY_COUNTER}": [row for row in independent if row.figure.name != TINY_COUNTER],
            "Those that were independent in 0.1.0":
                [row for row in independent if row.figure.name in ALWAYS_COUNTED]}


def board_groups(rows: list[Row]) -> dict[str, list[Row]]:
    return {"PC boards: levels that were set aside, today": [row for row in rows if row.figure.held_out],
            "PC boards: levels that the model was tuned on": [row for row in rows if not row.figure.held_out]}


def fit_table() -> str:
    return table(["Fitted", "To"], [*([f"`{name}`", fit.to] for name, fit in fits.PARAMETERS.items()),
                                    *([name, fit.to] for name, fit in fits.CHOICES.items())])


def frame_table(rows: list[Row]) -> str:
    passes = _by_test(rows)
    return table(["Pass", *(row.figure.unit for row in rows if row.figure.test == rows[0].figure.test)],
                 ([name, *(f"{row.simulated:.{2 if row.figure.unit == 'ms' else 1}f}" for row in cells)]
                  for name, cells in passes.items()))


def dram_table(rows: list[Row]) -> str:
    heads = ["Pattern", "DRAMSys, GB/s", "Simulated", "Error", "DRAMSys, read ns", "Simulated", "Error"]
    return table(heads, ([name, *(cell for row in pair for cell in _cells(row)[1:]), "", "", ""][:len(heads)]
                         for name, pair in _by_test(rows).items()))


def _by_test(rows: list[Row]) -> dict[str, list[Row]]:
    return {row.figure.test: [each for each in rows if each.figure.test == row.figure.test] for row in rows}


def _cells(row: Row) -> list[str]:
    name = ", ".join(filter(None, [row.figure.name, row.figure.unit]))
    return [name, _published(row.figure), _number(row.simulated), _error(row.error)]


def _published(figure: Figure) -> str:
    if math.isinf(figure.high):
        return f"over {_number(figure.low)}"
    return _number(figure.low) + (f" to {_number(figure.high)}" if figure.high > figure.low else "")


def _number(value: float) -> str:
    return f"{value:.4g}" if value < 1000 else f"{value:.0f}"


def _percent(share: float, sign: str = "") -> str:
    return f"{share * 100:{sign}.1f} %"


def _error(error: float, sign: str = "+") -> str:
    text = _percent(error, sign) if error else "0"
    return f"**{text}**" if abs(error) > LARGE_ERROR else text
