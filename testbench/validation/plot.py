"""The plot of measured against simulated."""

from collections.abc import Mapping
from pathlib import Path
from statistics import mean

from matplotlib.figure import Figure as Picture
from matplotlib.ticker import FuncFormatter

from .accuracy import Row, levels
from .classing import Class

BAND = 0.1
COUNTED = {"color": "#c2410c", "s": 26, "zorder": 3}
UNCOUNTED = {"facecolors": "none", "edgecolors": "#64748b", "s": 40, "zorder": 2}


def draw(file: Path, console: list[Row], classes: Mapping[str, Class], boards: list[Row]) -> None:
    """A point for each level. One with a zero has no place on these axes, and is named in a corner."""
    independent = [row for row in console if classes[row.figure.name].kind == "independent"]
    panels = {
        "The console": {"independent": independent,
                        "fitted, or agreeing for free": [row for row in console if row not in independent]},
        "PC boards": {"set aside": [row for row in boards if row.figure.held_out],
                      "tuned on": [row for row in boards if not row.figure.held_out]}}
    picture = Picture(figsize=(9.6, 4.8), dpi=100, layout="constrained")
    for axes, (title, series) in zip(picture.subplots(1, 2), panels.items()):
        shown, zeros = [], []
        for (label, rows), style in zip(series.items(), (COUNTED, UNCOUNTED)):
            points = {key[-1]: _point(level) for key, level in levels(rows).items()}
            zeros += [f"{name}: {y:g} for {x:g}" for name, (x, y) in points.items() if x != y and x * y == 0]
            visible = [point for point in points.values() if min(point) > 0]
            axes.scatter([x for x, _ in visible], [y for _, y in visible], label=label, **style)
            shown += [number for point in visible for number in point]
        ends = [min(shown, default=1) / 1.5, max(shown, default=1) * 1.5]
        axes.fill_between(ends, [end * (1 - BAND) for end in ends], [end * (1 + BAND) for end in ends],
                          color="#cbd5e1", linewidth=0, label=f"within {BAND * 100:.0f} %")
        axes.set(title=title, xscale="log", yscale="log", xlim=ends, ylim=ends,
                 xlabel="Measured, in each figure's own unit", ylabel="Simulated")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axes.text(0.98, 0.02, "\n".join(zeros), transform=axes.transAxes, ha="right", fontsize=8)
        axes.legend(loc="upper left", frameon=False)
    picture.savefig(file, metadata={"Software": None})


def _point(level: list[Row]) -> tuple[float, float]:
    """Of a published range, the nearest point counts."""
    return (mean(min(max(row.simulated, row.figure.low), row.figure.high) for row in level),
            mean(row.simulated for row in level))
