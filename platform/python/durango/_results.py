"""The results of one run, as objects over the program's JSON."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._arguments import FilePath
from ._errors import error_in_file
from ._files import read_json, whole_file

if TYPE_CHECKING:
    import pandas
    from numpy.typing import NDArray

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Verdict:
    """What limits a run or a step. `parameter` is the one that would help, or None.

    `rests_on` gives the provenance of each fitted or assumed parameter that sets the limit, and `note` says
    so in a sentence, or is None.
    """

    block: str
    cause: str
    parameter: str | None
    message: str
    rests_on: dict[str, str] = field(default_factory=dict, hash=False)
    note: str | None = None

    def __str__(self) -> str:
        return f"{self.message} {self.note}" if self.note else self.message


class _Measured:
    """What a run and a step both have."""

    def __init__(self, part: dict[str, Any]) -> None:
        self._json = part

    @property
    def metrics(self) -> dict[str, Any]:
        """By dotted name, as `durango metrics` lists them. Each is a number, or None if it is undefined."""
        return dict(self._json["metrics"])

    @property
    def verdict(self) -> Verdict | None:
        """None if nothing was timed, and in results that release 0.1.0 saved."""
        found = self._json.get("verdict")
        if not found:
            return None
        return Verdict(found["block"], found["cause"], found.get("parameter"), found.get("message", ""),
                       dict(found.get("rests_on", {})), found.get("note"))

    def _summary(self) -> list[str]:
        time, verdict = self._json["metrics"].get("time_ns"), self.verdict
        return (([f"{time:,.0f} ns"] if time else [])
                + ([f"limited by {verdict.block} {verdict.cause}"] if verdict else []))


class Step(_Measured):
    """The results of one named step."""

    @property
    def start_ns(self) -> float | None:
        start: float | None = self._json.get("start_ns")
        return start

    def __repr__(self) -> str:
        return f"<Step: {', '.join(self._summary()) or 'not timed'}>"


class Results(_Measured):
    """What `run` and `load` return.

    `outputs` has the arrays that `run` was asked for, and `report` is the text that the program printed.
    Both are empty after `load`.
    """

    def __init__(self, saved: dict[str, Any]) -> None:
        super().__init__(saved)
        self.outputs: dict[str, NDArray[Any]] = {}
        self.report = ""

    @property
    def status(self) -> str:
        """`passed`, or `failed` for a missed expectation or a hazard; also `error` or `interrupted`."""
        return str(self._json["status"])

    @property
    def steps(self) -> dict[str, Step]:
        """The named steps."""
        return {name: Step(step) for name, step in self._json["steps"].items()}

    @property
    def json(self) -> dict[str, Any]:
        """Everything, as `durango run --json` writes it."""
        return self._json

    def table(self, name: str) -> pandas.DataFrame:
        """A row for each of the `steps`, the shaders' `lines`, or the items of a list in the JSON.

        The lists include `bottlenecks`, `hazards`, `races` and `expectations`.
        """
        import pandas
        if name == "steps":
            rows = [{"start_ns": step.start_ns, **_verdict_columns(step.verdict), **step.metrics}
                    for step in self.steps.values()]
            return pandas.DataFrame(rows, index=pandas.Index(list(self.steps), name="step"))
        if name == "lines":
            kernels = self._json.get("kernels", {})
            return pandas.json_normalize([{"kernel": kernel, **line} for kernel in kernels
                                          for line in kernels[kernel]["lines"]])
        lists = [key for key, value in self._json.items() if isinstance(value, list) and key != "warnings"]
        if name not in lists:
            raise ValueError(f"unknown table {name!r}; expected one of: steps, lines, {', '.join(lists)}")
        return pandas.json_normalize(self._json[name])

    def save(self, file: FilePath) -> None:
        """Writes the JSON, for `load` and for `durango compare`."""
        with whole_file(Path(file)) as output:
            output.write(json.dumps(self._json, indent=2).encode() + b"\n")

    def __repr__(self) -> str:
        where = f"{self._json.get('scenario')!r} on {self._json.get('preset')}"
        return f"<Results of {where}: {', '.join([self.status, *self._summary()])}>"


def _verdict_columns(verdict: Verdict | None) -> dict[str, Any]:
    return {"bottleneck": f"{verdict.block} {verdict.cause}" if verdict else None,
            "parameter": verdict.parameter if verdict else None,
            "rests_on": ", ".join(verdict.rests_on) if verdict else None}


def load(file: FilePath) -> Results:
    """Reads the results that `Results.save` or `durango run --json` wrote, in any release so far."""
    path = Path(file)
    if path.is_dir():
        raise error_in_file(path, "is a folder; load_sweep reads that of a sweep")
    saved = read_json(path)
    parts = {"status": str, "metrics": dict, "steps": dict}
    if not (isinstance(saved, dict) and saved.get("version") == FORMAT_VERSION
            and all(isinstance(saved.get(key), kind) for key, kind in parts.items())):
        raise error_in_file(path, "expected the JSON results of a run, with 'version' 1, 'status', 'metrics' "
                                  "and 'steps'")
    return Results(saved)
