"""One run of a scenario."""

from __future__ import annotations

import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ._arguments import FilePath, Value, last_arguments, run_options
from ._arrays import Outputs, save_inputs
from ._errors import SimulationError
from ._program import Progress, call
from ._results import Results, load

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike


def run(scenario: FilePath, preset: FilePath | None = None, set: Mapping[str, Value] | None = None, *,
        seed: int | None = None, timing: str | None = None, inputs: Mapping[str, ArrayLike] | None = None,
        outputs: Iterable[str] | Mapping[str, DTypeLike] = (), options: Sequence[Value] = (),
        progress: Progress = False) -> Results:
    """Simulates a scenario, as `durango run` does.

    scenario: a file, or the name of a shipped one such as "memory/buses".
    preset:   the name of a machine, or a file with one.
    set:      parameters, and the scenario's variables as "vars.NAME".
    seed:     the seed of the stimulus.
    timing:   "full", "sampled" or "off".
    inputs:   arrays that resources start with, in place of their `init`.
    outputs:  the resources to read after the run, into `Results.outputs`. A mapping also gives each buffer's
              dtype, which is otherwise that of its input, or uint8.
    options:  further words for the command line, such as ["--html", "report.html"].
    progress: True to print the share that is done, or a function to call with it.

    A missed expectation or a hazard raises nothing: the results' `status` is then "failed". Raises
    InputError and SimulationError.
    """
    with tempfile.TemporaryDirectory(prefix="durango-") as name:
        folder = Path(name)
        saved = folder / "results.json"
        arrays = Outputs(outputs, folder)
        outcome = call(["run", f"--json={saved}", *run_options(preset, set, seed, timing),
                        *save_inputs(inputs or {}, folder), *arrays.options(),
                        *last_arguments(options, scenario)], progress)
        if not saved.exists():
            raise outcome.error()
        results = load(saved)
        results.report = outcome.output + outcome.messages
        results.outputs = arrays.read(inputs or {})
    if outcome.status not in (0, 1):
        raise SimulationError(str(outcome.error()), results)
    for warning in results.json["warnings"]:
        warnings.warn(warning, stacklevel=2)
    return results
