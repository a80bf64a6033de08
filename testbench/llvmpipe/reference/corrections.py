"""Shader code that removes known causes of differences from llvmpipe's side.

A comparison with and without a correction shows how many of the differing pixels its cause explains.
"""
import re
from pathlib import Path
from typing import Optional

from .formats import Format
from .glsl_text import at_each_vertex, at_end, declare, last_vertex_stage

CORRECTIONS = frozenset(["logarithm", "anisotropy", "cube_level", "coarse_derivatives", "off_centre",
                         "noperspective", "rounding"])
_FUNCTIONS = Path(__file__).with_name("corrections.glsl").read_text()


def _correct_calls(text: str, corrections: frozenset[str]) -> str:
    corrected = text
    if "anisotropy" in corrections:
        for name in re.findall(r"uniform sampler2D (\w+);", text):
            corrected = corrected.replace(f"texture({name}, ", f"probed_texture({name}_anisotropy, {name}, ")
            corrected = corrected.replace(f" {name};", f" {name};\nuniform float {name}_anisotropy;")
    if "cube_level" in corrections:
        for name in re.findall(r"uniform samplerCube\w* (\w+);", text):
            corrected = corrected.replace(f"texture({name}, ", f"cube_texture({name}, ")
    if "logarithm" in corrections:
        corrected = re.sub(r"\b(texture|textureGrad)\(", r"exact_\1(", corrected)
    if "coarse_derivatives" in corrections:
        corrected = re.sub(r"\bdFd([xy])Coarse\(", r"COARSE_\1(", corrected)
    isotropic = "exact_texture" if "logarithm" in corrections else "texture"
    return text if corrected == text else declare(corrected, f"#define ISOTROPIC {isotropic}\n{_FUNCTIONS}")


def _correct_inputs(texts: dict[str, str], corrections: frozenset[str], is_per_sample: bool) -> None:
    """Divides an input by a second one that is interpolated in the same way.

    off_centre: at a centroid or a sample, llvmpipe takes w from the pixel's centre. The divisor is 1.
    noperspective: its clipper divides 0 by 0 on an edge along a clipping plane. The divisor is w, and the
    value is multiplied by w beforehand, which makes perspective interpolation linear on the screen.
    """
    stage = last_vertex_stage(texts)
    inputs = re.findall(r"(layout\(location = (\d+)\) (noperspective )?(centroid |sample |)in \w+ (\w+);)",
                        texts["frag"])
    for declaration, location, linear, place, name in inputs:
        if linear and "noperspective" in corrections:
            output = re.findall(rf"location = {location}\b.* out \w+ (\w+);", texts[stage])[0]
            statements = f"{output} *= gl_Position.w; divisor{location} = gl_Position.w;"
        elif not linear and (place or is_per_sample) and "off_centre" in corrections:
            statements = f"divisor{location} = 1.0 + 1e-30 * gl_Position.w;"  # Mesa would inline a constant
        else:
            continue
        divisor = f"layout(location = {16 + int(location)}) {place}{{}} float divisor{location};"
        texts[stage] = at_each_vertex(declare(texts[stage], divisor.format("out")), statements)
        texts["frag"] = texts["frag"].replace(declaration, "\n".join([
            declaration.replace("noperspective ", ""), divisor.format("in"),
            f"#define {name} ({name} / divisor{location})"]))


def _round_output(text: str, format: Format) -> str:
    """llvmpipe rounds a colour to 8 bits, and then drops the lowest bits. So this rounds it first."""
    output = re.findall(r"location = 0\) out \w+ (\w+);", text)[0]
    steps = f"vec3({', '.join(str(2**bits - 1) for _, bits in format.fields[:3])})"
    return at_end(text, f"{output}.rgb = round({output}.rgb * {steps}) / {steps};")


def correct(texts: dict[str, str], corrections: frozenset[str], is_per_sample: bool,
            narrow_format: Optional[Format]) -> None:
    if "frag" not in texts:
        return
    _correct_inputs(texts, corrections, is_per_sample)
    texts["frag"] = _correct_calls(texts["frag"], corrections)
    if narrow_format and "rounding" in corrections:
        texts["frag"] = _round_output(texts["frag"], narrow_format)
