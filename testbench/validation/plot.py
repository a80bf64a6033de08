"""The plot of measured against simulated."""

from collections.abc import Mapping
from pathlib import Path
from statistics import mean

from matplotlib.axes import Axes
from matplotlib.figure import Figure as Picture
from matplotlib.ticker import FuncFormatter

from .accuracy import Row, levels
from .classing import Class

BAND = 0.1
BAND_COLOUR = "#dbe2ea"
CONSOLE_COLOUR = "#c2410c"
BOARD_COLOUR = "#1d4ed8"


def draw(file: Path, console: list[Row], classes: Mapping[str, Class], boards: list[Row]) -> None:
    independent = [row for row in console if classes[row.figure.name].kind == "independent"]
    set_aside = [row for row in boards if row.figure.held_out]
    picture = Picture(figsize=(11, 5), dpi=100, layout="constrained")
    everything, counted = picture.subplots(1, 2, width_ratios=(5, 4))

    for label, rows, colour, fill in [
            ("Console, independent", independent, CONSOLE_COLOUR, CONSOLE_COLOUR),
            ("Console, other", [row for row in console if row not in independent], CONSOLE_COLOUR, "none"),
            ("Boards, set aside", set_aside, BOARD_COLOUR, BOARD_COLOUR),
            ("Boards, tuned on", [row for row in boards if row not in set_aside], BOARD_COLOUR, "none")]:
        points = [point for level in levels(rows).values() if min(point := _point(level)) > 0]
        everything.scatter([x for x, _ in points], [y for _, y in points], s=22, label=label,
                           edgecolors=colour, facecolors=fill, zorder=2)
    _finish_scatter(everything)

    # Logarithmic axes make any error look small, so the errors get a panel of their own.
    for rows, colour in [(independent, CONSOLE_COLOUR), (set_aside, BOARD_COLOUR)]:
        for key, level in levels(rows).items():
            counted.scatter([row.error * 100 for row in level], [" ".join(key).strip()] * len(level), s=22,
                            color=colour, zorder=2)
    _finish_errors(counted)
    picture.savefig(file, metadata={"Software": None})


def _point(level: list[Row]) -> tuple[float, float]:
    """Of a published range, the nearest point counts."""
    return (mean(min(max(row.simulated, row.figure.low), row.figure.high) for row in level),
            mean(row.simulated for row in level))


def _finish_scatter(axes: Axes) -> None:
    axes.set(xscale="log", yscale="log")
    ends = axes.get_xlim()
    axes.plot(ends, ends, color="grey", linewidth=0.6, zorder=1)
    axes.set(title="All figures but zeros", xlim=ends, ylim=ends, xlabel="Measured, each in its own unit",
             ylabel="Simulated")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.legend(loc="upper left", frameon=False)


def _finish_errors(axes: Axes) -> None:
    axes.axvspan(-BAND * 100, BAND * 100, color=BAND_COLOUR, zorder=0)
    axes.axvline(0, color="grey", linewidth=0.6, zorder=1)
    axes.set(title="Independent or set aside, today", xlabel=f"Error, %; the band is ±{BAND * 100:.0f} %")
    axes.tick_params(axis="y", labelsize=8)
    axes.grid(axis="y", linewidth=0.3)
    axes.invert_yaxis()
