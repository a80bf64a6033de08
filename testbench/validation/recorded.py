"""The errors that the figures of ctest's slice had when they were last recorded."""

import json
from collections.abc import Mapping
from pathlib import Path

from .accuracy import Row

RECORD = Path(__file__).with_name("recorded_errors.json")
ALLOWANCE = 1.0  # in points of percent


def record(rows: list[Row]) -> None:
    errors = {row.figure.key: round(row.error * 100, 2) for row in rows if row.figure.in_slice}
    RECORD.write_text(json.dumps(errors, indent=2) + "\n")


def load() -> dict[str, float]:
    errors: dict[str, float] = json.loads(RECORD.read_text())
    return errors


def complaints(rows: list[Row], recorded: Mapping[str, float]) -> list[str]:
    found = []
    for row in rows:
        key, error = row.figure.key, row.error * 100
        if key not in recorded:
            found.append(f"{key} has no recorded error")
        elif not abs(error) <= abs(recorded[key]) + ALLOWANCE:
            found.append(f"{key} got worse: its error was {recorded[key]:+.1f} %, and is {error:+.1f} %")
    return found
