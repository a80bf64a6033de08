"""However a call is stopped, it leaves no process and no partial file."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import durango
from conftest import write

# Minutes of work, unless `bytes` is set lower.
LONG = """version: 1
vars: {bytes: 64 GiB}
resources: {data: {size: 1 MiB}}
streams: {gen0: [traffic: {resource: data, bytes: "${bytes}"}]}
"""

# Each prints a line once its simulation is under way.
PREAMBLE = """import durango
def started(least): return lambda share: share >= least and print(flush=True)
"""
CALLS = {
    "run": "durango.run('long.yaml', outputs=['data'], progress=started(0))",
    "sweep": "durango.sweep('long.yaml', {'vars.bytes': [64, '8 GiB', '9 GiB']}, jobs=2, out='out',"
             " progress=started(0.3))",
    "thread": "from concurrent.futures import ThreadPoolExecutor\n"
              "with ThreadPoolExecutor() as pool:"
              " pool.submit(durango.run, 'long.yaml', progress=started(0)).result()"}


def running_in(group):
    """The processes of a group, without those that have ended and only wait to be collected."""
    found = []
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, own_group = file.read_text().rpartition(")")[2].split()[:3]
            found += [int(file.parent.name)] if int(own_group) == group and state != "Z" else []
    return found


@pytest.fixture
def start():
    children = []

    def start_call(name, **environment):
        write("long.yaml", LONG)
        child = subprocess.Popen([sys.executable, "-B", "-c", PREAMBLE + CALLS[name]], start_new_session=True,
                                 stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                 env={**os.environ, **environment},
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        children.append(child)
        assert child.stdout.readline() == b"\n"
        assert len(running_in(child.pid)) >= 2
        return child

    yield start_call
    for child in children:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)


# A terminal signals the whole group, and some tools only Python.
@pytest.mark.parametrize("name, send", [("run", os.killpg), ("run", os.kill), ("sweep", os.killpg),
                                        ("sweep", os.kill), ("thread", os.killpg)])
def test_ctrl_c_raises_and_leaves_nothing(start, name, send):
    child = start(name)
    send(child.pid, signal.SIGINT)
    assert child.communicate(timeout=60)[1].endswith(b"KeyboardInterrupt\n")
    assert running_in(child.pid) == []
    assert list(Path().rglob("*.part*")) == []
    if name == "sweep":
        assert len(list(Path("out/points").glob("*.done"))) == 1


def test_the_program_ends_if_python_is_killed(start, folder):
    child = start("run", TMPDIR=str(folder))
    child.kill()
    child.wait()
    deadline = time.monotonic() + 60
    while running_in(child.pid):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def children():
    return Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()


def test_an_exception_in_the_progress_function_stops_the_run():
    with pytest.raises(ZeroDivisionError):
        durango.run(write("long.yaml", LONG), progress=lambda share: 1 / 0)
    assert children() == []
    assert durango.run("read.yaml").status == "passed"


def test_a_program_that_is_killed_is_an_error():
    def kill(share):
        for child in children():
            os.kill(int(child), signal.SIGKILL)

    with pytest.raises(durango.SimulationError, match="a signal ended the program: Killed") as caught:
        durango.run(write("long.yaml", LONG), progress=kill)
    assert caught.value.results is None
