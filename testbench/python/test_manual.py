"""The manual's examples run, what it quotes is true, and its links lead somewhere.

The code blocks of a page are taken in order, in one folder. docs/testing.md says what each kind must do.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT, program, write

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NUMBER = re.compile(r"(\d+(?:\.\d+)?)")
RUN_PROGRAMS = ("durango ", "c++ ", "clang-15 ", "ld.lld-15 ")
# The deferred frame takes half a minute at its real size.
SMALLER = {"frame/deferred_1080p": "frame/deferred_1080p --set vars.width=96 --set vars.height=56"
                                   " --set display.refresh_rate=1kHz",
           "1920:1080": "96:56", "1600:904": "80:48"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def output_of(command):
    for text, smaller in SMALLER.items():
        command = command.replace(text, smaller)
    command = re.sub(r"^scripts/run.sh +#", "durango run showcase #", command)
    command = re.sub(r"^scripts/run.sh", "durango", command)
    if not command.startswith(RUN_PROGRAMS):
        return ""
    path = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
    run = subprocess.run(command, shell=True, env={**os.environ, "PATH": path}, text=True,
                         stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert run.returncode == 0, f"{command}\n{run.stdout}"
    return run.stdout


def is_quotation(quoted, printed):
    """The words must be the same, and the numbers within 5 %."""
    ours, theirs = (NUMBER.split(line) for line in (quoted, printed))
    return ([text.split() for text in ours[::2]] == [text.split() for text in theirs[::2]]
            and [*map(float, ours[1::2])] == pytest.approx([*map(float, theirs[1::2])], rel=0.05))


def check_session(code):
    for part in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        command, *quoted = part.splitlines()
        output = output_of(command)
        printed = iter(output.splitlines())
        for line in quoted:
            if line != "...":
                assert any(is_quotation(line, other) for other in printed), f"{line}\nis not in:\n{output}"


def apply_diff(code):
    header, *lines = code.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] in (" ", sign)) for sign in "-+")
    file = Path(header.split()[1])
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def check_cpp(code):
    sources = [*ROOT.glob("testbench/consumer/*pp"), *ROOT.glob("scenarios/opencl/*pp")]
    assert any("".join(code.split()) in "".join(source.read_text().split()) for source in sources), code


@each_page
def test_the_examples_work(page):
    Path("scenarios").symlink_to(ROOT / "scenarios")
    python_names = {}
    for language, code in BLOCK.findall(page.read_text()):
        if language in ("hlsl", "opencl") or (language == "yaml" and code.startswith("# ")):
            write(code.split()[1], code)
        elif language == "yaml":
            output_of(f"durango run {write('example.yaml', code)} --check")
        elif language == "diff":
            apply_diff(code)
        elif language == "sh":
            for command in code.replace("\\\n", "").splitlines():
                output_of(command)
        elif language == "console":
            check_session(code.replace("\\\n", ""))
        elif language == "python":
            exec(code, python_names)
        elif language == "cpp":
            check_cpp(code)


def test_a_wrong_quotation_is_noticed():
    assert is_quotation("time  10.2 us", "time 10.0 us")
    assert not is_quotation("time 11 us", "time 10 us")
    assert not is_quotation("time 10 ms", "time 10 us")
    with pytest.raises(AssertionError, match="is not in"):
        check_session("$ durango presets\nxbox-two\n")


@pytest.mark.parametrize("name, command", [("parameters", "params"), ("metrics", "metrics")])
def test_the_reference_tables_are_the_programs(name, command):
    [(_, table)] = BLOCK.findall((ROOT / f"docs/{name}.md").read_text())
    assert table == program(command).stdout, "scripts/reference.sh rewrites it"


def prose_of(page):
    return BLOCK.sub("", page.read_text())


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_and_paths_lead_somewhere(page):
    assert page.read_text().startswith("# ")
    for file, anchor in re.findall(r"\]\(([^#): ]*)(?:#([^)]*))?\)", prose_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"
    for path in re.findall(r"(?:`|^)((?:scripts|scenarios|testbench)/[\w/.]+)", page.read_text(), re.M):
        assert (ROOT / path).exists(), path


def test_the_index_lists_every_page():
    listed = set(re.findall(r"\]\(([\w-]+\.md)", (ROOT / "docs/README.md").read_text()))
    assert {page.name for page in PAGES} - listed == {"README.md"}


def test_the_glossary_has_every_block_and_abbreviation():
    glossary = set(re.findall(r"\w+", (ROOT / "docs/glossary.md").read_text()))
    listings = program("params").stdout + program("metrics").stdout
    blocks = set(re.findall(r"^(?:gpu\.)?(\w+)\.\w", listings, re.MULTILINE)) - {"gpu"}
    abbreviations = set(re.findall(r"\b([A-Z][A-Z0-9]+)s?\b", listings))
    units_and_words = {"KB", "MB", "GB", "TB", "AGENT", "METRIC", "NAME", "DEFAULT"}
    assert {"tcc", "MCD"} <= blocks | abbreviations
    assert (blocks | abbreviations) - units_and_words - glossary == set()
