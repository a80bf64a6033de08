"""The runs that several tests look at. Each writes NAME.html and NAME.json, and returns the JSON."""

import json
from typing import Any

from browser import FOLDER, run

HOSTILE_TITLE = "</script><img src=x onerror=alert(1)>"
HOSTILE_STEPS = ["<i>first</i>", "=1+1", 'a, "b" & #c=d%', "constructor", "7", "très_" + "long" * 30]


def write_scenario(file: str, **scenario: Any) -> str:
    (FOLDER / f"{file}.yaml").write_text(json.dumps({"version": 1, **scenario}, ensure_ascii=False))
    return f"{file}.yaml"


def frame() -> Any:
    """Its goal is the step `frame`, after which the display scans out for far longer."""
    return run("frame", "frame/deferred_1080p --set vars.width=320 --set vars.height=184")


def hostile() -> Any:
    resources = {"<b>fast</b>": {"size": "64 KiB", "memory": "esram"}, "=slow": {"size": "64 KiB"}}
    steps = [{"traffic": {"name": name, "resource": list(resources)[index % 2]}}
             for index, name in enumerate(HOSTILE_STEPS)]
    file = write_scenario("hostile", name=HOSTILE_TITLE, resources=resources, streams={"gen0": steps})
    return run("hostile", file)


def sampled() -> Any:
    code = [{"load": {"from": "data", "offset": "thread * 4", "size": 4}}, {"alu": 40}]
    step = {"dispatch": {"kernel": "work", "groups": 32768, "threads": 64}}
    file = write_scenario("long", resources={"data": {"size": "8 MiB"}}, kernels={"work": {"code": code}},
                          streams={"graphics": [step]})
    return run("sampled", f"{file} --timing sampled")


def many_steps(count: int) -> str:
    steps = [{"traffic": {"name": f"step{index}", "resource": "data", "bytes": 64 * (index + 1)}}
             for index in range(count)]
    return write_scenario("many", resources={"data": {"size": "64 KiB"}}, streams={"gen0": steps})
