"""Where Durango and the corrected llvmpipe differ for a reason that docs/testing.md explains.

A least share is the lowest that was measured, rounded down, so that a new fault still shows.
"""
import re
from typing import NamedTuple, Optional


class Difference(NamedTuple):
    kind: str
    least_share: float


# By a regular expression for the names.
_OF_CASES = {
    "target/b5g6r5|target/b5g5r5a1": Difference("narrow channels", 0.73),
    "target/b4g4r4a4|msaa/rgb10a2": Difference("narrow channels", 0.96),
    "target/.*8_snorm": Difference("blending in 8 bits", 0.92),
    "msaa/alpha_to_mask": Difference("alpha to mask", 0.79),
    "msaa/line_list": Difference("lines", 0.93),
    "wireframe/.*|tessellation/isoline_(integer|fractional_even)_line": Difference("lines", 0.98),
    "texel/bc3_srgb|texture/three_passes": Difference("decoding", 0.97),
    "texel/bc4_snorm": Difference("decoding", 0.99),
    "viewport/3_25.*": Difference("fractional viewport", 0.98),
}


def known_difference(case: str) -> Optional[Difference]:
    return next((difference for names, difference in _OF_CASES.items() if re.fullmatch(names, case)), None)
