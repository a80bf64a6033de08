"""Gives the same requests to one DCT and to other DRAM simulators, and checks that each serves them."""
import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Iterator

from jobs import Job, JobError, run

CONFIGS = Path(__file__).resolve().parent / "peers"
LINE_SIZE = 64
LINES_IN_CHANNEL = 2**25
CLOCK_NS = 0.9375


@dataclass(frozen=True)
class Trace:
    is_random: bool
    write_share: float = 0
    length: int = 1_000_000

    def requests(self) -> Iterator[tuple[int, bool]]:
        random = Random(1)
        for index in range(self.length):
            line = int(random.random() * LINES_IN_CHANNEL) if self.is_random else index
            yield line * LINE_SIZE, random.random() < self.write_share

    def file(self, name: str, read_line: str, write_line: str) -> Path:
        """Writes the trace into a folder of its own, with the address in the given lines."""
        path = Path(f"trace_{self.is_random}_{self.write_share:.2f}_{self.length}", "traces", name)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("w") as out:
                out.writelines((write_line if write else read_line) % address
                               for address, write in self.requests())
        return path

    def for_dramsim3(self) -> Path:
        return self.file("pattern.trace", "%#x READ 0\n", "%#x WRITE 0\n")


def replay(program: Path, trace: Trace) -> Job:
    def check(output: str) -> None:
        if f"{trace.length} completed" not in output:
            raise JobError("it did not complete every request")

    return Job((str(program), "replay", str(trace.for_dramsim3()), "--into=dct", "--preset=reference-dct"),
               work=trace.length, check=check)


class Peers:
    """The other simulators' jobs for one trace."""

    def __init__(self, durango: Path, trace: Trace) -> None:
        self.trace = trace
        run(Job((*replay(durango, trace).command, "--json=results.json")))
        self.clocks = json.loads(Path("results.json").read_text())["metrics"]["time_ns"] / CLOCK_NS

    def check(self, requests: float, clocks: float) -> None:
        """A peer that takes as many clocks as Durango has the same part and policy. Ramulator stops with its
        queues full, and DRAMSys reports a rounded rate, so their counts are not exact."""
        if abs(requests / self.trace.length - 1) > 0.001 or abs(clocks / self.clocks - 1) > 0.03:
            raise JobError(f"it served {requests:,.0f} requests in {clocks:,.0f} clocks; "
                           f"expected {self.trace.length:,} in about {self.clocks:,.0f}")

    def dramsim3(self, program: Path) -> Job:
        def check(_: str) -> None:
            channel = json.loads(Path("dramsim3.json").read_text())["0"]
            self.check(channel["num_reads_done"] + channel["num_writes_done"], channel["num_cycles"])

        clocks = int(self.clocks * 1.01)  # it runs for a given time, and not to the end of its trace
        return Job((str(program), str(CONFIGS / "dramsim3.ini"), "-t", str(self.trace.for_dramsim3()),
                    "-c", str(clocks)), work=self.trace.length, check=check)

    def dramsys(self, program: Path) -> Job:
        def check(output: str) -> None:
            found = re.search(r"Total Time: +([\d.]+) ([pnum])s.*?AVG BW: +([\d.]+) +Gb/s", output, re.DOTALL)
            if found is None:
                raise JobError("it reported no bandwidth")
            nanoseconds = float(found[1]) * 1000 ** ("pnum".index(found[2]) - 1)
            self.check(float(found[3]) / 8 * nanoseconds / LINE_SIZE, nanoseconds / CLOCK_NS)

        trace = self.trace.file("pattern.stl", "0:\tread\t%#x\n", "0:\twrite\t%#x\n")
        return Job((str(program), str(CONFIGS / "dramsys.json"), str(trace.parents[1])),
                   work=self.trace.length, check=check)

    def ramulator(self, package_folder: Path) -> Job:
        def check(output: str) -> None:
            counts = json.loads(output.splitlines()[-1])
            self.check(counts["num_read_reqs_served"] + counts["num_write_reqs_served"], counts["cycles"])

        trace = self.trace.file("pattern.txt", "LD %#x\n", "ST %#x\n")
        return Job(("env", f"PYTHONPATH={package_folder}", sys.executable,
                    str(CONFIGS / "ramulator_config.py"), str(trace)), work=self.trace.length, check=check)
