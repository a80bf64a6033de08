"""Makes an OpenGL sampler from the keys of a sampler argument."""
from typing import Any

from OpenGL import GL
from OpenGL.GL.ARB.texture_filter_anisotropic import GL_TEXTURE_MAX_ANISOTROPY

from .keys import Keys, as_list
from .raster_state import COMPARISONS

_FILTERS = {"point": (GL.GL_NEAREST, GL.GL_NEAREST_MIPMAP_NEAREST),
            "bilinear": (GL.GL_LINEAR, GL.GL_LINEAR_MIPMAP_NEAREST),
            **dict.fromkeys(["linear", "trilinear", "anisotropic"],
                            (GL.GL_LINEAR, GL.GL_LINEAR_MIPMAP_LINEAR))}
ADDRESS_MODES = {"wrap": GL.GL_REPEAT, "clamp": GL.GL_CLAMP_TO_EDGE, "mirror": GL.GL_MIRRORED_REPEAT,
                 "mirror_once": GL.GL_MIRROR_CLAMP_TO_EDGE, "border": GL.GL_CLAMP_TO_BORDER}
BORDERS = {"transparent": [0, 0, 0, 0], "black": [0, 0, 0, 1], "white": [1, 1, 1, 1]}


def take_anisotropy(given: dict[str, Any]) -> int:
    return int(given.pop("anisotropy", 16 if given.get("filter") == "anisotropic" else 1))


def make_sampler(given: dict[str, Any], anisotropy: int) -> int:
    """`given` no longer has its anisotropy."""
    sampler = int(GL.glGenSamplers(1))
    with Keys("a sampler", given) as keys:
        magnify, minify = keys.choose("filter", _FILTERS, "point")
        settings = {GL.GL_TEXTURE_MAG_FILTER: magnify, GL.GL_TEXTURE_MIN_FILTER: minify,
                    GL_TEXTURE_MAX_ANISOTROPY: anisotropy, GL.GL_TEXTURE_LOD_BIAS: keys.take("bias", 0),
                    GL.GL_TEXTURE_MIN_LOD: keys.take("min_lod", -1000),
                    GL.GL_TEXTURE_MAX_LOD: keys.take("max_lod", 1000)}
        axes = [GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T, GL.GL_TEXTURE_WRAP_R]
        for axis, mode in zip(axes, 3 * as_list(keys.take("address", "wrap"))):
            settings[axis] = ADDRESS_MODES[mode]
        if "compare" in keys:
            settings |= {GL.GL_TEXTURE_COMPARE_MODE: GL.GL_COMPARE_REF_TO_TEXTURE,
                         GL.GL_TEXTURE_COMPARE_FUNC: keys.choose("compare", COMPARISONS)}
        border = keys.choose("border", BORDERS, "transparent")
    GL.glSamplerParameterfv(sampler, GL.GL_TEXTURE_BORDER_COLOR, border)
    for name, value in settings.items():
        GL.glSamplerParameterf(sampler, name, value)
    return sampler
