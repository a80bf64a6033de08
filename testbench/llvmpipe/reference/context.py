"""Creates an OpenGL 4.5 context on llvmpipe, without a window, and gives it Direct3D's conventions.

Row 0 of a target is the top of the picture. llvmpipe applies the top-left rule and the standard sample
positions in that order of rows only with the origin at the lower left, so `translate.py` flips y instead.
"""
import functools

from OpenGL import EGL, GL


@functools.cache
def open_context() -> None:
    display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
    EGL.eglInitialize(display, None, None)
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    version = [EGL.EGL_CONTEXT_MAJOR_VERSION, 4, EGL.EGL_CONTEXT_MINOR_VERSION, 5, EGL.EGL_NONE]
    EGL.eglMakeCurrent(display, None, None, EGL.eglCreateContext(display, None, None, version))
    if b"llvmpipe" not in GL.glGetString(GL.GL_RENDERER):
        raise RuntimeError(f"the renderer is not llvmpipe, but {GL.glGetString(GL.GL_RENDERER)}")

    GL.glClipControl(GL.GL_LOWER_LEFT, GL.GL_ZERO_TO_ONE)
    GL.glProvokingVertex(GL.GL_FIRST_VERTEX_CONVENTION)
    GL.glEnable(GL.GL_FRAMEBUFFER_SRGB)
    GL.glEnable(GL.GL_TEXTURE_CUBE_MAP_SEAMLESS)
    GL.glDisable(GL.GL_DITHER)
    GL.glPixelStorei(GL.GL_PACK_ALIGNMENT, 1)
    GL.glPixelStorei(GL.GL_UNPACK_ALIGNMENT, 1)
    GL.glBindVertexArray(GL.glGenVertexArrays(1))
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, GL.glGenFramebuffers(1))


def enable(capability: int, is_on: bool) -> None:
    (GL.glEnable if is_on else GL.glDisable)(capability)


def constant(name: str) -> int:
    """OpenGL's constant of this name, in any letter case and without its prefix."""
    return int(getattr(GL, "GL_" + name.upper()))
