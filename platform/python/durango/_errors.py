"""The package's exceptions."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import Results


class Error(Exception):
    """The base of the other errors. It is raised itself if the program cannot be started."""


class InputError(Error):
    """A mistake in a scenario, a shader, a setting or another input.

    `file` and `line` say where it is, or are None. `cause` is the rest of the message.
    """

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.file: Path | None = None
        self.line: int | None = None
        self.cause = message


class SimulationError(Error):
    """The run did not get to its end: a deadlock, a checker's finding, a limit on time, or a crash.

    `results` has what the run had found by then, or is None.
    """

    def __init__(self, message: str, results: Results | None = None) -> None:
        super().__init__(message)
        self.results = results


def input_error(message: str) -> InputError:
    """Finds the place in one of the program's messages.

    A message starts with places, from the outermost to the innermost, each followed by ': '. The last one
    that is a file is where the mistake is: for a compile error, the shader and not the scenario.
    """
    error = InputError(message)
    first_line = message.partition("\n")[0]
    starts = [0] + [separator.end() for separator in re.finditer(": ", first_line)]
    for index, end in enumerate(starts):
        for start in starts[:index]:  # a file's name may contain the separator
            place = first_line[start:end - 2]
            numbered = re.fullmatch(r"(.+?):(\d+)(:\d+)?", place)
            is_file = first_line.startswith("cannot be ", end) or (start == 0 and os.path.exists(place))
            if numbered and os.path.isfile(numbered[1]):
                error.file, error.line, error.cause = Path(numbered[1]), int(numbered[2]), message[end:]
            elif is_file and error.file is None:
                error.file, error.cause = Path(place), message[end:]
    error.cause = error.cause.removeprefix("error: ")
    return error


def error_in_file(file: Path, cause: str, line: int | None = None) -> InputError:
    error = InputError(f"{file}{'' if line is None else f':{line}'}: {cause}")
    error.file, error.line, error.cause = file, line, cause
    return error
