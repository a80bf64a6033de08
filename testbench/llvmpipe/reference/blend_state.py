"""Sets OpenGL's blending and write masks from the keys of a draw."""
from typing import Any

from OpenGL import GL

from .context import constant
from .keys import Keys

_INVERTIBLE = {"source_color": "src_color", "source_alpha": "src_alpha", "destination_color": "dst_color",
               "destination_alpha": "dst_alpha", "constant": "constant_color",
               "second_source_color": "src1_color", "second_source_alpha": "src1_alpha"}
FACTORS = {"zero": GL.GL_ZERO, "one": GL.GL_ONE, "source_alpha_saturate": GL.GL_SRC_ALPHA_SATURATE,
           **{ours: constant(theirs) for ours, theirs in _INVERTIBLE.items()},
           **{"inverse_" + ours: constant("one_minus_" + theirs) for ours, theirs in _INVERTIBLE.items()}}
OPERATIONS = {"add": GL.GL_FUNC_ADD, "subtract": GL.GL_FUNC_SUBTRACT,
              "reverse_subtract": GL.GL_FUNC_REVERSE_SUBTRACT, "min": GL.GL_MIN, "max": GL.GL_MAX}
NAMED_BLENDS: dict[str, dict[str, Any]] = {
    "none": {},
    "alpha": {"source": "source_alpha", "destination": "inverse_source_alpha", "alpha": {"source": "one"}},
    "premultiplied": {"destination": "inverse_source_alpha"},
    "add": {"destination": "one"},
    "multiply": {"source": "destination_color"},
}


def _equation(given: dict[str, Any]) -> tuple[int, int, int]:
    with Keys("blend", given) as keys:
        return (keys.choose("source", FACTORS, "one"), keys.choose("destination", FACTORS, "zero"),
                keys.choose("operation", OPERATIONS, "add"))


def set_blending(draw: Keys, targets: int) -> bool:
    """Returns whether a factor is of the second source."""
    GL.glBlendColor(*draw.take("blend_constant", [1, 1, 1, 1]))
    blends, masks = draw.take("blend", "none"), draw.take("write_mask", "rgba")
    for target in range(targets):
        given = blends[target] if isinstance(blends, list) else blends
        blend = dict(NAMED_BLENDS[given] if isinstance(given, str) else given)
        mask = blend.pop("write_mask", masks[target] if isinstance(masks, list) else masks)
        GL.glColorMaski(target, *(channel in mask for channel in "rgba"))
        (GL.glEnablei if blend else GL.glDisablei)(GL.GL_BLEND, target)
        alpha_keys = blend.pop("alpha", {})
        color, alpha = _equation(blend), _equation(blend | alpha_keys)
        GL.glBlendFuncSeparatei(target, *color[:2], *alpha[:2])
        GL.glBlendEquationSeparatei(target, color[2], alpha[2])
    return "second_source" in str(blends)
