"""The boards that the figures were measured on. Those without a preset are made as a user would make them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..figure import Setting

Settings = Mapping[str, Setting]


@dataclass(frozen=True)
class Board:
    name: str
    preset: str
    compute_units: int
    settings: Settings = field(default_factory=dict)
    rates: Settings = field(default_factory=dict)  # of doubles and integer products, for clpeak's peak rates

    def changed(self, settings: Settings) -> "Board":
        return replace(self, settings={**self.settings, **settings})


def hawaii(name: str, compute_units: int, clock: str, data_rate: str) -> Board:
    settings: Settings = {
        "gpu.compute_units": compute_units, "gpu.clock": clock, "gpu.shader_engines": 4, "gpu.tcc.slices": 16,
        "gpu.tcc.slice_size": "64 KiB", "dram.channels": 16, "dram.data_rate": data_rate}
    return Board(name, "r7-260x", compute_units, settings,
                 rates={"gpu.cu.double_slowdown": 8, "gpu.cu.product_slowdown": 2})


BOARDS = {
    "r7-260x": Board("R7 260X", "r7-260x", 14, {"gpu.clock": "1175 MHz"}),
    "r9-290x": Board("R9 290X", "r9-290x", 44),
    "r9-390x": Board("R9 390X", "r9-390x", 44),
    "r9-290x-1040": hawaii("R9 290X at 1040 MHz", 44, "1040 MHz", "5000 MT/s"),
    "r9-390": hawaii("R9 390", 40, "1000 MHz", "6000 MT/s"),
}

# No log states the memory clock of the R7 260X, and such boards were sold with this one too.
SLOWER_260X = replace(BOARDS["r7-260x"].changed({"dram.data_rate": "6000 MT/s"}), name="R7 260X at 6.0 Gb/s")
