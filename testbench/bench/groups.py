"""The benchmarks and their targets. Each group is one table of docs/performance.md."""
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, Optional

from dram_jobs import Peers, Trace, replay
from jobs import Job
from programs import (DEFERRED_FRAME, Programs, many_resources, many_steps, oclgrind_matrix_product, own,
                      showcase)
from table import Row, memory, speed, time, wall_speed

LINES_IN_STREAM = 32 * 2**20 // 64
TEN_TIMES = (time(11), memory(1.1))


def dram(programs: Programs) -> Iterator[Row]:
    sequential = Trace(is_random=False)
    for title, trace in (("sequential reads", sequential), ("random reads", Trace(is_random=True)),
                         ("random, a third writes", Trace(is_random=True, write_share=1 / 3))):
        row = partial(Row, f"One DCT, {title}", replay(programs.durango, trace))
        yield row("0.1.0", replay(programs.release, trace) if programs.release else None, (speed(),))
        peers = Peers(programs.durango, trace)
        others = {name: job(path) if path else None
                  for name, job, path in (("DRAMSys", peers.dramsys, programs.dramsys),
                                          ("DRAMsim3", peers.dramsim3, programs.dramsim3),
                                          ("Ramulator", peers.ramulator, programs.ramulator))}
        for name, other in others.items():
            yield row(name, other, (speed(8),))
        if trace == sequential:
            stream = replace(programs.run(own("stream")), work=LINES_IN_STREAM)
            for name, other in others.items():
                yield Row("The 32 MiB stream from CU to DRAM, by the line", stream, name, other, (speed(),))


def kernels(programs: Programs) -> Iterator[Row]:
    targets = {("stream", "full"): 1.7, ("stream", "sampled"): 6}
    for title, name in (("A 32 MiB stream", "stream"), ("Scattered access", "scattered"),
                        ("An ALU-bound kernel", "alu")):
        for timing in ("full", "sampled", "off"):
            yield Row(f"{title}, `{timing}`", programs.run(own(name), timing=timing), "0.1.0",
                      programs.run_release(own(name)), (speed(targets.get((name, timing))),))


def against_full(title: str, job: Callable[[str], Optional[Job]]) -> Iterator[Row]:
    for timing in ("sampled", "off"):
        yield Row(f"{title}, `{timing}`", job(timing), "`full`", job("full"), (speed(),))


def shaders(programs: Programs) -> Iterator[Row]:
    yield Row("The matrix product of size 1,024, `off`", programs.matrix_product(1024, timing="off"),
              "Oclgrind, size 160", oclgrind_matrix_product(160), (speed(200),))
    yield from against_full("The matrix product of size 384",
                            lambda timing: programs.matrix_product(384, timing=timing))
    yield from against_full("A compiled ALU-bound kernel",
                            lambda timing: programs.run(own("compiled_alu"), timing=timing))
    yield from against_full("Rodinia's lud of size 512", partial(programs.exec_lud, 512))


def threads(programs: Programs) -> Iterator[Row]:
    yield Row("The matrix product of size 1,024, `off`, on two threads",
              programs.matrix_product(1024, timing="off", threads=2), "One thread",
              programs.matrix_product(1024, timing="off"), (wall_speed(1.7),))


def frames(programs: Programs) -> Iterator[Row]:
    release = programs.run_release(DEFERRED_FRAME)
    yield Row("The deferred frame, `full`", programs.run(DEFERRED_FRAME), "0.1.0", release, (speed(1.4),))
    scenario = showcase()
    for timing, target in (("full", 1.5), ("sampled", 0.4)):
        yield Row(f"The showcase, `{timing}`", programs.run(scenario, timing=timing),
                  "0.1.0's deferred frame", release, (time(target),))


def scaling(programs: Programs) -> Iterator[Row]:
    def stream(mebibytes: int, timing: str) -> Job:
        job = programs.run(own("stream"), f"--set=vars.mebibytes={mebibytes}", "--set=vars.fill=1",
                           timing=timing)
        return replace(job, data_mebibytes=mebibytes)

    for timing in ("full", "sampled", "off"):
        yield Row(f"A stream of 320 MiB, `{timing}`", stream(320, timing), "32 MiB", stream(32, timing),
                  TEN_TIMES)
    long, short = (replay(programs.durango, Trace(True, 1 / 3, length)) for length in (5_000_000, 500_000))
    yield Row("A trace of 5,000,000 requests", long, "500,000", short, TEN_TIMES)
    long, short = (programs.run(own("handed_over"), f"--set=vars.rounds={rounds}", "--fail-on-races")
                   for rounds in (20_000, 2_000))
    yield Row("A kernel hands a buffer to a DMA engine 20,000 times", long, "2,000", short, TEN_TIMES)


def races(programs: Programs) -> Iterator[Row]:
    cases: dict[str, Callable[..., Job]] = {
        "CPU and GPU sharing 8 MiB": partial(programs.run, own("shared_memory")),
        "The matrix product of size 256": partial(programs.matrix_product, 256, timing="full"),
        "The matrix product of size 512, `off`": partial(programs.matrix_product, 512, timing="off"),
        "2,000 small draws into 1080p targets": partial(programs.run, own("small_draws")),
        "Scattered access": partial(programs.run, own("scattered")),
        "Scattered access, `off`": partial(programs.run, own("scattered"), "--set=vars.groups=16384",
                                           timing="off")}
    for title, job in cases.items():
        # `--fail-on-races` turns race detection on again, but not that of hazards.
        yield Row(title, job("--no-hazards", "--fail-on-races"), "No detection", job("--no-hazards"),
                  (time(1.25), memory(1.25)))


def hazards(programs: Programs) -> Iterator[Row]:
    job = partial(programs.run, own("shared_memory"), "--set=vars.mebibytes=16")
    yield Row("CPU and GPU sharing 32 MiB", job(), "`--no-hazards`", job("--no-hazards"), (time(), memory()))


def sizes(programs: Programs) -> Iterator[Row]:
    def parse(count: int) -> Job:
        return Job(programs.run(many_resources(count), "--dry-run").command)

    yield Row("A small scenario, `sharing/missing_flush`", programs.run(Path("sharing/missing_flush")))
    yield Row("Parsing 40,000 resources, each with a kernel and a dispatch", parse(40_000),
              "4,000", parse(4_000), (time(11),))
    yield Row("100,000 named steps", programs.run(many_steps(100_000)))
    yield Row("`init` and `expect` of 4 GiB", programs.run(own("large_expectation")))


GROUPS = {group.__name__: group
          for group in (dram, kernels, shaders, threads, frames, scaling, races, hazards, sizes)}
