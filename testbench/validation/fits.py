"""What was tuned, and to what. This is the one thing that no experiment can find out afterwards."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fit:
    to: str  # in words, for the manual
    figures: tuple[str, ...] = ()  # those of the console among that


# Every parameter that `durango params` marks as fitted, and no other.
PARAMETERS = {
    "gpu.raster.index_lines": Fit("Two primitives a clock in a draw with 16-bit indices"),
    "garlic.latency": Fit("The active cycles of the AoS", ("AoS GUI_ACTIVE",)),
    "dram.read_tokens": Fit("The time of the SoA, between that of the compiled shader and that of the same "
                            "accesses in the kernel language", ("SoA GUI_ACTIVE", "SoA GARLIC")),
    "gpu.tcp.data_banks": Fit("The AoS's conflicts, and perftest", ("AoS READCONFLICT_STALL_CYCLES",)),
    "gpu.td.two_channel_clocks": Fit("perftest's loads of two channels"),
    "gpu.ta.queue_depth": Fit("The AoS's WaitingVMCounter", ("AoS WaitingVMCounter",)),
    "esram.module_interleave": Fit("The best rate of blending", ("ESRAM, best: FP16 blending",)),
    "dma.lz_encode_rate": Fit("The LZ sample's wall time, which gives a lower bound", ("LZ encoding",)),
    "dma.lz_decode_rate": Fit("Likewise", ("LZ decoding",)),
}

# Choices that were made to match a figure, and are no parameter.
CHOICES = {
    "DRAM's bank mapping": Fit("It is AMD's documented one, but was chosen among 14 with the SoA in view"),
    "A Load of an image has [twice the data banks](gpu.md#images)": Fit("perftest's loads from textures"),
    "WaitingVMEM and WaitingVMCounter are shares of the wave slots' time":
        Fit("Their size. As shares of the waves' lives they would be about twice as large",
            ("AoS WaitingVMEM", "AoS WaitingVMCounter")),
}

FITTED_FIGURES = {name for fit in [*PARAMETERS.values(), *CHOICES.values()] for name in fit.figures}
