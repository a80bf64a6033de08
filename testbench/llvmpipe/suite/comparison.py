"""Runs cases on both renderers, prints their agreement, and keeps those that differ."""
import dataclasses
import tempfile
from pathlib import Path
from typing import Iterable, Iterator

from .agreement import GOAL, Agreement, measure, write_pictures
from .case import Case
from .renderers import Durango, DurangoFailed, Pictures, on_llvmpipe, write_scenario

CASES_IN_A_SCENARIO = 50


@dataclasses.dataclass
class Result:
    plain: Agreement = dataclasses.field(default_factory=Agreement)  # with llvmpipe as it is
    corrected: Agreement = dataclasses.field(default_factory=Agreement)

    def __add__(self, other: "Result") -> "Result":
        return Result(self.plain + other.plain, self.corrected + other.corrected)

    def print(self, name: str, remark: str = "") -> None:
        shares = [self.plain.share, self.plain.share_of_drawn, self.corrected.share,
                  self.corrected.share_of_drawn]
        print(f"{name:54}{self.corrected.pixels:9}{self.corrected.drawn_share:6.0%}",
              *(f"{share:9.3%}" for share in shares), remark, flush=True)


def total_of(results: Iterable[Result]) -> Result:
    return sum(results, Result())


@dataclasses.dataclass
class Comparison:
    durango: Durango
    corrections: frozenset[str]
    out: Path
    keeps_all: bool
    failures: int = 0

    def fail(self, name: str, cause: str) -> None:
        print(f"FAILED {name}: {cause}", flush=True)
        self.failures += 1

    def keep(self, case: Case) -> Path:
        """Writes the case as a scenario of its own."""
        write_scenario([case], self.out / case.name)
        return self.out / case.name

    def on_durango(self, cases: list[Case]) -> Iterator[tuple[Case, Pictures, Path]]:
        """Yields each case's pictures, and the folder with its files."""
        for first in range(0, len(cases), CASES_IN_A_SCENARIO):
            yield from self._together(cases[first:first + CASES_IN_A_SCENARIO])

    def _together(self, cases: list[Case]) -> Iterator[tuple[Case, Pictures, Path]]:
        """A run that fails is split in two, to find the case that is at fault."""
        with tempfile.TemporaryDirectory() as folder:
            try:
                pictures = self.durango.render(cases, Path(folder))
                yield from ((case, pictures, Path(folder)) for case in cases)
                return
            except DurangoFailed as error:
                cause = str(error)
        if len(cases) == 1:
            self.fail(cases[0].name, f"{cause}\n  see {self.keep(cases[0])}")
            return
        failures = self.failures
        yield from self._together(cases[:len(cases) // 2])
        yield from self._together(cases[len(cases) // 2:])
        if self.failures == failures:
            self.fail(f"{cases[0].name} to {cases[-1].name}, together", cause)

    def compare(self, cases: list[Case]) -> dict[Case, Result]:
        print(f"{'':70}{'llvmpipe as it is':>19} {'corrected':>19}\n"
              f"{'The share of pixels that agree':54}   pixels drawn{'       all     drawn' * 2}")
        results = {}
        for case, got, folder in self.on_durango(cases):
            plain = measure(case.outputs, *on_llvmpipe(case, folder, frozenset()), got)
            before, expected = on_llvmpipe(case, folder, self.corrections)
            results[case] = result = Result(plain, measure(case.outputs, before, expected, got))
            result.print(case.name, case.difference or "")
            if result.corrected.share < GOAL or self.keeps_all:
                write_pictures(case.outputs, expected, got, self.keep(case))
        below = sorted((case for case in results if results[case].corrected.share < GOAL),
                       key=lambda case: results[case].corrected.share)
        print(f"\nOf {len(results)}, {sum(result.plain.share < GOAL for result in results.values())} are "
              f"below {GOAL:.1%}, and {len(below)} after the corrections. Their pictures are in {self.out}.")
        for case in below[:10]:
            results[case].print("  " + case.name, case.difference or "")
        total_of(results.values()).print("Total")
        return results
