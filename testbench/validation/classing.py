"""Finds out by experiment whether the agreement of each of the console's figures was free.

docs/validation.md states the rule.
"""

from dataclasses import dataclass

from durango import Error

from . import fits
from .accuracy import Row
from .console.figures import BESIDE_THE_CPU
from .experiments import Change, Moves, halved_and_doubled, moves
from .runner import Runner

# Parameters that are published numbers of the same kind as a figure, and the one load that we chose.
INPUTS = ["mct.coherent_bandwidth", "onion.channel_read_bandwidth", "onion.channel_write_bandwidth"]
CPU_LOAD = ("vars.core_mb_per_s", 1500)
# This changes every time, and the balance of shaders and memory. What it leaves alone is only a count.
CONTROL = "gpu.clock"

INPUT_STEP = 0.1
PROPORTIONAL = 0.08  # the least that a figure which restates an input moves for that step
STILL = 0.02
LEADER_MOVES = 0.05
LOCK_STEP = 0.2  # of the fitted figure's move
AGREES = 0.05

# They were independent in release 0.1.0, and count as that unless something is fitted to them. So a change
# to the model cannot improve the mean by moving a figure out of it.
ALWAYS_COUNTED = ["ESRAM, typical: a shader's reads", "ESRAM, real code: particles",
                  "DDR3, real code: a shader's copy", "Tone mapping at 1080p", "AoS TCR_TCP_STALL_CYCLES",
                  "SoA TCR_TCP_STALL_CYCLES", "SoA TexUnitBusy"]


@dataclass(frozen=True)
class Evidence:
    fitted: dict[Change, Moves]
    inputs: dict[Change, Moves]
    control: dict[Change, Moves]


@dataclass(frozen=True)
class Class:
    kind: str  # fitted, input, follows, constant or independent
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.kind} ({self.reason})" if self.reason else self.kind


def gather(runner: Runner, rows: list[Row]) -> Evidence:
    parameters = {parameter["name"]: parameter for parameter in runner.parameters()}
    fitted = [name for name in parameters if parameters[name]["provenance"] == "fitted"]
    if differing := set(fitted) ^ set(fits.PARAMETERS):
        raise Error(f"fits.py and the program differ on whether these are fitted: {sorted(differing)}")
    figures = [row.figure for row in rows]
    if unknown := {*fits.FITTED_FIGURES, *ALWAYS_COUNTED} - {figure.name for figure in figures}:
        raise Error(f"these are no figures of the console: {sorted(unknown)}")

    inputs = moves(runner, figures,
                   [change for name in INPUTS for change in _stepped(name, parameters[name]["value"])])
    inputs |= moves(runner, [figure for figure in figures if BESIDE_THE_CPU in figure.runs],
                    _stepped(*CPU_LOAD))
    refits = [change for name in fitted for change in halved_and_doubled(parameters[name])]
    return Evidence(moves(runner, figures, refits), inputs,
                    moves(runner, figures, _stepped(CONTROL, parameters[CONTROL]["value"])))


def classes(rows: list[Row], evidence: Evidence) -> dict[str, Class]:
    """By the figures' names."""
    leaders = [row for row in rows if row.figure.name in fits.FITTED_FIGURES]
    found = {}
    for row in rows:
        name = row.figure.name
        found[name] = Class("fitted") if row in leaders else _by_experiment(row, leaders, evidence)
        if name in ALWAYS_COUNTED and found[name].kind not in ("fitted", "independent"):
            found[name] = Class("independent", f"kept from 0.1.0; by the rule, {found[name]}")
    return found


def _stepped(name: str, value: float) -> list[Change]:
    return [(name, round(value * (1 + step))) for step in (-INPUT_STEP, INPUT_STEP)]


def _by_experiment(row: Row, leaders: list[Row], evidence: Evidence) -> Class:
    name = row.figure.name
    agrees = abs(row.error) <= AGREES
    shift, setting = max((abs(moved.get(name, 1) - 1), key) for (key, _), moved in evidence.inputs.items())
    if agrees and shift >= PROPORTIONAL:
        return Class("input", f"`{setting}`")
    everything = evidence.fitted | evidence.inputs | evidence.control
    if agrees and all(abs(moved.get(name, 1) - 1) <= STILL for moved in everything.values()):
        return Class("constant")
    for leader in leaders:
        if any(_follows(row, leader, power, list(evidence.fitted.values())) for power in (1, -1)):
            return Class("follows", leader.figure.name)
    return Class("independent")


def _follows(row: Row, leader: Row, power: int, experiments: list[Moves]) -> bool:
    """Whether it stays proportional to that power of the leader, in the model and in what was published."""
    pairs = [(moved[row.figure.name] ** power - 1, moved[leader.figure.name] - 1) for moved in experiments
             if moved[row.figure.name] > 0]
    return (len(pairs) == len(experiments)
            and any(abs(led) >= LEADER_MOVES for _, led in pairs)
            and all(abs(own - led) <= max(STILL, LOCK_STEP * abs(led)) for own, led in pairs)
            and abs(row.error - power * leader.error) <= AGREES)
