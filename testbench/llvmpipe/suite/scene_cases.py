"""Cases that draw a glTF file of the user's."""
from pathlib import Path
from typing import Any

from .case import Case

SAMPLERS: dict[str, dict[str, Any]] = {"trilinear": {"filter": "trilinear"},
                                       "anisotropic": {"filter": "anisotropic", "anisotropy": 8}}


def scene_case(file: Path, sampler: str, camera: dict[str, Any]) -> Case:
    case = Case(f"{file.stem.replace('.', '_')}/{sampler}")
    case.size = (640, 360)
    case.steps.append({"draw": {
        "target": case.target("rgba8_srgb"), "depth": case.depth(), "geometry": {"file": str(file.resolve())},
        "camera": camera, "cull": "back", "args": {"filtering": SAMPLERS[sampler]},
        "vertex_kernel": case.kernel("scene.hlsl", "vertex_main"),
        "pixel_kernel": case.kernel("scene.hlsl", "pixel_main")}})
    return case
