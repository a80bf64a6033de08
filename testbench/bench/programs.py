"""The jobs that run scenarios and OpenCL programs. Their files are written into the current folder."""
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Optional

from jobs import Job, JobError

ROOT = Path(__file__).resolve().parents[2]
MATRIX_PRODUCT = ROOT / "scenarios/compiled/matrix_product.yaml"
DEFERRED_FRAME = ROOT / "scenarios/frame/deferred_1080p.yaml"


def own(name: str) -> Path:
    return ROOT / f"testbench/bench/scenarios/{name}.yaml"


@dataclass(frozen=True)
class Programs:
    """What is measured. Those that the user did not give are None."""
    durango: Path
    release: Optional[Path]
    dramsim3: Optional[Path]
    dramsys: Optional[Path]
    ramulator: Optional[Path]
    lud: Optional[Path]

    def run(self, scenario: Path, *options: str, timing: str = "full", threads: int = 1) -> Job:
        command = (str(self.durango), "run", str(scenario), f"--timing={timing}", f"--threads={threads}",
                   *options)
        return Job(command, warm_up=(*command, "--dry-run"))

    def run_release(self, scenario: Path) -> Optional[Job]:
        return Job((str(self.release), "run", str(scenario))) if self.release else None

    def matrix_product(self, size: int, *options: str, timing: str, threads: int = 1) -> Job:
        job = self.run(MATRIX_PRODUCT, f"--set=vars.n={size}", *options, timing=timing, threads=threads)
        return replace(job, work=size**3)

    def exec_lud(self, size: int, timing: str) -> Optional[Job]:
        def check(output: str) -> None:
            if "Verify" not in output or "dismatch" in output:  # lud's word for a wrong element
                raise JobError("the factors are wrong")

        if self.lud is None:
            return None
        command = (str(self.durango), "exec", f"--timing={timing}", "--threads=1", "--", str(self.lud), "-s")
        return Job((*command, str(size), "-v"), self.lud.parent, warm_up=(*command, "32"), check=check)


def oclgrind_matrix_product(size: int) -> Job:
    shutil.copy(MATRIX_PRODUCT.with_suffix(".cl"), "product.cl")
    buffers = "".join(f"<size={size * size * 4} fill={value}>\n" for value in (3, 5, 0))
    launch = f"product.cl\nmultiply\n{size} {size} 1\n16 16 1\n"
    Path("product.sim").write_text(f"{launch}{buffers}<size=4> {size}\n")
    return Job(("oclgrind-kernel", "--num-threads", "1", "product.sim"), work=size**3)


def showcase() -> Path:
    subprocess.run([sys.executable, "-B", ROOT / "scripts/showcase/make.py", "showcase"], check=True,
                   stdout=subprocess.DEVNULL)
    return Path("showcase/temple.yaml")


def scenario_file(name: str, **sections: object) -> Path:
    path = Path(f"{name}.yaml")
    path.write_text(json.dumps({"version": 1, **sections}, indent=1))
    return path


def many_resources(count: int) -> Path:
    return scenario_file(
        f"resources_{count}", platform={"set": {"dram.title_memory": "8 GiB"}},
        resources={f"r{index}": {"size": 64} for index in range(count)},
        kernels={f"k{index}": {"code": [{"load": {"from": f"r{index}"}}]} for index in range(count)},
        streams={"compute0": [{"dispatch": {"kernel": f"k{index}", "groups": 1}} for index in range(count)]})


def many_steps(count: int) -> Path:
    steps = [{"dispatch": {"kernel": "k", "groups": 1, "name": f"s{index}"}} for index in range(count)]
    return scenario_file("steps", resources={"a": {"size": 256}}, streams={"compute0": steps},
                         kernels={"k": {"code": [{"load": {"from": "a", "offset": "thread * 4"}}]}})
