"""Sweeps, and the folders that they write."""

from __future__ import annotations

import json
import re
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._arguments import FilePath, Value, last_arguments, run_options, text_of
from ._arrays import save_inputs
from ._errors import InputError, error_in_file
from ._files import read_json
from ._program import Progress, call

if TYPE_CHECKING:
    import pandas
    from numpy.typing import ArrayLike

# For each key, the caller's values by their text.
Given = dict[str, dict[str, object]]


def sweep(scenario: FilePath, vary: Mapping[Any, Iterable[Any]], preset: FilePath | None = None,
          set: Mapping[str, Value] | None = None, *, seed: int | None = None, timing: str | None = None,
          inputs: Mapping[str, ArrayLike] | None = None, jobs: int | None = None,
          out: FilePath | None = None, options: Sequence[Value] = (),
          progress: Progress = False) -> pandas.DataFrame:
    """Runs every combination of some values, as `durango sweep` does, and returns a row for each.

    vary: the values of parameters, "vars.NAME", "preset" or "seed". A tuple of keys, with a tuple for each
          value, moves together. One string in place of a list is read as by --vary: "800..1000+50MHz".
    jobs: simulations at a time; by default, one for each processor.
    out:  a folder that keeps the points and the plots. The points that it already has are not run again.

    The other arguments are those of `run`. The columns are the keys, `status`, `bottleneck`, `file`,
    `messages` and every metric. A point that fails is a row too. Raises InputError and SimulationError
    only if the sweep as a whole fails.
    """
    given: Given = {}
    axes = [_vary_option(keys, values, given) for keys, values in vary.items()]
    with tempfile.TemporaryDirectory(prefix="durango-") as scratch:
        folder = Path(scratch, "sweep") if out is None else Path(out).absolute()
        if inputs:  # they stay in the folder, since its points are named after their options
            folder.mkdir(parents=True, exist_ok=True)
        summary = Path(scratch, "summary.json")  # it is written last, whatever the points' statuses
        outcome = call(["sweep", f"--out={folder}", f"--json={summary}", *axes,
                        *run_options(preset, set, seed, timing), *save_inputs(inputs or {}, folder),
                        *([] if jobs is None else [f"--jobs={jobs}"]), *last_arguments(options, scenario)],
                       progress)
        if not summary.exists():
            raise outcome.error()
        table = _read_folder(folder, given)
    if out is None:
        table["file"] = None
    for warning in dict.fromkeys(re.findall("^warning: (.*)", outcome.messages, re.MULTILINE)):
        warnings.warn(warning, stacklevel=2)
    return table


def load_sweep(folder: FilePath) -> pandas.DataFrame:
    """Reads the folder that `sweep` or `durango sweep` wrote, in this release or an earlier one."""
    return _read_folder(Path(folder).absolute(), {})


def _vary_option(keys: str | tuple[str, ...], values: Iterable[Any], given: Given) -> str:
    names = (keys,) if isinstance(keys, str) else keys
    label = ":".join(names)
    if isinstance(values, str):
        return f"--vary={label}={values}"
    if not isinstance(values, Iterable):
        raise TypeError(f"{label}: expected a list of values, got {type(values).__name__}")
    rows = []
    for item in values:
        row = (item,) if isinstance(keys, str) or isinstance(item, str) else tuple(item)
        if len(row) != len(names):
            raise InputError(f"{label}: expected a value for each key, got {item!r}")
        rows.append([text_of(name, value) for name, value in zip(names, row)])
        for name, text, value in zip(names, rows[-1], row):
            given.setdefault(name, {})[text] = value
    if not rows:
        raise InputError(f"{label}: expected at least one value")
    return f"--vary={label}={json.dumps(rows, separators=(',', ':'))}"


def _read_folder(folder: Path, given: Given) -> pandas.DataFrame:
    import pandas
    file = folder / "results.csv"
    try:
        columns = list(pandas.read_csv(file, nrows=0).columns)
        keys = columns[:columns.index("status")]
        metrics = columns[columns.index("file") + 1:]
        table = pandas.read_csv(file, converters={column: str for column in [*keys, "file"]},
                                dtype=dict.fromkeys(metrics, float), float_precision="round_trip",
                                index_col=False)
    except OSError as error:
        raise error_in_file(file, f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise error_in_file(file, "expected the table of a sweep, as the program wrote it") from None
    table["file"] = [str(folder / name) if name else None for name in table["file"]]
    for key in keys:
        table[key] = _values_of(list(table[key]), given.get(key))
    logs = folder / "messages.json"  # release 0.1.0 wrote none
    messages = read_json(logs) if logs.exists() else [""] * len(table)
    if not isinstance(messages, list) or len(messages) != len(table):
        raise error_in_file(logs, f"expected a list with the messages of {len(table)} points")
    added = pandas.DataFrame({"messages": messages})
    return pandas.concat([table.drop(columns=metrics), added, table[metrics]], axis="columns")


def _values_of(cells: list[str], given: dict[str, object] | None) -> list[object]:
    """A key's column: the caller's own values, or else numbers or truth values if all are such."""
    # In the CSV, text that a spreadsheet would take for a formula has an apostrophe in front.
    texts = [re.sub(r"^'(?=[-=+@\t\r])", "", cell) for cell in cells]
    if given is not None:
        return [given[cell if cell in given else text] for cell, text in zip(cells, texts)]
    try:
        values = [json.loads(text) for text in texts]
    except ValueError:
        return list(texts)
    return values if all(isinstance(value, (int, float)) for value in values) else list(texts)
