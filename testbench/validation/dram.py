"""What DRAMSys 5.1 gives for each pattern, with the device and policy of `reference-dct`."""

from pathlib import Path

from .figure import Figure, Run, Setting, metric

PATTERNS = Path(__file__).with_name("dram_patterns.py")

VARIANTS: dict[str, dict[str, Setting]] = {
    "": {},
    "watermarks": {"dram.write_policy": "watermark"},
    "96_entries": {"dram.queue_depth": 96},
}

# GB/s, and the mean latency of reads in ns, which leaves out the controller's clock.
DRAMSYS = {
    "seq_read": (16.4336, 140.55),
    "seq_write": (16.4462, None),
    "random_read": (6.9004, 312.70),
    "random_write": (6.8898, None),
    "random_mix": (6.7744, 321.11),
    "copy": (15.6548, 150.94),
    "row_conflict": (1.3174, 1570.34),
    "streams4": (16.4278, 140.59),
    "streams4_same_bank": (12.0771, 185.49),
    "streams16": (15.5955, 147.24),
    "chunk256": (16.2180, 142.20),
    "idle": (0.3200, 49.57),
    "random_mix_with_watermarks": (6.6985, 474.68),
    "copy_with_watermarks": (14.2026, 303.33),
    "copy_with_96_entries": (16.0592, 517.97),
    "streams4_same_bank_with_96_entries": (14.8066, 430.74),
    "streams16_with_96_entries": (16.1773, 395.60),
}


def figures() -> list[Figure]:
    found = []
    for name, (rate, latency) in DRAMSYS.items():
        pattern, _, variant = name.partition("_with_")
        run = Run(PATTERNS, "reference-dct", VARIANTS[variant], options=(pattern,))
        for what, published, unit, measure in [("rate", rate, "GB/s", "dram.gb_per_s"),
                                               ("latency", latency, "ns", "dram.read_latency_ns.mean")]:
            if published:
                found.append(Figure(name=f"{name} {what}", group="dram", low=published, high=published,
                                    unit=unit, source="DRAMSys 5.1", runs=(run,), value=metric(measure),
                                    test=name))
    return found
