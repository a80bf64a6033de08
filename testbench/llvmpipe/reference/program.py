"""Links a pipeline's shaders in OpenGL, and lists what they declare."""
import ctypes
import dataclasses
import functools
import re
from typing import Optional

import numpy as np
from OpenGL import GL

from .corrections import correct
from .formats import Format
from .glsl_text import last_vertex_stage
from .keys import Unsupported
from .spirv import plain_semantic
from .translate import Source, translate

_STAGES = {"vert": GL.GL_VERTEX_SHADER, "tesc": GL.GL_TESS_CONTROL_SHADER,
           "tese": GL.GL_TESS_EVALUATION_SHADER, "geom": GL.GL_GEOMETRY_SHADER,
           "frag": GL.GL_FRAGMENT_SHADER, "comp": GL.GL_COMPUTE_SHADER}


@dataclasses.dataclass
class Member:
    """Of a constant buffer."""
    name: str
    offset: int
    array_stride: int
    count: int
    matrix_stride: int
    is_row_major: bool
    dtype: str


@dataclasses.dataclass
class Input:
    location: int
    type: str  # as GLSL names it


@dataclasses.dataclass(frozen=True)
class Pipeline:
    sources: tuple[Source, ...]
    corrections: frozenset[str] = frozenset()
    streamed: tuple[tuple[str, ...], ...] = ()  # the outputs for each buffer of stream-out
    has_two_sources: bool = False
    is_per_sample: bool = False
    narrow_format: Optional[Format] = None  # the first target's, if it is narrow and not blended


class Program:
    def __init__(self, pipeline: Pipeline):
        self.is_hlsl = pipeline.sources[0].is_hlsl
        self._translation = translate(pipeline.sources)
        self.texts = dict(self._translation.texts)
        correct(self.texts, pipeline.corrections, pipeline.is_per_sample, pipeline.narrow_format)
        self.last_vertex_text = self.texts[last_vertex_stage(self.texts)]
        if pipeline.has_two_sources:
            self.texts["frag"] = self.texts["frag"].replace("layout(location = 1) out",
                                                            "layout(location = 0, index = 1) out")
        self.handle = GL.glCreateProgram()
        for stage, text in self.texts.items():
            shader = GL.glCreateShader(_STAGES[stage])
            GL.glShaderSource(shader, text)
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                raise RuntimeError(f"{GL.glGetShaderInfoLog(shader).decode()}\n{text}")
            GL.glAttachShader(self.handle, shader)
        self._capture(pipeline.streamed)
        GL.glLinkProgram(self.handle)
        if not GL.glGetProgramiv(self.handle, GL.GL_LINK_STATUS):
            raise RuntimeError(GL.glGetProgramInfoLog(self.handle).decode())

        semantics = {location: semantic for semantic, location in self._translation.attributes.items()}
        self.inputs = {
            semantics.get(int(location)) or plain_semantic(name): Input(int(location), type)
            for location, type, name in re.findall(r"= (\d+)\) in (\w+) (\w+);", self.texts.get("vert", ""))}
        whole = "".join(self.texts.values())
        # Each texture's kind and name.
        self.textures = sorted(set(re.findall(r"uniform [iu]?sampler(\w+?)(?:Shadow)? (\w+);", whole)))
        self.images = sorted(set(re.findall(r"uniform [a-z ]*image\w+ (\w+);", whole)))
        self.buffers = sorted(set(re.findall(r"buffer (\w+)\n{[^}]*} ?(\w*);", whole)))  # block, instance
        self.constant_buffers = [self._members(block) for block in
                                 range(GL.glGetProgramiv(self.handle, GL.GL_ACTIVE_UNIFORM_BLOCKS))]

    def _capture(self, streamed: tuple[tuple[str, ...], ...]) -> None:
        names = [name.encode() for outputs in streamed
                 for name in ["gl_NextBuffer", *map(self._output_name, outputs)]][1:]
        pointers = ctypes.cast((ctypes.c_char_p * len(names))(*names),
                               ctypes.POINTER(ctypes.POINTER(ctypes.c_char)))
        GL.glTransformFeedbackVaryings(self.handle, len(names), pointers, GL.GL_INTERLEAVED_ATTRIBS)

    def _output_name(self, semantic: str) -> str:
        if plain_semantic(semantic) == "SV_POSITION0":
            return "clip_position"
        location = self._translation.varyings.get(plain_semantic(semantic))
        found = re.search(rf"location = {location}\b.* out \w+ (\w+);", self.last_vertex_text)
        return found[1] if found else semantic

    def _properties(self, interface: int, index: int, *names: int) -> list[int]:
        values = np.zeros(len(names), "i4")
        GL.glGetProgramResourceiv(self.handle, interface, index, len(names), names, len(names), None, values)
        return list(map(int, values))

    def _members(self, block: int) -> tuple[int, list[Member]]:
        """The size of a constant buffer, and its members."""
        members = []
        for index in range(GL.glGetProgramiv(self.handle, GL.GL_ACTIVE_UNIFORMS)):
            owner, offset, array_stride, matrix_stride, is_row_major = self._properties(
                GL.GL_UNIFORM, index, GL.GL_BLOCK_INDEX, GL.GL_OFFSET, GL.GL_ARRAY_STRIDE,
                GL.GL_MATRIX_STRIDE, GL.GL_IS_ROW_MAJOR)
            if owner == block:
                name, count, type = GL.glGetActiveUniform(self.handle, index)
                members.append(Member(name.decode().split(".", 1)[-1].removesuffix("[0]"), offset,
                                      array_stride, count, matrix_stride, bool(is_row_major), _dtype(type)))
        return self._properties(GL.GL_UNIFORM_BLOCK, block, GL.GL_BUFFER_DATA_SIZE)[0], members


def _dtype(type: int) -> str:
    if type in (GL.GL_FLOAT, GL.GL_FLOAT_VEC2, GL.GL_FLOAT_VEC3, GL.GL_FLOAT_VEC4, GL.GL_FLOAT_MAT4):
        return "f4"
    if type in (GL.GL_INT, GL.GL_INT_VEC2, GL.GL_INT_VEC3, GL.GL_INT_VEC4):
        return "i4"
    if type in (GL.GL_UNSIGNED_INT, GL.GL_UNSIGNED_INT_VEC2, GL.GL_UNSIGNED_INT_VEC3,
                GL.GL_UNSIGNED_INT_VEC4):
        return "u4"
    raise Unsupported(f"the reference has no constants of OpenGL's type {type:#x}")


link = functools.cache(Program)
