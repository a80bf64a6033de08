"""Counts the pixels on which two renderers agree, and makes a picture of where they do not."""
import dataclasses
from pathlib import Path

import numpy as np
from PIL import Image

from reference.formats import Array

from .case import Output
from .renderers import Pictures

# Anything else may differ by 2 / 255. In 8 bits, SNORM spreads its 255 values from -1 to 1.
TOLERANCES = {"uint": 0, "sint": 0, "snorm": 2 / 127}
GOAL = 0.995


@dataclasses.dataclass
class Agreement:
    """A case's outputs of one size form one picture, whose pixel agrees if it does in all of them."""
    pixels: int = 0
    differing: int = 0
    drawn: int = 0  # that the steps under test changed on llvmpipe
    differing_drawn: int = 0

    def __add__(self, other: "Agreement") -> "Agreement":
        return Agreement(*map(sum, zip(dataclasses.astuple(self), dataclasses.astuple(other))))

    @property
    def share(self) -> float:
        return 1 - self.differing / max(self.pixels, 1)

    @property
    def drawn_share(self) -> float:
        return self.drawn / max(self.pixels, 1)

    @property
    def share_of_drawn(self) -> float:
        return 1 - self.differing_drawn / max(self.drawn, 1)


def _differs(output: Output, first: Array, second: Array) -> Array:
    tolerance = TOLERANCES.get(output.format.kind, 2 / 255) + 1e-9  # so that exactly two steps pass
    return np.asarray(~np.isclose(first, second, rtol=0, atol=tolerance, equal_nan=True).all(axis=2))


def measure(outputs: list[Output], before: Pictures, expected: Pictures, got: Pictures) -> Agreement:
    total = Agreement()
    for size in {(output.height, output.width) for output in outputs}:
        differs, drawn = np.zeros(size, bool), np.zeros(size, bool)
        for output in outputs:
            if (output.height, output.width) == size:
                differs |= _differs(output, expected[output.name], got[output.name])
                drawn |= (before[output.name] != expected[output.name]).any(axis=2) & output.shows_drawing
        total += Agreement(differs.size, int(differs.sum()), int(drawn.sum()), int((differs & drawn).sum()))
    return total


def write_pictures(outputs: list[Output], expected: Pictures, got: Pictures, folder: Path) -> None:
    """For each output: llvmpipe's picture, Durango's, and in white the pixels that differ."""
    for output in outputs:
        pair = expected[output.name], got[output.name]
        scale = max(np.abs(pair[0]).max(), 1) if output.format.is_integer else 1
        panels = [picture[..., [0, 1 % picture.shape[2], 2 % picture.shape[2]]] / scale for picture in pair]
        panels.append(np.dstack([_differs(output, *pair)] * 3))
        codes = np.clip(np.nan_to_num(np.hstack(panels)), 0, 1) * 255 + 0.5
        Image.fromarray(codes.astype("u1")).save(folder / f"{output.name}.png")
