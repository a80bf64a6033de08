"""How figures move when one setting changes."""

import math
from typing import Any

from .console.figures import small
from .figure import Figure, Setting
from .runner import Runner, with_settings

Change = tuple[str, Setting]
Moves = dict[str, float]  # by a figure's name, its changed value over its usual one


def halved_and_doubled(parameter: dict[str, Any]) -> list[Change]:
    """A switch is flipped. A choice of words, or a zero, has no half."""
    name, value = parameter["name"], parameter["value"]
    if isinstance(value, bool):
        return [(name, str(not value).lower())]
    if isinstance(value, str):
        return []
    return [(name, changed) for changed in (math.ceil(value / 2), math.ceil(value * 2)) if changed != value]


def moves(runner: Runner, figures: list[Figure], changes: list[Change]) -> dict[Change, Moves]:
    """On small workloads. The changes that the program refuses are left out."""
    figures = [small(figure) for figure in figures]
    usual = runner.values(figures)
    changed = runner.experiments([[with_settings(figure, dict([change])) for figure in figures]
                                  for change in changes])
    return {change: {figure.name: _quotient(new, old) for figure, new, old in zip(figures, values, usual)}
            for change, values in zip(changes, changed) if values is not None}


def _quotient(new: float, old: float) -> float:
    return 1 if new == old else new / old if old else math.inf
