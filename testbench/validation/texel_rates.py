"""The peak rate of each step of texel_rates.yaml.

A CU serves four lanes in a clock, and its filter takes 32 bits of each lane's texels in a clock, so each kind
of fetch has a number of clocks for a quad.
"""

from pathlib import Path

from .figure import Figure, Run, metric, ratio

GPU_GHZ = 0.853

FETCHES = [  # the step, its name in the table, and the clocks for a quad
    ("rgba8", "Bilinear, `rgba8`", 1),
    ("rgba8_srgb", "Bilinear, `rgba8_srgb`", 1),
    ("bc1", "Bilinear, `bc1`", 1),
    ("bc7", "Bilinear, `bc7`", 1),
    ("rgba16f", "Bilinear, `rgba16f`", 2),
    ("bc6h", "Bilinear, `bc6h`", 2),
    ("rgba32f", "Bilinear, `rgba32f`", 4),
    ("point", "Point, `rgba32f`", 1),
    ("load", "Load, `rgba32f`", 1),
    ("gather", "Gather, `rgba8`", 1),
    ("comparison", "Bilinear comparison, `d32f`", 1),
    ("buffer", "Typed buffer, `rgba8`, not coalesced", 1),
    ("trilinear", "Trilinear, `rgba8`", 2),
    ("volume", "Two slices of a volume, `rgba8`", 2),
    ("anisotropic_4", "Anisotropic 4:1 in one mip, `rgba8`", 4),
    ("anisotropic_16", "Anisotropic 16:1 in two mips, `rgba8`", 32),
]


def figures(compute_units: int = 12) -> list[Figure]:
    run = Run(Path(__file__).with_suffix(".yaml"),
              settings={"vars.cus": compute_units, "gpu.compute_units": compute_units})
    peak = 4 * compute_units * GPU_GHZ
    return [Figure(name=name, group="texel", low=peak / clocks, high=peak / clocks, unit="G/s",
                   source="Microsoft's Hot Chips talk and memory paper; AMD's GCN white paper", runs=(run,),
                   value=ratio(metric("ta.instructions", step, 64), metric("time_ns", step)), peak=True)
            for step, name, clocks in FETCHES]
