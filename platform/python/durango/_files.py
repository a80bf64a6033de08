"""Reads JSON files, and writes files that appear whole or not at all."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ._errors import error_in_file


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    target = path.resolve()  # so that a link is followed, and not replaced
    draft = Path(f"{target}.part{threading.get_native_id()}")
    try:
        with draft.open("wb") as file:
            yield file
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise error_in_file(path, f"cannot be read: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise error_in_file(path, f"not valid JSON: {error.msg}", error.lineno) from None
    except (UnicodeDecodeError, RecursionError) as error:
        raise error_in_file(path, f"not valid JSON: {error}") from None
