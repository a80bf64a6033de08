"""Makes each distinct run once, and keeps its results on disk."""

from __future__ import annotations

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import durango

from .figure import Figure, Run, Setting


def with_settings(figure: Figure, settings: Mapping[str, Setting]) -> Figure:
    return replace(figure, runs=tuple(replace(run, settings={**run.settings, **settings})
                                      for run in figure.runs))


def files_of(scenario: Path) -> list[Path]:
    """The file, those that it names, those that these name, and so on."""
    found = [scenario.resolve()]
    for file in found:
        for name in re.findall(r"[\w./-]+\.[a-zA-Z]\w*", file.read_text(errors="replace")):
            named = (file.parent / name).resolve()
            if named not in found and named.is_file():
                found.append(named)
    return found


def describe(run: Run) -> str:
    settings = [f"{key}={value}" for key, value in run.settings.items()]
    return " ".join(filter(None, [run.scenario.name, run.preset, *settings, *run.options]))


class Runner:
    def __init__(self, program: Path, cache: Path, jobs: int) -> None:
        os.environ["DURANGO_PROGRAM"] = str(program)
        warnings.filterwarnings("ignore", "(?i).*ESRAM")  # on a machine without any, which is meant
        warnings.filterwarnings("ignore", "lanes left their buffers")  # as some of perftest's do
        cache.mkdir(parents=True, exist_ok=True)
        self._program = program
        self._program_hash = hashlib.sha256(program.read_bytes()).hexdigest()
        self._cache = cache
        self._jobs = jobs

    def parameters(self, preset: str = "xbox-one") -> list[dict[str, Any]]:
        """As `durango params` lists them, each with its `name`, `value` and `provenance`."""
        listed: list[dict[str, Any]] = json.loads(subprocess.check_output(
            [self._program, "params", "--preset", preset, "--json", "-"]))
        return listed

    def values(self, figures: list[Figure]) -> list[float]:
        """The simulated figures. Raises if a run is refused or goes wrong, and tells of one that fails."""
        results = self._results(run for figure in figures for run in figure.runs)
        for run, outcome in results.values():
            if isinstance(outcome, durango.Error):
                raise durango.Error(f"{describe(run)}: {outcome}")
            if outcome.status != "passed":
                print(f"warning: {describe(run)} missed an expectation or met a hazard", file=sys.stderr)
        return [figure.value(*(results[self.key(run)][1] for run in figure.runs)) for figure in figures]

    def experiments(self, groups: list[list[Figure]]) -> list[list[float] | None]:
        """The simulated figures of each group, or None if the program refuses the group's settings."""
        results = self._results(run for group in groups for figure in group for run in figure.runs)
        values: list[list[float] | None] = []
        for group in groups:
            outcomes = [[results[self.key(run)][1] for run in figure.runs] for figure in group]
            is_refused = any(isinstance(outcome, durango.Error) for each in outcomes for outcome in each)
            values.append(None if is_refused else
                          [figure.value(*each) for figure, each in zip(group, outcomes)])
        return values

    def key(self, run: Run) -> str:
        """Changes with everything that could change the results."""
        files = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files_of(run.scenario)]
        facts = [self._program_hash, files, run.preset, dict(run.settings), run.timing, run.options]
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:24]

    def _results(self, runs: Iterable[Run]) -> dict[str, tuple[Run, durango.Results | durango.Error]]:
        distinct = {self.key(run): run for run in runs}
        pool = ThreadPoolExecutor(self._jobs)
        try:
            outcomes = list(pool.map(self._load_or_run, distinct.keys(), distinct.values()))
        finally:
            pool.shutdown(cancel_futures=True)
        return dict(zip(distinct, zip(distinct.values(), outcomes)))

    def _load_or_run(self, key: str, run: Run) -> durango.Results | durango.Error:
        saved = self._cache / f"{key}.json"
        if saved.exists():
            return durango.load(saved)
        start = time.monotonic()
        try:
            results = self._replay(run) if run.scenario.suffix == ".py" else durango.run(
                run.scenario, run.preset, run.settings, timing=run.timing, options=run.options)
        except durango.InputError as refusal:
            return refusal
        except durango.SimulationError as error:
            raise durango.Error(f"{describe(run)}: {error}") from error
        results.save(saved)
        print(f"{time.monotonic() - start:6.1f} s  {describe(run)}", file=sys.stderr)
        return results

    def _replay(self, run: Run) -> durango.Results:
        trace = subprocess.check_output([sys.executable, run.scenario, *run.options])
        settings = [f"--set={key}={value}" for key, value in run.settings.items()]
        with tempfile.NamedTemporaryFile() as saved:
            subprocess.run([self._program, "replay", "-", "--into=dct", f"--preset={run.preset}", *settings,
                            f"--json={saved.name}"], input=trace, stdout=subprocess.DEVNULL, check=True)
            return durango.load(saved.name)
