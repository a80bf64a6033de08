"""Binds a step's `args` to what an OpenGL program declares."""
import functools
import re
from typing import Any

import numpy as np
from OpenGL import GL
from OpenGL.GL.ARB.texture_filter_anisotropic import GL_TEXTURE_MAX_ANISOTROPY

from .keys import Keys, Unsupported
from .program import Member, Program
from .raster_state import COMPARISONS
from .resources import Buffer, Resources, Surface, flatten

FILTERS = {"point": (GL.GL_NEAREST, GL.GL_NEAREST_MIPMAP_NEAREST),
           "bilinear": (GL.GL_LINEAR, GL.GL_LINEAR_MIPMAP_NEAREST),
           **dict.fromkeys(["linear", "trilinear", "anisotropic"],
                           (GL.GL_LINEAR, GL.GL_LINEAR_MIPMAP_LINEAR))}
ADDRESS_MODES = {"wrap": GL.GL_REPEAT, "clamp": GL.GL_CLAMP_TO_EDGE, "mirror": GL.GL_MIRRORED_REPEAT,
                 "mirror_once": GL.GL_MIRROR_CLAMP_TO_EDGE, "border": GL.GL_CLAMP_TO_BORDER}
_TEXTURE_KINDS = {"2D": GL.GL_TEXTURE_2D, "2DArray": GL.GL_TEXTURE_2D_ARRAY, "3D": GL.GL_TEXTURE_3D,
                  "Cube": GL.GL_TEXTURE_CUBE_MAP, "CubeArray": GL.GL_TEXTURE_CUBE_MAP_ARRAY,
                  "2DMS": GL.GL_TEXTURE_2D_MULTISAMPLE}
# SPIRV-Cross joins HLSL's textures and samplers, under both of their names.
_COMBINED, _NO_SAMPLER = "SPIRV_Cross_Combined", "SPIRV_Cross_DummySampler"


@functools.cache
def _sampler(**given: Any) -> int:
    sampler = int(GL.glGenSamplers(1))
    with Keys("a sampler", given) as keys:
        magnify, minify = keys.choose("filter", FILTERS, "point")
        settings = {GL.GL_TEXTURE_MAG_FILTER: magnify, GL.GL_TEXTURE_MIN_FILTER: minify,
                    GL_TEXTURE_MAX_ANISOTROPY: keys.take("anisotropy", 1)}
        settings |= dict.fromkeys([GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T, GL.GL_TEXTURE_WRAP_R],
                                  keys.choose("address", ADDRESS_MODES, "wrap"))
        if "compare" in keys:
            settings |= {GL.GL_TEXTURE_COMPARE_MODE: GL.GL_COMPARE_REF_TO_TEXTURE,
                         GL.GL_TEXTURE_COMPARE_FUNC: keys.choose("compare", COMPARISONS)}
    for name, value in settings.items():
        GL.glSamplerParameteri(sampler, name, value)
    return sampler


def _pack(member: Member, value: Any, is_hlsl: bool, block: bytearray) -> None:
    numbers = flatten(value, member.dtype).reshape(member.count, -1)
    for index, element in enumerate(numbers):
        # glslang transposes HLSL's matrices, and swaps the operands of their products. A matrix of
        # floats is 4x4 and has no gaps.
        if member.matrix_stride and member.is_row_major == is_hlsl:
            element = np.transpose(element.reshape(4, 4))
        at = member.offset + index * member.array_stride
        block[at:at + element.nbytes] = element.tobytes()


class Binding:
    """A context manager, within which the program and its arguments are bound."""

    def __init__(self, program: Program, args: dict[str, Any], resources: Resources):
        self._program, self._args, self._resources = program, args, resources
        self._constants: list[Buffer] = []

    def __enter__(self) -> None:
        GL.glUseProgram(self._program.handle)
        self._bind_constants()
        self._bind_buffers()
        self._bind_textures()
        self._bind_images()

    def __exit__(self, *_: Any) -> None:
        self._constants.clear()

    def _bind_constants(self) -> None:
        for index, (size, members) in enumerate(self._program.constant_buffers):
            block = bytearray(size)
            for member in members:
                if member.name in self._args:
                    _pack(member, self._args[member.name], self._program.is_hlsl, block)
                elif any(re.search(rf"\.{member.name}\b", text) for text in self._program.texts.values()):
                    raise Unsupported(f"the argument {member.name} is missing")
            self._constants.append(Buffer(bytes(block)))
            GL.glUniformBlockBinding(self._program.handle, index, index)
            GL.glBindBufferBase(GL.GL_UNIFORM_BUFFER, index, self._constants[-1].handle)

    def _bind_buffers(self) -> None:
        for unit, (block, instance) in enumerate(self._program.buffers):
            index = GL.glGetProgramResourceIndex(self._program.handle, GL.GL_SHADER_STORAGE_BLOCK,
                                                 block.encode())
            GL.glShaderStorageBlockBinding(self._program.handle, index, unit)
            name = self._args[instance if instance in self._args else block]
            GL.glBindBufferBase(GL.GL_SHADER_STORAGE_BUFFER, unit, self._resources.buffers[name].handle)

    def _surface(self, name: str) -> tuple[Surface, int, int]:
        """With the first mip that the argument chooses, and the count."""
        given = self._args[name]
        with Keys(f"the argument {name}", given if isinstance(given, dict) else {"resource": given}) as keys:
            resource = keys.take("resource")
            surface = resource if isinstance(resource, Surface) else self._resources.surfaces[resource]
            return (surface, keys.take("mip"), 1) if "mip" in keys else (surface, 0, surface.mips)

    def _bind_textures(self) -> None:
        for unit, (kind, name) in enumerate(self._program.textures):
            texture, sampler = name, name + ".sampler"
            if name.startswith(_COMBINED):
                texture, sampler = next((first, second) for first in self._args
                                        for second in [*self._args, _NO_SAMPLER]
                                        if name == _COMBINED + first + second)
            surface, first_mip, mips = self._surface(texture)
            GL.glBindTextureUnit(unit, surface.view(_TEXTURE_KINDS[kind], first_mip, mips))
            settings = dict(self._args.get(sampler, {}))
            if (ratio := GL.glGetUniformLocation(self._program.handle, name + "_anisotropy")) >= 0:
                GL.glUniform1f(ratio, settings.pop("anisotropy", 1))  # a correction does the filtering
            GL.glBindSampler(unit, _sampler(**settings))
            GL.glUniform1i(GL.glGetUniformLocation(self._program.handle, name), unit)

    def _bind_images(self) -> None:
        for unit, name in enumerate(self._program.images):
            surface, mip, _ = self._surface(name)
            GL.glBindImageTexture(unit, surface.view(GL.GL_TEXTURE_2D, mip, 1), 0, False, 0, GL.GL_READ_WRITE,
                                  surface.format.internal)
            GL.glUniform1i(GL.glGetUniformLocation(self._program.handle, name), unit)
