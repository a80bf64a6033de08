"""Binds vertex attributes and indices, and issues OpenGL's draw call."""
import ctypes
from typing import Any, Optional

from OpenGL import GL

from .context import enable
from .formats import FORMATS
from .keys import Keys
from .program import Program
from .resources import Buffer
from .spirv import plain_semantic

TOPOLOGIES = {
    "point_list": GL.GL_POINTS, "line_list": GL.GL_LINES, "line_strip": GL.GL_LINE_STRIP,
    "triangle_list": GL.GL_TRIANGLES, "triangle_strip": GL.GL_TRIANGLE_STRIP,
    "triangle_fan": GL.GL_TRIANGLE_FAN, "line_list_adjacency": GL.GL_LINES_ADJACENCY,
    "line_strip_adjacency": GL.GL_LINE_STRIP_ADJACENCY, "triangle_list_adjacency": GL.GL_TRIANGLES_ADJACENCY,
    "triangle_strip_adjacency": GL.GL_TRIANGLE_STRIP_ADJACENCY, "patch_list": GL.GL_PATCHES}
_MOST_ATTRIBUTES = 16


def _declared_format(type: str) -> str:
    channels = "rgba"[:int(type[-1])] if type[-1].isdigit() else "r"
    return channels + {"u": "32ui", "i": "32i"}.get(type[0], "32f")


def bind_attributes(program: Program, attributes: dict[str, Any], buffers: dict[str, Buffer]) -> None:
    by_semantic = {plain_semantic(name): given for name, given in attributes.items()}
    for location in range(_MOST_ATTRIBUTES):
        GL.glDisableVertexAttribArray(location)
    for semantic, input in program.inputs.items():
        given = by_semantic[semantic]
        with Keys("an attribute", given if isinstance(given, dict) else {"from": given}) as keys:
            format = keys.choose("format", FORMATS, _declared_format(input.type))
            GL.glBindVertexBuffer(input.location, buffers[keys.take("from")].handle,
                                  keys.take("offset", 0), keys.take("stride", format.size))
            GL.glVertexBindingDivisor(input.location, keys.take("step_rate", 0))
        if format.is_integer:
            GL.glVertexAttribIFormat(input.location, format.channels, format.component, 0)
        else:
            GL.glVertexAttribFormat(input.location, GL.GL_BGRA if format.name == "bgra8" else format.channels,
                                    format.component, format.kind != "float", 0)
        GL.glEnableVertexAttribArray(input.location)


class DrawCall:
    """The keys of `geometry`, with the draw's indices."""

    def __init__(self, program: Program, given: dict[str, Any], indices: Optional[Buffer], index_size: int):
        self._program, self._indices, self._index_size = program, indices, index_size
        with Keys("geometry", given) as keys:
            self.topology = keys.choose("topology", TOPOLOGIES,
                                        "patch_list" if "tesc" in program.texts else "triangle_list")
            self._count, self._first = keys.take("count", 3), keys.take("first", 0)
            self._instances, self._first_instance = keys.take("instances", 1), keys.take("first_instance", 0)
            self._base_vertex = keys.take("base_vertex", 0)
            self._control_points, self._restarts = keys.take("control_points", 3), keys.take("restart", True)

    def issue(self) -> None:
        GL.glPatchParameteri(GL.GL_PATCH_VERTICES, self._control_points)
        enable(GL.GL_PRIMITIVE_RESTART_FIXED_INDEX, self._restarts)
        # Direct3D's vertex number leaves out the first vertex and the base vertex.
        GL.glUniform1i(GL.glGetUniformLocation(self._program.handle, "vertex_id_base"),
                       self._first if self._indices is None else self._base_vertex)
        if self._indices is None:
            GL.glDrawArraysInstancedBaseInstance(self.topology, self._first, self._count, self._instances,
                                                 self._first_instance)
            return
        GL.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, self._indices.handle)
        GL.glDrawElementsInstancedBaseVertexBaseInstance(
            self.topology, self._count, {2: GL.GL_UNSIGNED_SHORT, 4: GL.GL_UNSIGNED_INT}[self._index_size],
            ctypes.c_void_p(self._first * self._index_size), self._instances, self._base_vertex,
            self._first_instance)
