"""Shell completion: what the program offers, and what Tab then does in bash, zsh and fish."""

import json
import os
import pty
import re
import select
import shlex
import subprocess
from pathlib import Path

import pytest

from conftest import PROGRAM, READ, ROOT, program, write

SCRIPTS = ROOT / "platform/completion"


def offered(line):
    """For a line whose last word is being typed."""
    return [row.split("\t")[0] for row in program("complete", *line.split(" ")).stdout.splitlines()[1:]]


def listed(command):
    return [item["name"] for item in json.loads(program(command, "--json", "-").stdout)]


def test_every_command_and_option_of_the_help_is_offered():
    commands = re.findall(r"^  durango (\w+)", program("--help").stdout, re.MULTILINE)
    assert "sweep" in commands and offered("") == commands
    for command in commands:
        options = re.findall(r"^  (?:-\w \[ )?(--[\w-]+)", program(command, "--help").stdout, re.MULTILINE)
        assert sorted(offered(f"{command} -")) == sorted(options)


def test_names_are_those_that_the_program_lists():
    assert offered("run --preset ") == listed("presets")
    parameters = [name.replace("AGENT", "gen0") for name in listed("params")]
    assert sorted(offered("run read.yaml --set ")) == sorted(
        f"{name}=" for name in [*parameters, "vars.size", "vars.text", "vars.check"])
    assert offered("run --goal dram.") == [name for name in listed("metrics") if name.startswith("dram.")]
    assert sorted(offered("run memory/")) == sorted(f"memory/{file.stem}"
                                                    for file in ROOT.glob("scenarios/memory/*.yaml"))


@pytest.mark.parametrize(
    "line, expected", [("run --timing o", ["off"]), ("run --timing=f", ["--timing=full"]),
                       ("replay --into g", ["garlic", "gpu"]), ("compile --stage h", ["hull"]),
                       ("exec --memory all=es", ["all=esram"]), ("schema m", ["machine"]),
                       ("run --set dram.page_policy=", ["dram.page_policy=open", "dram.page_policy=closed"]),
                       ("sweep --vary preset=ps4,xbox-one-x", ["preset=ps4,xbox-one-x"]),
                       ("sweep --vary gpu.clock:se", ["gpu.clock:seed="]),
                       ("run --seed 1 python/gather --dump f", ["found="]), ("run none.yaml --set vars.", []),
                       ("exec -- ./program --t", []), ("exec --load", []), ("nonsense ", [])])
def test_values(line, expected):
    assert offered(line) == expected


def test_a_broken_scenario_still_has_parameters():
    write("broken.yaml", "vars: [")
    assert offered("run broken.yaml --set gpu.compute_u") == ["gpu.compute_units="]


# What is typed before Tab, and what the line's words are after a further X.
TYPED = [("swe", "sweep X"), ("run --pres", "run --preset X"), ("run --preset ps", "run --preset ps4 X"),
         ("run --preset=ps", "run --preset=ps4 X"), ("run memo", "run memory/X"),
         ("run memory/bu", "run memory/buses X"),
         ("run --set gpu.compute_u", "run --set gpu.compute_units=X"),
         ("run --set dram.page_policy=c", "run --set dram.page_policy=closed X"),
         ("sweep --vary preset=xbox-one,p", "sweep --vary preset=xbox-one,ps4 X"),
         ("sweep --vary seed:gpu.compute_u", "sweep --vary seed:gpu.compute_units=X"),
         ("run my", "run 'my run.yaml' X"),
         ("run 'my run.yaml' --set vars.si", "run 'my run.yaml' --set vars.size=X"),
         ("run --json rea", "run --json read.yaml X"), ("run --dump data=rea", "run --dump data=read.yaml X"),
         ("sweep --out re", "sweep --out results/X")]

# Each binds Ctrl-T to add the line to a file, and to clear it.
SHELLS = {
    "bash": ("bash --norc --noprofile -i", f"""source /usr/share/bash-completion/bash_completion
source '{SCRIPTS}/durango.bash'
bind -x '"\\C-t": echo "$READLINE_LINE" >>lines; READLINE_LINE='"""),
    "zsh": ("zsh -f -i", f"""fpath=('{SCRIPTS}' $fpath); autoload -U compinit; compinit -u -D
note() {{ print -r -- $BUFFER >>lines; BUFFER= }}; zle -N note; bindkey -e; bindkey '^T' note"""),
    "fish": ("fish --no-config -i", f"""source '{SCRIPTS}/durango.fish'; set fish_autosuggestion_enabled 0
bind \\t complete; bind \\ct 'commandline >>lines; commandline ""'""")}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_a_terminal(shell, folder):
    write("my run.yaml", READ)
    Path("results").mkdir()
    command, setup = SHELLS[shell]
    lines = write("lines", "")
    write("setup", setup + "\necho >>lines\n")
    terminal, other_end = pty.openpty()
    environment = {"PATH": f"{Path(PROGRAM).parent}:/usr/bin:/bin", "TERM": "xterm", "HOME": str(folder)}
    child = subprocess.Popen(["setsid", "--ctty", *command.split()], stdin=other_end, stdout=other_end,
                             stderr=other_end, env=environment)

    def press(keys):
        """Returns the line that the shell then notes."""
        count = lines.read_text().count("\n")
        os.write(terminal, keys.encode())
        screen = b""
        for _ in range(3000):
            if lines.read_text().count("\n") > count:
                return lines.read_text().splitlines()[-1]
            screen += os.read(terminal, 65536) if select.select([terminal], [], [], 0.02)[0] else b""
        pytest.fail(f"no answer to {keys!r}: {screen!r}")

    try:
        press("source ./setup\n")
        for typed, completed in TYPED:
            assert shlex.split(press(f"durango {typed}\tX\x14"))[1:] == shlex.split(completed)
    finally:
        child.kill()
        child.wait()
        os.close(terminal)
        os.close(other_end)
