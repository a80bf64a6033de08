"""A table of paired runs in Markdown: each row has a job, what it is compared with, and its targets."""
from dataclasses import dataclass
from statistics import median
from typing import Callable, Optional

from jobs import Cost, Job


@dataclass(frozen=True)
class Ratio:
    """A job's figure, divided by that of the job that it is compared with."""
    name: str
    figure: Callable[[Job, Cost], float]
    more_is_better: bool
    target: Optional[float]


def speed(at_least: Optional[float] = None) -> Ratio:
    return Ratio("speed", lambda job, cost: job.work / cost.cpu_seconds, True, at_least)


def wall_speed(at_least: float) -> Ratio:
    return Ratio("speed in wall time", lambda job, cost: job.work / cost.wall_seconds, True, at_least)


def time(at_most: Optional[float] = None) -> Ratio:
    return Ratio("time", lambda job, cost: cost.cpu_seconds, False, at_most)


def memory(at_most: Optional[float] = None) -> Ratio:
    return Ratio("memory", lambda job, cost: cost.mebibytes - job.data_mebibytes, False, at_most)


@dataclass(frozen=True)
class Row:
    """`job` or `other` is None if its program was not given."""
    title: str
    job: Optional[Job]
    against: str = ""
    other: Optional[Job] = None
    ratios: tuple[Ratio, ...] = ()


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.1f}" if number >= 10 else f"{number:.2f}"


def cost_cells(job: Optional[Job], costs: dict[Job, list[Cost]]) -> list[str]:
    if job is None or job not in costs:
        return ["not given" if job is None else "failed", ""]
    return [rounded(median(cost.cpu_seconds for cost in costs[job])),
            f"{median(cost.mebibytes for cost in costs[job]):,.0f}"]


def ratio_cells(row: Row, costs: dict[Job, list[Cost]]) -> list[str]:
    figures, targets = [], []
    for ratio in row.ratios:
        pairs = []
        if row.job is not None and row.other is not None:
            pairs = [ratio.figure(row.job, ours) / ratio.figure(row.other, theirs)
                     for ours, theirs in zip(costs.get(row.job, []), costs.get(row.other, []))]
        if pairs:
            spread = f" ({rounded(min(pairs))} to {rounded(max(pairs))})" if len(pairs) > 1 else ""
            figures.append(f"{ratio.name} {rounded(median(pairs))}{spread}")
        if ratio.target is not None:
            targets.append(verdict(ratio, ratio.target, pairs))
    return ["; ".join(figures), "; ".join(targets)]


def verdict(ratio: Ratio, target: float, pairs: list[float]) -> str:
    limit = f"at {'least' if ratio.more_is_better else 'most'} {target:g}"
    if not pairs:
        return f"{limit}: not measured"
    is_met = median(pairs) >= target if ratio.more_is_better else median(pairs) <= target
    return f"{limit}: {'met' if is_met else '**missed**'}"


def markdown(rows: list[Row], costs: dict[Job, list[Cost]]) -> str:
    lines = [["Work", "CPU s", "MiB", "Against", "CPU s", "MiB", "Ratio", "Target"]]
    for row in rows:
        other = cost_cells(row.other, costs) if row.against else ["", ""]
        lines.append([row.title, *cost_cells(row.job, costs), row.against, *other, *ratio_cells(row, costs)])
    text = [f"| {' | '.join(cells)} |" for cells in lines]
    return "\n".join([text[0], "|" + "---|" * len(lines[0]), *text[1:]])
