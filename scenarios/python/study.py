"""How much does a table's size cost a shader that looks up random entries, and what hardware would help?

Usage: python3 study.py [PLOT.png]
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import durango

scenario = Path(__file__).with_name("gather.yaml")
random = np.random.default_rng(1)
table = random.random(1 << 20, dtype=np.float32)

# One run for each size, with NumPy's data going in, and NumPy checking what comes out.
rows = []
for entries in 4 ** np.arange(5, 11):
    indices = random.integers(entries, size=16384, dtype=np.uint32)
    results = durango.run(scenario, inputs={"indices": indices, "table": table},
                          outputs={"found": np.float32})
    assert np.array_equal(results.outputs["found"], table[indices])
    rows.append({"table, KiB": entries * 4 // 1024, "time, us": results.metrics["time_ns"] / 1000,
                 "limit": results.table("steps").bottleneck["gather"]})
sizes = pd.DataFrame(rows)
print(sizes.to_string(index=False), results.verdict, sep="\n\n", end="\n\n")

# The largest table, on other machines.
machines = durango.sweep(scenario, inputs={"indices": indices},
                         vary={"vars.memory": ["write_combined", "esram"], "gpu.compute_units": [1, 4, 12]})
assert (machines.status == "passed").all()
times = machines.pivot(index="gpu.compute_units", columns="vars.memory", values="time_ns") / 1000
print(times.round(1))

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), sharey=True, layout="constrained")
sizes.plot(ax=left, x="table, KiB", y="time, us", ylabel="time, us", logx=True, marker="o", legend=False,
           title="16,384 random lookups")
times.plot.bar(ax=right, rot=0, title="In a table of 4 MiB")
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "study.png")
