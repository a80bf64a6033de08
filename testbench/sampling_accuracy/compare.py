"""Compares `--timing sampled` with `--timing full`. It fails unless the data is the same, the mean error in
time is at most 3 %, none is over 5 %, and the stated interval holds in nine workloads of ten."""
import argparse
import hashlib
import json
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Optional

from workloads import Data, all_workloads

SOURCE = Path(__file__).with_name("kernels.cl")


def run(program: str, scenario: Path, mode: str) -> Data:
    """Its results, with a digest of the resource `out` and the CPU time that it took."""
    dump = scenario.with_suffix(".out")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    results: Data = json.loads(subprocess.check_output(
        [program, "run", str(scenario), "--timing", mode, "--json", "-", "--dump", f"out={dump}"]))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    results["cpu_s"] = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    results["digest"] = hashlib.sha256(dump.read_bytes()).hexdigest()
    dump.unlink()
    return results


def reference(program: str, scenario: Path, cache: Optional[Path]) -> Data:
    if cache is None:
        return run(program, scenario, "full")
    kept = cache / f"{scenario.stem}-{hashlib.sha256(scenario.read_bytes()).hexdigest()[:16]}.json"
    if not kept.exists():
        kept.write_text(json.dumps(run(program, scenario, "full")))
    results: Data = json.loads(kept.read_text())
    return results


def main() -> int:
    workloads = all_workloads()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--only", nargs="+", choices=workloads, default=workloads, metavar="WORKLOAD")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the results of full timing")
    options = parser.parse_args()
    errors = []
    held = wrong_data = 0
    print(f"{'workload':22}{'full us':>9}{'error':>9}{'interval':>10}{'timed':>7}{'speed':>7}")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(SOURCE, folder)
        for name in options.only:
            scenario = Path(folder, f"{name}.yaml")
            scenario.write_text(json.dumps(workloads[name]))
            full = reference(options.program, scenario, options.cache)
            sampled = run(options.program, scenario, "sampled")
            time = full["metrics"]["time_ns"]
            error = sampled["metrics"]["time_ns"] / time - 1
            low, high = sampled["timing"]["interval_ns"]
            errors.append(abs(error))
            held += low <= time <= high
            wrong_data += sampled["digest"] != full["digest"]
            print(f"{name:22}{time / 1000:9.1f}{error:+9.2%}{(high - low) / 2 / time:10.2%}"
                  f"{sampled['timing']['timed_share']:7.0%}{full['cpu_s'] / sampled['cpu_s']:6.1f}x"
                  f"{'' if low <= time <= high else '  outside the interval'}"
                  f"{'' if sampled['digest'] == full['digest'] else '  WRONG DATA'}", flush=True)
    mean = sum(errors) / len(errors)
    print(f"mean error {mean:.2%}, largest {max(errors):.2%}; the interval held in {held} of {len(errors)}")
    return 0 if wrong_data == 0 and mean <= 0.03 and max(errors) <= 0.05 and held >= 0.9 * len(errors) else 1


if __name__ == "__main__":
    sys.exit(main())
