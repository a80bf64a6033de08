"""What the tests of the Python package, the schemas and the completion share.

ctest sets DURANGO_PROGRAM and PYTHONPATH. Every test runs in an empty folder of its own.
"""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAVED = ROOT / "testbench/releases/0.1.0/saved"
PROGRAM = os.environ["DURANGO_PROGRAM"]

# It reads `size` bytes in the step `scan`.
READ = """version: 1
vars: {size: 4096, text: plain, check: 7}
resources:
  data: {size: "${size}", init: 7}
streams:
  gen0:
    - traffic: {name: scan, resource: data, expect: "${check}"}
"""


def program(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True)


def write(name, text):
    Path(name).write_text(text)
    return Path(name)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Also checks that the test leaves no temporary file."""
    work, temporary = tmp_path / "work", tmp_path / "temporary"
    work.mkdir()
    temporary.mkdir()
    monkeypatch.chdir(work)
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", None)
    write("read.yaml", READ)
    yield work
    assert list(temporary.iterdir()) == []
