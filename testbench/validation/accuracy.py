"""Mean errors, in which a level of many similar rows counts once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import mean, median

from .figure import Figure


@dataclass(frozen=True)
class Row:
    figure: Figure
    simulated: float

    @property
    def error(self) -> float:
        return self.figure.error(self.simulated)


@dataclass(frozen=True)
class Accuracy:
    """Of the absolute errors of levels."""

    levels: int
    mean: float
    median: float
    worst: float


def levels(rows: Iterable[Row]) -> dict[tuple[str, str, str], list[Row]]:
    """By board, test and level, without the peak rows."""
    found = defaultdict(list)
    for row in rows:
        if not row.figure.peak:
            found[row.figure.board, row.figure.test, row.figure.level or row.figure.name].append(row)
    return found


def level_error(rows: list[Row]) -> float:
    return mean(abs(row.error) for row in rows)


def accuracy(rows: Iterable[Row]) -> Accuracy | None:
    errors = [level_error(level) for level in levels(rows).values()]
    return Accuracy(len(errors), mean(errors), median(errors), max(errors)) if errors else None
