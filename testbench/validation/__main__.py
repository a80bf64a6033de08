"""Compares the model with published measurements. Without an action, it prints figures and their errors."""

import argparse
import re
import sys
from pathlib import Path

from durango import Error

from . import classing, dram, plot, recorded, tables, texel_rates
from .accuracy import Row
from .assumptions import assumption_table
from .boards.figures import figures as board_figures
from .console import figures as console
from .figure import ROOT, Figure
from .runner import Runner, with_settings

PAGE = ROOT / "docs/validation.md"
FIGURES_PAGE = ROOT / "docs/validation-figures.md"
PLOT = ROOT / "docs/validation.png"


def all_figures() -> list[Figure]:
    return [*console.figures(), *console.other_figures(), *console.frame_figures(),
            *board_figures(), *texel_rates.figures(), *dram.figures()]


def simulate(runner: Runner, figures: list[Figure]) -> list[Row]:
    return list(map(Row, figures, runner.values(figures)))


def of_group(group: str, rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.figure.group == group]


def show(rows: list[Row]) -> None:
    for group in dict.fromkeys(row.figure.group for row in rows):
        print((tables.frame_table if group == "frame" else tables.figure_table)(of_group(group, rows)))
    counted = [row for row in of_group("console", rows) if row.figure.name in classing.ALWAYS_COUNTED]
    if boards := of_group("board", rows):
        print(tables.level_table(boards))
    if counted or boards:
        print(tables.mean_table({"The console, as classed in 0.1.0": counted, **tables.board_groups(boards)}))


def classed(runner: Runner) -> tuple[list[Row], dict[str, classing.Class]]:
    rows = simulate(runner, console.figures())
    return rows, classing.classes(rows, classing.gather(runner, rows))


def show_classes(runner: Runner) -> None:
    rows, classes = classed(runner)
    print(tables.class_table(rows, classes))
    print(tables.mean_table(tables.console_groups(rows, classes)))


def check(rows: list[Row]) -> int:
    complaints = recorded.complaints(rows, recorded.load())
    for complaint in complaints:
        print(complaint)
    print(f"{len(rows) - len(complaints)} of {len(rows)} figures are no worse than recorded")
    return 1 if complaints else 0


def write(runner: Runner, figures: list[Figure]) -> None:
    measured, classes = classed(runner)
    rows = simulate(runner, figures)
    boards = of_group("board", rows)
    means = tables.mean_table(tables.console_groups(measured, classes) | tables.board_groups(boards))
    independent = [row for row in measured if classes[row.figure.name].kind == "independent"]
    set_aside, tuned_on = tables.board_groups(boards).values()
    for page, name, text in [
            (PAGE, "errors", means),
            (PAGE, "independent", tables.figure_table(independent)),
            (PAGE, "fitted", tables.fit_table()),
            (FIGURES_PAGE, "console", tables.class_table(measured, classes)),
            (FIGURES_PAGE, "set aside", tables.level_table(set_aside)),
            (FIGURES_PAGE, "tuned on", tables.level_table(tuned_on)),
            (FIGURES_PAGE, "peaks", tables.figure_table([row for row in boards if row.figure.peak])),
            (FIGURES_PAGE, "others", tables.figure_table(of_group("other", rows))),
            (FIGURES_PAGE, "frame", tables.frame_table(of_group("frame", rows))),
            (FIGURES_PAGE, "texels", tables.figure_table(of_group("texel", rows))),
            (FIGURES_PAGE, "dram", tables.dram_table(of_group("dram", rows)))]:
        tables.publish(page, name, text)
    plot.draw(PLOT, measured, classes, boards)
    recorded.record(rows)
    print(means)


def setting(text: str) -> tuple[str, str]:
    key, value = text.split("=", 1)
    return key, value


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("validate.sh", description=__doc__)
    actions = parser.add_mutually_exclusive_group()
    for action, words in {
            "write": "run everything, and rewrite the manual's tables, its plot and the recorded errors",
            "figures": "the same without the table of assumed parameters, which takes longest",
            "classes": "print the console's figures with the classes that the experiments give them",
            "check": "fail if a figure of ctest's slice is worse than its recorded error",
            "record": "rewrite only the recorded errors"}.items():
        actions.add_argument(f"--{action}", dest="action", action="store_const", const=action, help=words)
    parser.add_argument("--only", metavar="PATTERN",
                        help="only the figures whose GROUP/NAME matches, such as '^console/SoA'")
    parser.add_argument("--set", type=setting, action="append", default=[], metavar="KEY=VALUE",
                        help="change a parameter in every run")
    parser.add_argument("--held-out", action="store_true", help="also print the figures that are set aside")
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/bin/durango")
    parser.add_argument("--cache", type=Path, default=ROOT / "build/validation",
                        help="the folder that keeps the results of runs")
    parser.add_argument("--jobs", type=int, default=2, help="simulations at a time")
    arguments = parser.parse_args()
    if (arguments.only or arguments.set) and arguments.action not in (None, "check"):
        parser.error(f"--{arguments.action} takes neither --only nor --set")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    return arguments


def chosen_figures(arguments: argparse.Namespace) -> list[Figure]:
    figures = [with_settings(figure, dict(arguments.set)) for figure in all_figures()
               if (figure.in_slice or arguments.action not in ("check", "record"))
               and (not figure.held_out or arguments.held_out or arguments.action in ("write", "figures"))
               and (not arguments.only or re.search(arguments.only, figure.key))]
    if not figures:
        raise Error(f"no figure matches '{arguments.only}'")
    return figures


def main() -> int:
    arguments = parse_arguments()
    runner = Runner(arguments.program.resolve(), arguments.cache, arguments.jobs)
    figures = chosen_figures(arguments)
    match arguments.action:
        case "write":
            write(runner, figures)
            tables.publish(FIGURES_PAGE, "assumptions", assumption_table(runner))
        case "figures":
            write(runner, figures)
        case "classes":
            show_classes(runner)
        case "record":
            recorded.record(simulate(runner, figures))
        case "check":
            return check(simulate(runner, figures))
        case _:
            show(simulate(runner, figures))
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Error, OSError, re.error) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
