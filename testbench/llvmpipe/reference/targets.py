"""Attaches render targets to OpenGL's framebuffer, and clears and resolves them."""
from typing import Optional

import numpy as np
from OpenGL import GL

from .keys import Keys
from .resources import Resources, Surface

_MOST_TARGETS = 8


def attach(colors: list[Surface], depth: Optional[Surface]) -> None:
    points: dict[int, Optional[Surface]] = {
        GL.GL_COLOR_ATTACHMENT0 + index: colors[index] if index < len(colors) else None
        for index in range(_MOST_TARGETS)}
    GL.glDrawBuffers(len(colors), list(points)[:len(colors)])
    points[GL.GL_DEPTH_ATTACHMENT] = depth
    points[GL.GL_STENCIL_ATTACHMENT] = depth if depth and depth.format.has_stencil else None
    for point, surface in points.items():
        GL.glFramebufferTextureLayer(GL.GL_FRAMEBUFFER, point, surface.handle if surface else 0, 0, 0)
    # Without a size, a framebuffer that has no attachment refuses stream-out too.
    for edge in (GL.GL_FRAMEBUFFER_DEFAULT_WIDTH, GL.GL_FRAMEBUFFER_DEFAULT_HEIGHT):
        GL.glFramebufferParameteri(GL.GL_FRAMEBUFFER, edge, 1)


def _allow_all_writes() -> None:
    for capability in (GL.GL_SCISSOR_TEST, GL.GL_RASTERIZER_DISCARD, GL.GL_SAMPLE_MASK):
        GL.glDisable(capability)
    GL.glColorMask(True, True, True, True)
    GL.glDepthMask(True)
    GL.glStencilMask(0xFF)


def clear(keys: Keys, resources: Resources) -> None:
    target = resources.surfaces[keys.take("target")]
    _allow_all_writes()
    if target.format.kind == "depth":
        attach([], target)
        GL.glClearBufferfv(GL.GL_DEPTH, 0, np.array([keys.take("depth", 1)], "f4"))
        if "stencil" in keys:
            GL.glClearBufferiv(GL.GL_STENCIL, 0, np.array([keys.take("stencil")], "i4"))
        return
    attach([target], None)
    color = keys.take("color", [0, 0, 0, 0])
    function, dtype = {"uint": (GL.glClearBufferuiv, "u4"), "sint": (GL.glClearBufferiv, "i4")}.get(
        target.format.kind, (GL.glClearBufferfv, "f4"))
    function(GL.GL_COLOR, 0, np.array(color + [0, 0, 0, 1][len(color):], dtype))


def resolve(keys: Keys, resources: Resources) -> None:
    source, destination = resources.surfaces[keys.take("from")], resources.surfaces[keys.take("to")]
    _allow_all_writes()
    attach([destination], None)
    reader = GL.glGenFramebuffers(1)
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, reader)
    GL.glFramebufferTextureLayer(GL.GL_READ_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, source.handle, 0, 0)
    area = (0, 0, source.picture.width, source.picture.height)
    GL.glBlitFramebuffer(*area, *area, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
    GL.glDeleteFramebuffers(1, [reader])
