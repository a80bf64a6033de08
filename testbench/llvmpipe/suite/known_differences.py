"""The cases in which Durango and llvmpipe differ for a reason that docs/verification.md explains."""
import re
from typing import NamedTuple, Optional


class Difference(NamedTuple):
    cases: str  # a regular expression
    least_share: float  # the lowest that was measured, rounded down, so that a new fault still shows
    cause: str


DIFFERENCES: list[Difference] = [
]


def known_difference(case: str) -> Optional[Difference]:
    return next((difference for difference in DIFFERENCES if re.fullmatch(difference.cases, case)), None)
