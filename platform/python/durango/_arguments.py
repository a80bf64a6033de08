"""Turns Python's values into the program's arguments.

Every option is one word, `--NAME=VALUE`, and the scenario follows `--`, so no value can pass for an option.
"""

from __future__ import annotations

import numbers
import os
from collections.abc import Mapping, Sequence
from typing import SupportsFloat

FilePath = str | os.PathLike[str]
Value = FilePath | SupportsFloat


def text_of(key: str, value: object) -> str:
    if isinstance(value, os.PathLike):
        # A scenario's paths count from its own folder, and a preset without a slash is a shipped one.
        return os.fsdecode(os.path.abspath(value))
    if isinstance(value, str):
        return str(value)
    if str(value) in ("True", "False"):  # NumPy's truth values are no `bool`
        return str(value).lower()
    if isinstance(value, numbers.Real):
        return str(value).removesuffix(".0")
    raise TypeError(f"{key}: expected text, a path, a number or a truth value, got {type(value).__name__}")


def run_options(preset: FilePath | None, settings: Mapping[str, Value] | None, seed: int | None,
                timing: str | None) -> list[str]:
    named = {"preset": preset, "seed": seed, "timing": timing}
    return ([f"--{name}={text_of(name, value)}" for name, value in named.items() if value is not None]
            + [f"--set={key}={text_of(key, value)}" for key, value in (settings or {}).items()])


def last_arguments(options: Sequence[Value], scenario: FilePath) -> list[str]:
    if isinstance(options, str):
        raise TypeError(f"options: expected a list of words, such as {options.split()}")
    path = os.fspath(scenario)
    return [*(text_of("options", word) for word in options), "--", "./-" if path == "-" else path]
