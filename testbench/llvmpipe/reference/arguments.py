"""Binds a step's `args` to what an OpenGL program declares."""
import re
from typing import Any

import numpy as np
from OpenGL import GL

from .keys import Keys, Unsupported
from .program import Member, Program
from .resources import Buffer, Resources, Surface, flatten
from .samplers import make_sampler, take_anisotropy

_TEXTURE_KINDS = {"2D": GL.GL_TEXTURE_2D, "2DArray": GL.GL_TEXTURE_2D_ARRAY, "3D": GL.GL_TEXTURE_3D,
                  "Cube": GL.GL_TEXTURE_CUBE_MAP, "CubeArray": GL.GL_TEXTURE_CUBE_MAP_ARRAY,
                  "2DMS": GL.GL_TEXTURE_2D_MULTISAMPLE}
# SPIRV-Cross joins HLSL's textures and samplers, under both of their names.
_COMBINED, _NO_SAMPLER = "SPIRV_Cross_Combined", "SPIRV_Cross_DummySampler"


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
        self._samplers: list[int] = []

    def __enter__(self) -> None:
        GL.glUseProgram(self._program.handle)
        self._bind_constants()
        self._bind_buffers()
        self._bind_textures()
        self._bind_images()

    def __exit__(self, *_: Any) -> None:
        self._constants.clear()
        GL.glDeleteSamplers(len(self._samplers), self._samplers)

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

    def _view(self, name: str, kind: int) -> tuple[int, int]:
        """The texture that an argument chooses, and its format."""
        given = self._args[name]
        with Keys(f"the argument {name}", given if isinstance(given, dict) else {"resource": given}) as keys:
            resource = keys.take("resource")
            surface = resource if isinstance(resource, Surface) else self._resources.surfaces[resource]
            first_mip, mips = (keys.take("mip"), 1) if "mip" in keys else (0, surface.mips)
            view = surface.view(kind, first_mip, mips, keys.take("layer", 0))
            part = GL.GL_STENCIL_INDEX if keys.take("stencil", False) else GL.GL_DEPTH_COMPONENT
        GL.glTextureParameteri(view, GL.GL_DEPTH_STENCIL_TEXTURE_MODE, part)
        return view, surface.format.internal

    def _bind_textures(self) -> None:
        for unit, (kind, name) in enumerate(self._program.textures):
            texture, sampler = name, name + ".sampler"
            if name.startswith(_COMBINED):
                texture, sampler = next((first, second) for first in self._args
                                        for second in [*self._args, _NO_SAMPLER]
                                        if name == _COMBINED + first + second)
            GL.glBindTextureUnit(unit, self._view(texture, _TEXTURE_KINDS[kind])[0])
            settings = dict(self._args.get(sampler, {}))
            anisotropy = take_anisotropy(settings)
            # With this uniform, a correction does the anisotropic filtering.
            corrected = GL.glGetUniformLocation(self._program.handle, name + "_anisotropy")
            GL.glUniform1f(corrected, anisotropy)
            self._samplers.append(make_sampler(settings, anisotropy if corrected < 0 else 1))
            GL.glBindSampler(unit, self._samplers[-1])
            GL.glUniform1i(GL.glGetUniformLocation(self._program.handle, name), unit)

    def _bind_images(self) -> None:
        for unit, name in enumerate(self._program.images):
            view, format = self._view(name, GL.GL_TEXTURE_2D)
            GL.glBindImageTexture(unit, view, 0, False, 0, GL.GL_READ_WRITE, format)
            GL.glUniform1i(GL.glGetUniformLocation(self._program.handle, name), unit)
