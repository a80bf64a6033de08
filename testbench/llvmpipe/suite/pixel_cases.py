"""Cases for interpolation, the pixel shader's inputs and outputs, and the render back ends."""
import itertools
from typing import Any

from reference.blend_state import FACTORS, NAMED_BLENDS, OPERATIONS
from reference.formats import FORMATS
from reference.raster_state import COMPARISONS, STENCIL_UPDATES

from . import meshes
from .case import EDGE, Case, cases

TARGET_FORMATS = [name for name, format in FORMATS.items()
                  if format.kind not in ("depth", "blocks", "shared_exponent") and format.size != 12]
DEPTH_FORMATS = [name for name, format in FORMATS.items() if format.kind == "depth"]
INTERPOLATIONS = ["shaded", "flat_shaded", "screen_linear", "at_centroid", "linear_at_centroid", "at_sample"]


def integer_shader(format: str) -> dict[str, Any]:
    """Its values reach most of the format's range."""
    bits = 8 * FORMATS[format].size // FORMATS[format].channels
    return {"pixel": "unsigned_target" if FORMATS[format].kind == "uint" else "signed_target",
            "args": {"coverage": 2**(bits - 8) + 1}}


@cases("interpolate", *itertools.product(INTERPOLATIONS, [1, 4]))
def interpolate(case: Case, pixel: str, samples: int) -> None:
    case.draw(meshes.triangles(case.random, w=(0.3, 3)), pixel, target=case.target(samples=samples))


@cases("pixel", "window_position", "fine_derivatives", "coarse_derivatives", "derivatives_after_discard")
def pixel_inputs(case: Case, pixel: str) -> None:
    case.draw(meshes.grid(case.random, 4), pixel)


@cases("pixel/discard", 1, 4)
def discard(case: Case, samples: int) -> None:
    case.draw(meshes.triangles(case.random, 20), "discarding", args={"threshold": 0.5},
              target=case.target(samples=samples), depth=case.depth(samples=samples))


@cases("pixel", *itertools.product(["own_depth", "greater_depth"], ["d16", "d32f"]))
def depth_export(case: Case, pixel: str, format: str) -> None:
    case.draw(meshes.triangles(case.random, 20), pixel, depth=case.depth(format))


@cases("pixel/order_after_late_test")
def order_after_late_test(case: Case) -> None:
    """A draw without a depth target must not overtake one whose pixels still await their test."""
    target = case.target()
    case.draw(meshes.triangles(case.random, 20), "own_depth", target=target, depth=case.depth())
    case.draw(meshes.triangles(case.random, 6), target=target, blend="alpha")


@cases("pixel", "counting", "counting_early")
def counting(case: Case, pixel: str) -> None:
    """Helper lanes must not count, and hidden pixels count only under the late depth test."""
    case.draw(meshes.triangles(case.random), pixel, depth=case.depth(),
              args={"counts": case.output_buffer("r32ui", EDGE * EDGE), "hits": case.surface("r32ui")})


@cases("pixel/storing", "rgba8", "rgba16f", "rgba32f")
def storing(case: Case, format: str) -> None:
    case.draw(meshes.triangles(case.random), "storing",
              args={"threshold": 0.4, "image": case.surface(format)})


@cases("target", *TARGET_FORMATS)
def target(case: Case, format: str) -> None:
    mesh = meshes.triangles(case.random)
    if FORMATS[format].is_integer:
        case.draw(mesh, target=case.target(format), **integer_shader(format))
        return
    mesh.colors = mesh.colors * 2 - 0.7
    case.draw(mesh, target=case.target(format), blend="alpha")


@cases("target/unblended", *(name for name in TARGET_FORMATS if FORMATS[name].is_narrow))
def unblended_target(case: Case, format: str) -> None:
    case.draw(meshes.triangles(case.random), target=case.target(format))


@cases("target", "linear", "1d")
def tiling(case: Case, name: str) -> None:
    case.draw(meshes.triangles(case.random), target=case.target(tiling=name, memory="esram"), blend="alpha")


@cases("target/several")
def several_targets(case: Case) -> None:
    case.draw(meshes.triangles(case.random), "four_targets",
              target=[case.target(format) for format in ("rgba8_srgb", "rgba16f", "rg16", "bgra8")],
              blend=["alpha", "none", "multiply", {"destination": "one", "operation": "min"}],
              write_mask=["rgba", "rb", "g", "gba"])


def _blend(case: Case, blend: Any, **keys: Any) -> None:
    target = case.target()
    case.backdrop(target=target)
    case.draw(meshes.triangles(case.random, 6), "two_sources" if "second" in str(blend) else "shaded",
              target=target, blend=blend, blend_constant=[0.2, 0.9, 0.5, 0.7], **keys)


@cases("blend", *itertools.product(["source", "destination"], FACTORS))
def blend_factor(case: Case, side: str, factor: str) -> None:
    _blend(case, {"source": "source_alpha", "destination": "inverse_source_alpha", side: factor})


@cases("blend/operation", *OPERATIONS)
def blend_operation(case: Case, operation: str) -> None:
    _blend(case, {"source": "source_alpha", "destination": "constant", "operation": operation,
                  "alpha": {"source": "one", "operation": "reverse_subtract"}})


@cases("blend", *NAMED_BLENDS)
def named_blend(case: Case, name: str) -> None:
    _blend(case, name, write_mask="rba")


@cases("depth/format", *DEPTH_FORMATS)
def depth_format(case: Case, format: str) -> None:
    """A pass for depth alone, and then one that draws where the depth is equal."""
    mesh, depth = meshes.triangles(case.random, 20), case.depth(format)
    case.draw(mesh, None, target=None, depth=depth)
    case.draw(mesh, depth=depth, depth_test="equal", depth_write=False)


@cases("depth/test", *COMPARISONS)
def depth_test(case: Case, test: str) -> None:
    target, depth = case.target(), case.depth(depth=0.5)
    mesh = meshes.triangles(case.random, 3)
    case.draw(mesh, target=target, depth=depth, depth_test="always")
    case.draw(mesh, "flat_shaded", target=target, depth=depth, depth_test=test)
    case.draw(meshes.triangles(case.random, 6), target=target, depth=depth, depth_test=test)


@cases("depth/bias", *itertools.product(["d16", "d24s8", "d32f"], ["constant", "slope", "clamp"]))
def depth_bias(case: Case, format: str, kind: str) -> None:
    """The biases are large, so that they show in the depth target."""
    constant = -3000 if format == "d16" else -800000
    bias = {"constant": {"constant": constant}, "slope": {"slope": 3},
            "clamp": {"constant": constant, "slope": -4, "clamp": -0.07}}[kind]
    case.draw(meshes.triangles(case.random, depths=(0.3, 0.8)), depth=case.depth(format), depth_bias=bias)


def _stencil(case: Case, stencil: dict[str, Any], format: str = "d24s8", samples: int = 1) -> None:
    target, depth = case.target(samples=samples), case.depth(format, samples)
    for reference in (254, 1):
        case.backdrop(target=target, depth=depth, stencil={"pass": "replace", "reference": reference})
    case.draw(meshes.triangles(case.random, 24, reach=1.5), target=target, depth=depth, stencil=stencil)
    case.show_stencil(depth)


@cases("stencil/update", *STENCIL_UPDATES)
def stencil_update(case: Case, update: str) -> None:
    _stencil(case, {"reference": 0x5A, "pass": update, "depth_fail": update})


@cases("stencil/test", *(test for test in COMPARISONS if test != "never"))
def stencil_test(case: Case, test: str) -> None:
    _stencil(case, {"test": test, "reference": 2, "read_mask": 0x03, "fail": "increment_wrap",
                    "depth_fail": "decrement_wrap", "pass": "increment"}, "d32fs8")


@cases("stencil/two_sided", 1, 4)
def two_sided_stencil(case: Case, samples: int) -> None:
    _stencil(case, {"pass": "increment_wrap", "write_mask": 0x3F, "reference": 1,
                    "back": {"test": "not_equal", "pass": "decrement_wrap", "fail": "invert"}},
             samples=samples)


@cases("msaa", "rgba8", "rgba8_srgb", "rgba16f", "rgb10a2")
def msaa(case: Case, format: str) -> None:
    case.draw(meshes.triangles(case.random, 20), target=case.target(format, 4), depth=case.depth(samples=4),
              blend="alpha")


@cases("msaa", "sample_index", "input_coverage", "output_coverage")
def msaa_shader(case: Case, pixel: str) -> None:
    args = {"coverage": 5} if pixel == "output_coverage" else {}
    case.draw(meshes.triangles(case.random), pixel, target=case.target(samples=4), args=args)


@cases("msaa", "per_sample", "alpha_to_mask", "sample_mask")
def msaa_state(case: Case, key: str) -> None:
    state: dict[str, Any] = {key: 0b1101 if key == "sample_mask" else True}
    case.draw(meshes.triangles(case.random), target=case.target(samples=4), **state)


@cases("msaa", "line_list", "point_list")
def msaa_others(case: Case, topology: str) -> None:
    case.draw(meshes.scattered(case.random, 40 if topology == "line_list" else 600, topology),
              target=case.target(samples=4))
