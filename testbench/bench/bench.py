"""Measures how fast Durango simulates, against release 0.1.0, other simulators and its own targets. It prints
a Markdown table for each group. The exit status is 1 if a run failed; a missed target is only reported."""
import argparse
import contextlib
import sys
import tempfile
from pathlib import Path

from groups import GROUPS
from jobs import JobError, run_in_turn
from programs import ROOT, Programs
from table import Row, markdown, speed


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).absolute()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench.sh", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS), metavar="GROUP",
                        help=f"any of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--pairs", type=int, default=5, metavar="N", help="runs of each job (default: 5)")
    parser.add_argument("--program", nargs="+", type=existing, default=[ROOT / "build/release/bin/durango"],
                        metavar="PATH", help="the durango programs to measure, in the same rounds; each "
                        "further one is also compared with the first (default: the release build)")
    for name, text in (("release", "the durango program of release 0.1.0"),
                       ("dramsim3", "DRAMsim3's program"),
                       ("dramsys", "the program of DRAMSys 5.1"),
                       ("ramulator", "the `python` folder of a built Ramulator 2.1"),
                       ("lud", "Rodinia's OpenCL program lud, with lud_kernel.cl beside it")):
        parser.add_argument(f"--{name}", type=existing, metavar="PATH", help=text)
    arguments = parser.parse_args()
    if arguments.pairs < 1:
        parser.error("--pairs must be at least 1")
    return arguments


def against_first(rows: list[Row], first: list[Row]) -> list[Row]:
    """Compares each job of a build with the same job of the first build."""
    return list({row.title: Row(row.title, row.job, "The first program", same.job, (speed(),))
                 for row, same in zip(rows, first)}.values())


def measure(group: str, builds: list[Programs], pairs: int) -> list[str]:
    """Prints the group's tables, and returns a message for each failure."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        try:
            tables = [list(GROUPS[group](programs)) for programs in builds]
        except JobError as error:
            return [f"preparing {group}: {error}"]
        jobs = [job for same in zip(*tables) for row in same for job in (row.job, row.other) if job]
        costs, failures = run_in_turn(jobs, pairs)
    for programs, rows in zip(builds, tables):
        print(f"## {group}: {programs.durango}\n\n{markdown(rows, costs)}\n", flush=True)
        if rows is not tables[0]:
            print(f"{markdown(against_first(rows, tables[0]), costs)}\n", flush=True)
    return failures


def main() -> int:
    arguments = parse_arguments()
    builds = [Programs(program, arguments.release, arguments.dramsim3, arguments.dramsys, arguments.ramulator,
                       arguments.lud) for program in arguments.program]
    status = 0
    for group in arguments.only:
        for failure in measure(group, builds, arguments.pairs):
            print(f"error: {failure}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
