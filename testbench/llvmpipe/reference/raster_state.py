"""Sets OpenGL's rasteriser, depth and stencil state from the keys of a draw."""
import math
import re
from typing import Any, Optional

from OpenGL import GL
from OpenGL.GL.ARB.polygon_offset_clamp import glPolygonOffsetClamp

from .context import enable
from .formats import Format
from .keys import Keys

COMPARISONS = {"never": GL.GL_NEVER, "less": GL.GL_LESS, "equal": GL.GL_EQUAL, "less_equal": GL.GL_LEQUAL,
               "greater": GL.GL_GREATER, "not_equal": GL.GL_NOTEQUAL, "greater_equal": GL.GL_GEQUAL,
               "always": GL.GL_ALWAYS}
STENCIL_UPDATES = {"keep": GL.GL_KEEP, "replace": GL.GL_REPLACE, "zero": GL.GL_ZERO, "invert": GL.GL_INVERT,
                   "increment": GL.GL_INCR, "decrement": GL.GL_DECR, "increment_wrap": GL.GL_INCR_WRAP,
                   "decrement_wrap": GL.GL_DECR_WRAP}


def set_viewport(draw: Keys, width: int, height: int) -> float:
    """Also sets the scissor. Returns the viewport's aspect."""
    def rectangle(keys: Keys) -> list[Any]:
        return [keys.take("x", 0), keys.take("y", 0), keys.take("width", width), keys.take("height", height)]

    with Keys("viewport", draw.take("viewport", {})) as viewport:
        area = rectangle(viewport)
        GL.glViewportIndexedf(0, *area)
        GL.glDepthRange(viewport.take("min_depth", 0), viewport.take("max_depth", 1))
    with Keys("scissor", draw.take("scissor", {})) as scissor:
        cut = rectangle(scissor)
    # Direct3D also cuts to the viewport, with its edges rounded down.
    start = [max(math.floor(area[axis]), cut[axis]) for axis in (0, 1)]
    end = [min(math.floor(area[axis] + area[axis + 2]), cut[axis] + cut[axis + 2]) for axis in (0, 1)]
    GL.glEnable(GL.GL_SCISSOR_TEST)
    GL.glScissor(*start, max(end[0] - start[0], 0), max(end[1] - start[1], 0))
    return float(area[2] / area[3])


def set_rasteriser(draw: Keys, samples: int) -> None:
    faces = draw.choose("cull", {"none": None, "back": GL.GL_BACK, "front": GL.GL_FRONT}, "none")
    enable(GL.GL_CULL_FACE, faces is not None)
    GL.glCullFace(faces or GL.GL_BACK)
    # OpenGL sees the picture upside down.
    GL.glFrontFace(draw.choose("front", {"counter_clockwise": GL.GL_CW, "clockwise": GL.GL_CCW},
                               "counter_clockwise"))
    GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_LINE if draw.take("wireframe", False) else GL.GL_FILL)
    enable(GL.GL_DEPTH_CLAMP, not draw.take("depth_clip", True))

    GL.glLineWidth(1.4 if samples > 1 else 1)
    enable(GL.GL_SAMPLE_SHADING, draw.take("per_sample", False))
    GL.glMinSampleShading(1)
    enable(GL.GL_SAMPLE_ALPHA_TO_COVERAGE, draw.take("alpha_to_mask", False))
    enable(GL.GL_SAMPLE_MASK, "sample_mask" in draw)
    GL.glSampleMaski(0, draw.take("sample_mask", 0))


def set_depth_bias(draw: Keys, format: Optional[Format]) -> None:
    enable(GL.GL_POLYGON_OFFSET_FILL, "depth_bias" in draw)
    enable(GL.GL_POLYGON_OFFSET_LINE, "depth_bias" in draw)
    # OpenGL leaves the unit open. For integer depths, llvmpipe's is twice Direct3D's.
    unit = 1 if format is None or format.dtype == "f4" else 2
    given = draw.take("depth_bias", 0)
    with Keys("depth_bias", given if isinstance(given, dict) else {"constant": given}) as bias:
        glPolygonOffsetClamp(bias.take("slope", 0), bias.take("constant", 0) / unit, bias.take("clamp", 0))


def enable_clip_distances(shader_text: str) -> None:
    declared = re.search(r"out float gl_ClipDistance\[(\d)\]", shader_text)
    for index in range(8):
        enable(GL.GL_CLIP_DISTANCE0 + index, declared is not None and index < int(declared[1]))


def set_depth_and_stencil(draw: Keys) -> None:
    GL.glEnable(GL.GL_DEPTH_TEST)
    GL.glDepthFunc(draw.choose("depth_test", COMPARISONS, "less"))
    GL.glDepthMask(draw.take("depth_write", True))

    enable(GL.GL_STENCIL_TEST, "stencil" in draw)
    front = dict(draw.take("stencil", {}))
    back = front.pop("back", {})
    for face, given in ((GL.GL_FRONT, front), (GL.GL_BACK, front | back)):
        with Keys("stencil", given) as stencil:
            GL.glStencilFuncSeparate(face, stencil.choose("test", COMPARISONS, "always"),
                                     stencil.take("reference", 0), stencil.take("read_mask", 0xFF))
            GL.glStencilMaskSeparate(face, stencil.take("write_mask", 0xFF))
            GL.glStencilOpSeparate(face, *(stencil.choose(key, STENCIL_UPDATES, "keep")
                                           for key in ("fail", "depth_fail", "pass")))
