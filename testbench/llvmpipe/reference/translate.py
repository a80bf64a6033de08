"""Turns the HLSL or Vulkan GLSL of a pipeline's stages into OpenGL's GLSL, with glslang and SPIRV-Cross."""
import dataclasses
import functools
import re
import subprocess
import tempfile
from pathlib import Path

from . import spirv
from .glsl_text import at_each_vertex, declare, last_vertex_stage

# Direct3D and Vulkan have the domain's origin at the upper left, and OpenGL at the lower left, which
# reverses the winding. HLSL states these modes in the hull shader, and OpenGL in the domain shader.
_TESSELLATION_MODES = {1: "equal_spacing", 2: "fractional_even_spacing", 3: "fractional_odd_spacing",
                       4: "ccw", 5: "cw", 10: "point_mode", 22: "triangles", 24: "quads", 25: "isolines"}
_LAST_LOCATION = 15


@dataclasses.dataclass(frozen=True)
class Source:
    file: Path
    entry: str
    defines: tuple[str, ...]
    stage: str  # as glslang names it

    @property
    def is_hlsl(self) -> bool:
        return self.file.suffix == ".hlsl"


@dataclasses.dataclass
class Translation:
    texts: dict[str, str]  # by stage, in the pipeline's order
    attributes: dict[str, int]  # the location of each semantic of the vertex shader's inputs
    varyings: dict[str, int]  # likewise between the stages


def _output_of(command: list[str], given: bytes = b"") -> bytes:
    run = subprocess.run(command, input=given, capture_output=True, check=False)
    if run.returncode != 0:
        raise RuntimeError(f"{' '.join(command)}:\n{(run.stdout + run.stderr).decode()}")
    return run.stdout


@functools.cache
def _compile(source: Source) -> bytes:
    language = ["-D", "-e", source.entry, "-fhlsl_functionality1"] if source.is_hlsl else []
    with tempfile.NamedTemporaryFile() as module:
        _output_of(["glslangValidator", "-V", "-S", source.stage, *language, "--auto-map-bindings",
                    "--auto-map-locations", *("-D" + define for define in source.defines),
                    "-o", module.name, str(source.file)])
        return module.read()


def _cross_compile(source: Source, module: spirv.Module) -> str:
    options = ["--no-support-nonzero-baseinstance"] if source.is_hlsl else []
    text = _output_of(["spirv-cross", "-", "--version", "450", "--remove-unused-variables", *options],
                      module.words.tobytes()).decode()
    text = re.sub(r"layout\(binding = \d+\) |binding = \d+, ", "", text)
    # Stages from different files may give one name to different constant buffers.
    text = re.sub(r"(uniform \w+)\n{", rf"\1_{source.stage}\n{{", text)
    if source.is_hlsl:
        text = text.replace("gl_FragCoord", "vec4(gl_FragCoord.xyz, 1.0 / gl_FragCoord.w)")
        text = text.replace("gl_VertexID", "(gl_VertexID - vertex_id_base)")
        # glslang gives GatherCmp its reference value a second time, as a bias.
        text = re.sub(r"(textureGather\(.*)(, [\w.]+)\2\)", r"\1\2)", text)
        text = declare(text, "uniform int vertex_id_base;")
    return text


def _finish_vertices(texts: dict[str, str]) -> None:
    """Negates y in the last stage before the rasteriser. Stream-out takes the original, `clip_position`."""
    stage = last_vertex_stage(texts)
    text = declare(texts[stage], f"layout(location = {_LAST_LOCATION}) out vec4 clip_position;")
    # Mesa wants this qualifier on both sides.
    for layout in re.findall(r"(layout\(location = \d+\)) sample in", texts.get("frag", "")):
        text = text.replace(f"{layout} out", f"{layout} sample out")
    texts[stage] = at_each_vertex(text, "clip_position = gl_Position; gl_Position.y = -gl_Position.y;")


@functools.cache
def translate(sources: tuple[Source, ...]) -> Translation:
    result = Translation({}, {}, {})
    modes: set[int] = set()
    for source in sources:
        module = spirv.Module(_compile(source))
        module.link(spirv.INPUT, result.attributes if source.stage == "vert" else result.varyings)
        if source.stage != "frag":
            module.link(spirv.OUTPUT, result.varyings)
        text = _cross_compile(source, module)
        if source.stage in ("tesc", "tese"):
            modes.update(module.modes)
        if source.stage == "tese":
            layout = ", ".join(name for mode, name in _TESSELLATION_MODES.items() if mode in modes)
            text = re.sub(r"layout\(.*\) in;", f"layout({layout}) in;", text)
        result.texts[source.stage] = text
    if "vert" in result.texts:
        _finish_vertices(result.texts)
    return result
