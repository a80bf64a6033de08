"""Stream-out, as OpenGL's transform feedback."""
import contextlib
import re
from typing import Any, Iterator

from OpenGL import GL

from .keys import Keys
from .program import Program
from .resources import Resources
from .vertex_input import TOPOLOGIES


def _primitive_kind(program: Program, topology: int) -> int:
    """Of the primitives that leave the last stage before the rasteriser."""
    if "geom" in program.texts or "tese" in program.texts:
        layout = re.findall(r"layout\((.*)\) " + ("out;" if "geom" in program.texts else "in;"),
                            program.last_vertex_text)[0]
        is_point, is_line = "point" in layout, "line" in layout
    else:
        is_point = topology == GL.GL_POINTS
        is_line = topology in [value for name, value in TOPOLOGIES.items() if name.startswith("line")]
    return int(GL.GL_POINTS if is_point else GL.GL_LINES if is_line else GL.GL_TRIANGLES)


@contextlib.contextmanager
def streaming(outputs: list[dict[str, Any]], program: Program, topology: int,
              resources: Resources) -> Iterator[None]:
    for index, output in enumerate(outputs):
        with Keys("stream_out", output) as keys:
            # The program has both: a variable of GLSL belongs to one stream.
            keys.take("outputs")
            keys.take("stream", 0)
            buffer, offset = resources.buffers[keys.take("to")], keys.take("offset", 0)
            GL.glBindBufferRange(GL.GL_TRANSFORM_FEEDBACK_BUFFER, index, buffer.handle, offset,
                                 keys.take("bytes", buffer.size - offset))
    if outputs:
        GL.glBeginTransformFeedback(_primitive_kind(program, topology))
    try:
        yield
    finally:
        if outputs:
            GL.glEndTransformFeedback()
