"""Which of the assumed parameters matter."""

from dataclasses import replace

from .console import figures as console
from .experiments import halved_and_doubled, moves
from .figure import Figure, Run, metric
from .runner import Runner
from .tables import table

NOTABLE = 0.05


def _results() -> list[Figure]:
    def result(name: str, run: Run, step: str, measure: str) -> Figure:
        return Figure(name=name, group="", low=0, high=0, unit="", source="", runs=(run,),
                      value=metric(measure, step))

    return [result("AoS time", console.AOS_SOA, "aos", "time_ns"),
            result("SoA time", console.AOS_SOA, "soa", "time_ns"),
            result("ONION reads", console.BESIDE_THE_CPU, "onion_reads", "onion.gb_per_s"),
            result("ESRAM reads", console.STREAMS, "read_esram", "esram.gb_per_s"),
            result("DRAM copy", console.STREAMS, "copy", "dram.gb_per_s"),
            result("frame time", replace(console.FRAME, options=("--no-hazards",)), "frame", "time_ns")]


def assumption_table(runner: Runner) -> str:
    changes = [change for parameter in runner.parameters() if parameter["provenance"] == "assumed"
               for change in halved_and_doubled(parameter)]
    found = moves(runner, _results(), changes)
    rows = []
    for (key, value), moved in found.items():
        if notable := [f"{name} {(quotient - 1) * 100:+.0f} %" for name, quotient in moved.items()
                       if abs(quotient - 1) > NOTABLE]:
            rows.append([f"`{key}={value}`", ", ".join(notable)])
    refused = ", ".join(f"`{key}={value}`" for key, value in changes if (key, value) not in found)
    return (table(["Setting", "Moves"], rows) + f"\n{len(changes)} settings were tried."
            + (f" These do not run: {refused}.\n" if refused else "\n"))
