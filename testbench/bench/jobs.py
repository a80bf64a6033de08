"""Runs commands, and measures the time and the memory of the whole process."""
import os
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Optional

Command = tuple[str, ...]


class JobError(Exception):
    """A program failed, or did not do the work that it was given."""


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    mebibytes: float


@dataclass(frozen=True)
class Job:
    """Jobs with the same command and folder are equal, so the rows of a table share their runs."""
    command: Command
    folder: Path = Path()
    # Runs that differ in size are compared by their rates, and by their memory beyond their data.
    work: float = field(default=1, compare=False)
    data_mebibytes: float = field(default=0, compare=False)
    # Runs once, untimed, so that the job finds its shaders in the compiler's cache.
    warm_up: Optional[Command] = field(default=None, compare=False)
    # Gets the standard output, and raises `JobError` if the work was not done.
    check: Callable[[str], None] = field(default=lambda output: None, compare=False)


def run(job: Job) -> Cost:
    # A process inherits the peak memory of its parent, so the parent is GNU time, which is small. The times
    # come from wait4, which has more digits.
    memory, output, messages = (Path(name).resolve() for name in ("memory.txt", "output.txt", "messages.txt"))
    with output.open("w") as stdout, messages.open("w") as stderr:
        started = time.perf_counter()
        process = subprocess.Popen(["/usr/bin/time", "--format=%M", f"--output={memory}", *job.command],
                                   cwd=job.folder, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - started
    if process.returncode != 0:
        raise JobError((output.read_text()[:300] + messages.read_text()[-300:]).strip())
    job.check(output.read_text())
    return Cost(usage.ru_utime + usage.ru_stime, wall_seconds, int(memory.read_text()) / 1024)


def run_in_turn(jobs: list[Job], rounds: int) -> tuple[dict[Job, list[Cost]], list[str]]:
    """Runs each job once in each round, so that all see the same load on the host. Every other round goes
    backwards. Returns the costs by round, and a message for each job that failed and has none."""
    costs: dict[Job, list[Cost]] = {job: [] for job in jobs}
    failures = []
    for index in range(rounds):
        for job in list(costs)[::-1 if index % 2 else 1]:
            try:
                if index == 0 and job.warm_up:
                    run(Job(job.warm_up, job.folder))
                costs[job].append(run(job))
            except JobError as error:
                failures.append(f"{' '.join(job.command)}: {error}")
                del costs[job]
    return costs, failures
