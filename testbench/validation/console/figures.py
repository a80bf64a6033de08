"""The console's published figures, and the run and metric that correspond to each."""

import math
from dataclasses import replace
from pathlib import Path

from ..figure import ROOT, Figure, Run, Setting, Value, metric, ratio

HERE = Path(__file__).parent

AOS_SOA = Run(ROOT / "scenarios/compiled/aos_soa.yaml")
LZ = Run(ROOT / "scenarios/engines/lz_streaming.yaml")
HISTOGRAM = Run(ROOT / "scenarios/compiled/histogram.yaml")
FRAME = Run(ROOT / "scenarios/frame/deferred_1080p.yaml")
STREAMS = Run(HERE / "streams.yaml")
BESIDE_THE_CPU = Run(HERE / "beside_the_cpu.yaml")
FILL = Run(HERE / "fill.yaml")
PARTICLES = Run(HERE / "particles.yaml")
TILES = Run(HERE / "tiles.yaml")
TONE_MAP = Run(HERE / "tone_map.yaml")

IN_SLICE = [AOS_SOA, STREAMS, FILL]

# Experiments that only ask how a figure moves use these smaller workloads.
SMALL: dict[Path, dict[str, Setting]] = {
    STREAMS.scenario: {"vars.kib": 1024},
    BESIDE_THE_CPU.scenario: {"vars.kib": 512},
    FILL.scenario: {"vars.height": 128},
    PARTICLES.scenario: {"vars.count": 24},
    TONE_MAP.scenario: {"vars.height": 128},
    FRAME.scenario: {"vars.width": 320, "vars.height": 184, "display.refresh_rate": "1 kHz"},
}

PAPER = 'Microsoft, "Xbox One GPU Memory Access: ONION, GARLIC, and more"'
INTERVIEW = "The architects' interview with Digital Foundry"
SAMPLES = "A screenshot in Microsoft's samples"
PRESS = "Reports in the press"

Published = float | tuple[float, float]


def small(figure: Figure) -> Figure:
    return replace(figure, runs=tuple(replace(run, settings={**run.settings, **SMALL.get(run.scenario, {})})
                                      for run in figure.runs))


def _figure(name: str, published: Published, unit: str, source: str, value: Value, *runs: Run) -> Figure:
    low, high = published if isinstance(published, tuple) else (published, published)
    return Figure(name=name, group="console", low=low, high=high, unit=unit, source=source, runs=runs,
                  value=value, in_slice=all(run in IN_SLICE for run in runs))


def _rate(step: str, bus: str) -> Value:
    return metric(f"{bus}.gb_per_s", step)


def _counter(layout: str, counter: str, published: float) -> Figure:
    _, selector, name = counter.rpartition("_PERF_SEL_")
    return _figure(f"{layout} {name}", published, "cycles" if selector else "%", PAPER,
                   metric(f"pix.{counter}", layout.lower()), AOS_SOA)


def figures() -> list[Figure]:
    return [
        _figure("GARLIC, typical: a copy beside the CPU", (40, 50), "GB/s", PAPER,
                _rate("copy", "garlic"), BESIDE_THE_CPU),
        _figure("ONION, typical: reads beside the CPU", (15, 20), "GB/s", PAPER,
                _rate("onion_reads", "onion"), BESIDE_THE_CPU),
        _figure("ONION, typical: writes beside the CPU", (10, 15), "GB/s", PAPER,
                _rate("onion_writes", "onion"), BESIDE_THE_CPU),
        _figure("ESRAM, typical: a shader's reads", (80, 90), "GB/s", PAPER,
                _rate("read_esram", "esram"), STREAMS),
        _figure("ESRAM, best: FP16 blending", (133, 150), "GB/s", f"{PAPER}; {INTERVIEW}",
                _rate("blend", "esram"), FILL),
        _figure("ESRAM, real code: particles", (140, 150), "GB/s", INTERVIEW,
                _rate("particles", "esram"), PARTICLES),
        _figure("DDR3, real code: a shader's copy", (50, 55), "GB/s", INTERVIEW,
                _rate("copy", "dram"), STREAMS),
        _figure("Tone mapping at 1080p", 0.28, "ms", SAMPLES, metric("time_ns", scale=1e-6), TONE_MAP),
        _figure("LZ encoding", 162.7, "MB/s", SAMPLES,
                ratio(metric("dma.read_bytes", "encode", 1e3), metric("time_ns", "encode")), LZ),
        _figure("LZ decoding", 197.3, "MB/s", SAMPLES,
                ratio(metric("dma.write_bytes", "decode", 1e3), metric("time_ns", "decode")), LZ),
        _counter("AoS", "GRBM_PERF_SEL_GUI_ACTIVE", 60_360),
        _counter("AoS", "TA_PERF_SEL_TA_BUSY", 58_910),
        _counter("AoS", "TCP_PERF_SEL_TCP_TA_ADDR_STALL_CYCLES", 56_086),
        _counter("AoS", "TCP_PERF_SEL_TCR_TCP_STALL_CYCLES", 145),
        _counter("AoS", "TCP_PERF_SEL_READCONFLICT_STALL_CYCLES", 33_024),
        _counter("AoS", "TA_PERF_SEL_BUFFER_TOTAL_CYCLES", 11_088),
        _counter("AoS", "TA_PERF_SEL_BUFFER_COALESCED", 0),
        _counter("AoS", "VALUBusy", 1.278),
        _counter("AoS", "TexUnitBusy", 97.079),
        _counter("AoS", "WaitingVMEM", 44.636),
        _counter("AoS", "WaitingVMCounter", 3.792),
        _counter("SoA", "GRBM_PERF_SEL_GUI_ACTIVE", 43_176),
        _counter("SoA", "TA_PERF_SEL_BUFFER_COALESCED_READ_CYCLES", 2752),
        _counter("SoA", "TCP_PERF_SEL_TCR_TCP_STALL_CYCLES", 29_166),
        _counter("SoA", "TexUnitBusy", 77.561),
        _figure("SoA GARLIC", 43, "GB/s", PAPER, _rate("soa", "garlic"), AOS_SOA),
    ]


def other_figures() -> list[Figure]:
    """Those of other hardware, calculated ones, trends, and ones that contradict each other."""
    def speed_up(slow: str, fast: str) -> Value:
        return ratio(metric("time_ns", slow), metric("time_ns", fast))

    return [replace(figure, group="other") for figure in [
        _figure("GARLIC, typical, against a shader's reads alone", (40, 50), "GB/s", PAPER,
                _rate("read_dram", "garlic"), STREAMS),
        _figure("The PS4's GPU alone, of a peak of 176: a shader's reads", 135, "GB/s", PRESS,
                _rate("read_dram", "dram"), replace(STREAMS, preset="ps4")),
        _figure("The PS4's GPU alone, of a peak of 176: a shader's copy", 135, "GB/s", PRESS,
                _rate("copy", "dram"), replace(STREAMS, preset="ps4")),
        _figure("Speed-up on the One S, whose DRAM is the same: a shader's reads", 1, "", "Calculated",
                speed_up("read_dram", "read_dram"), STREAMS, replace(STREAMS, preset="xbox-one-s")),
        _figure("Speed-up on the One S, whose DRAM is the same: a shader's copy", 1, "", "Calculated",
                speed_up("copy", "copy"), STREAMS, replace(STREAMS, preset="xbox-one-s")),
        _figure("Speed-up of games on the One S: the deferred frame", (1.07, 1.11), "", PRESS,
                speed_up("frame", "frame"), FRAME, replace(FRAME, preset="xbox-one-s")),
        _figure("AoS GARLIC; its own cycles give 29.6", 26, "GB/s", PAPER, _rate("aos", "garlic"), AOS_SOA),
        _figure("AoS time over SoA's; by cycles, bandwidth or time", (1.40, 2.15), "", PAPER,
                speed_up("aos", "soa"), AOS_SOA),
        _figure("32-bit fill into DDR3, calculated", 13.65, "Gpixel/s", PRESS,
                metric("raster.gpixel_per_s", "fill"), FILL),
        _figure("Speed-up of a histogram in LDS; only the order is known", (1, math.inf), "", SAMPLES,
                speed_up("l2", "lds"), HISTOGRAM),
        _figure("Speed-up of particles in tiles, HD 7970; run on `ps4`", (2, math.inf), "",
                "A developer's report in the Beyond3D forum", speed_up("whole", "tiled"), TILES),
    ]]


def frame_figures() -> list[Figure]:
    """The passes of the deferred frame, for which nothing is published."""
    columns = [("ms", "time_ns", 1e-6), ("GARLIC, GB/s", "garlic.gb_per_s", 1),
               ("ESRAM, GB/s", "esram.gb_per_s", 1)]
    return [Figure(name=f"{step} {unit}", group="frame", low=0, high=math.inf, unit=unit, source="",
                   runs=(FRAME,), value=metric(measure, step, scale), test=step)
            for step in ["shadows", "g_buffer", "eviction", "lighting", "particles", "post", "frame"]
            for unit, measure, scale in columns]
