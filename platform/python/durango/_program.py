"""Finds the `durango` program, runs it, and stops it."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ._errors import Error, SimulationError, input_error

Progress = bool | Callable[[float], object]

BAD_INPUT = 2
INTERRUPTED = (130, -signal.SIGINT)


def find_program() -> str:
    """The one that the environment names, the one that came with this package, or the one on the PATH."""
    if named := os.environ.get("DURANGO_PROGRAM"):
        return named
    package = Path(__file__).resolve().parent
    installed = package / "../../../../bin/durango"  # from PREFIX/lib/python3/dist-packages/durango
    built = package / "../../../build/release/bin/durango"  # from platform/python/durango in a checkout
    for candidate in (str(built), str(installed), "durango"):
        if found := shutil.which(candidate):
            return os.path.realpath(found)
    raise Error("the durango program was not found; put it on the PATH, or name it in DURANGO_PROGRAM")


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str
    messages: str

    def error(self) -> Error:
        """For a call that has failed."""
        if self.status < 0:
            name = signal.strsignal(-self.status)
            return SimulationError(f"a signal ended the program: {name}\n{self.messages}".strip())
        message = ("\n" + self.messages).partition("\nerror: ")[2].strip() or self.messages
        if self.status == BAD_INPUT:
            return input_error(message)
        return SimulationError(message or f"the program wrote no results; its exit status is {self.status}")


def call(arguments: Sequence[str], progress: Progress) -> Outcome:
    """Runs the program to its end. No process is left when this returns or raises."""
    with (tempfile.TemporaryFile("w+", errors="replace") as output,
          _start(arguments, output.fileno()) as child):
        try:
            messages = _read_messages(child, progress)
            status = child.wait()
        except BaseException:
            _stop(child)
            raise
        if status in INTERRUPTED:
            raise KeyboardInterrupt  # Python itself raises it only in the main thread
        output.seek(0)
        return Outcome(status, output.read(), messages)


def _start(arguments: Sequence[str], output: int) -> subprocess.Popen[bytes]:
    # The child stays in this process group, so that Ctrl-C reaches the runs of every thread. It always
    # reports progress, so that a broken pipe ends it if this process is killed.
    program = find_program()
    try:
        return subprocess.Popen([program, *arguments], stdin=subprocess.DEVNULL, stdout=output,
                                stderr=subprocess.PIPE, env={**os.environ, "DURANGO_PROGRESS": "1"})
    except OSError as error:
        raise Error(f"{program} cannot be started: {error.strerror}") from error


def _read_messages(child: subprocess.Popen[bytes], progress: Progress) -> str:
    assert child.stderr is not None
    messages = []
    has_started = False
    for line in map(os.fsdecode, child.stderr):
        if line.startswith("progress: "):
            has_started = True
            _show(progress, float(line.removeprefix("progress: ")))
        else:
            messages.append(line)
    if has_started and child.wait() not in INTERRUPTED:
        _show(progress, 1.0, end="\n")
    return "".join(messages)


def _show(progress: Progress, share: float, end: str = "") -> None:
    if callable(progress):
        progress(share)
    elif progress:
        print(f"\rdurango: {share:4.0%}", end=end, file=sys.stderr, flush=True)


def _stop(child: subprocess.Popen[bytes]) -> None:
    try:
        # If Ctrl-C has reached the child too, a second signal would keep it from saving a sweep's table.
        with suppress(subprocess.TimeoutExpired):
            child.communicate(timeout=0.5)
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.communicate(timeout=5)
    finally:
        child.kill()
        child.wait()
