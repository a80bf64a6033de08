"""Random draws: geometry, state, formats, textures and samplers, over the shaders of the cases.

Each is one draw onto a backdrop. The case's name seeds all of its choices.
"""
from typing import Any, Optional

from reference.blend_state import FACTORS, NAMED_BLENDS, OPERATIONS
from reference.formats import FORMATS
from reference.raster_state import COMPARISONS, STENCIL_UPDATES
from reference.samplers import ADDRESS_MODES

from . import meshes, stage_cases
from .case import Case
from .geometry_cases import ATTRIBUTE_FORMATS, CLIPPINGS, VERTEX_COUNTS, clipped_mesh, color_attribute
from .pictures import random_picture
from .pixel_cases import DEPTH_FORMATS, INTERPOLATIONS, TARGET_FORMATS, integer_shader
from .texture_cases import SHAPES, TEXTURE_FORMATS, shown_range

Draw = dict[str, Any]


def _mesh(case: Case) -> meshes.Mesh:
    kind = case.choice(["grid", "grid", "clipped", "clipped", "small", "triangles", "triangles", "any"])
    if kind == "grid":
        return meshes.textured(case.random, 2**case.numbers(-1, 3), case.choice(range(1, 9)),
                               reach=case.numbers(0.8, 1.5))
    if kind == "clipped":
        return clipped_mesh(case, case.choice(CLIPPINGS), 3 * case.choice(range(6, 20)))
    if kind == "small":
        return meshes.small_triangles(case.random, 200, case.numbers(0.05, 0.3))
    topology = case.choice(name for name in VERTEX_COUNTS if kind == "any" or "triangle" in name)
    return meshes.scattered(case.random, VERTEX_COUNTS[topology], topology, reach=case.numbers(0.8, 1.5))


def _geometry(case: Case) -> Draw:
    if case.chance(0.08):
        domain = case.choice(["tri", "quad"])
        mesh = stage_cases.patches(case, domain, 2, case.numbers(1, 12), reach=case.numbers(0.6, 1.5))
        return {"mesh": mesh,
                **stage_cases.tessellation(case, domain, case.choice(stage_cases.PARTITIONINGS), "cw")}
    if case.chance(0.08):
        entry = case.choice(stage_cases.GEOMETRY_SHADERS)
        topology, count = stage_cases.GEOMETRY_SHADERS[entry]
        return {"mesh": meshes.scattered(case.random, count, topology),
                "geometry_kernel": case.kernel("geometry.hlsl", entry)}
    mesh = _mesh(case)
    draw: Draw = {"mesh": mesh, "attributes": case.attributes(mesh)}
    if case.chance(0.3):
        draw["attributes"]["COLOR"], draw["vertex"] = color_attribute(case, len(mesh.positions),
                                                                      case.choice(ATTRIBUTE_FORMATS))
    elif case.chance(0.15):
        shifts = case.buffer(case.random.uniform(-0.5, 0.5, (8, 2)).astype("f4"))
        draw["attributes"]["SHIFT"] = {"from": shifts, "step_rate": case.choice([1, 2])}
        draw |= {"vertex": "instanced",
                 "geometry": {"instances": case.choice(range(1, 5)), "first_instance": case.choice(range(4))}}
    elif case.chance(0.15):
        draw |= {"vertex": "with_distances",
                 "args": {"planes": [case.numbers(-1, 1, 3) + [case.numbers(0.3, 1)] for _ in range(3)]}}
    return draw


def _textured(case: Case) -> Draw:
    entry = case.choice([*SHAPES, "sampled", "sampled", "at_level", "gathered"])
    name, size = SHAPES.get(entry, SHAPES["sampled"])
    if name == "plane":
        size = (4 * case.choice(range(1, 20)), 4 * case.choice(range(1, 20)), 1)
    # OpenGL has no volumes of most block formats.
    format = case.choice(format for format in TEXTURE_FORMATS if not FORMATS[format].is_integer and
                         (name != "volume" or FORMATS[format].kind != "blocks"))
    sampler = {"filter": case.choice(["point", "bilinear", "trilinear"]),
               "address": case.choice(ADDRESS_MODES)}
    if entry == "sampled" and case.chance(0.15):
        sampler |= {"filter": "anisotropic", "anisotropy": case.choice([2, 4, 8, 16])}
    texture = case.texture(random_picture(case.random, format, size, case.chance(0.5), name == "volume"))
    level = {"lod": case.numbers(-0.5, 4)} if entry == "at_level" else {}
    return {"pixel_kernel": case.kernel("texture.hlsl", entry),
            "args": {name: texture, "filtering": sampler} | shown_range(format) | level}


def _pixel_shader(case: Case, format: str) -> Draw:
    if FORMATS[format].is_integer:
        return integer_shader(format)
    if case.chance(0.4):
        return _textured(case)
    pixel = case.choice([*INTERPOLATIONS, "shaded", "shaded", "window_position", "fine_derivatives",
                         "discarding", "own_depth", "two_sources", "four_targets"])
    return {"pixel": pixel, "args": {"threshold": case.numbers(0.2, 0.6)} if pixel == "discarding" else {}}


def _blend(case: Case, has_two_sources: bool) -> Any:
    def equation() -> dict[str, str]:
        factors = [factor for factor in FACTORS if has_two_sources or "second" not in factor]
        return {"source": case.choice(factors), "destination": case.choice(factors),
                "operation": case.choice([*OPERATIONS, "add", "add"])}

    if has_two_sources or case.chance(0.3):
        return equation() | {"alpha": equation()}
    return case.choice(NAMED_BLENDS) if case.chance(0.3) else "none"


def _stencil(case: Case) -> Draw:
    return {"test": case.choice([*COMPARISONS, *["always"] * 8]), "reference": case.choice([0, 1, 2, 3, 255]),
            "read_mask": case.choice([0xFF, 0x01, 0xFE]), "write_mask": case.choice([0xFF, 0x0F, 0xAA]),
            **{key: case.choice(STENCIL_UPDATES) for key in ("pass", "fail", "depth_fail")}}


def _depth(case: Case, samples: int) -> Draw:
    format, test = case.choice(DEPTH_FORMATS), case.choice([*COMPARISONS, *["less", "greater"] * 8])
    draw: Draw = {"depth": case.depth(format, samples, 0.1 if "greater" in test else 0.9,
                                      compression=case.chance(0.8)),
                  "depth_test": test, "depth_write": case.chance(0.8)}
    if FORMATS[format].has_stencil and case.chance(0.7):
        draw["stencil"] = _stencil(case) | ({"back": _stencil(case)} if case.chance(0.5) else {})
    if case.chance(0.2):
        draw["depth_bias"] = {"constant": case.choice(range(-100, 100)), "slope": case.numbers(-2, 2),
                              "clamp": case.choice([0, 0.01, -0.01])}
    return draw


def _rasteriser(case: Case, samples: int) -> Draw:
    def rectangle() -> dict[str, int]:
        x, y = case.choice(range(16)), case.choice(range(16))
        return {"x": x, "y": y, "width": case.choice(range(24, 80)), "height": case.choice(range(24, 80))}

    depths = {"min_depth": case.numbers(0, 0.4), "max_depth": case.numbers(0.6, 1)}
    options = [(0.2, "cull", case.choice(["back", "front"])), (0.3, "front", "clockwise"),
               (0.2, "viewport", rectangle() | depths),
               (0.2, "scissor", rectangle()), (0.03, "wireframe", True), (0.1, "depth_clip", False),
               (0.15, "write_mask", case.choice(["r", "rg", "ra", "rgb", "rba"]))]
    if samples > 1:
        options += [(0.15, "per_sample", True), (0.1, "alpha_to_mask", True),
                    (0.15, "sample_mask", case.choice(range(1, 15)))]
    return {key: value for probability, key, value in options if case.chance(probability)}


def _known_difference(draw: Draw, format: str, samples: int) -> Optional[str]:
    if FORMATS[format].is_narrow or format == "rgb10a2" and samples > 1:
        return "narrow channels"
    if "alpha_to_mask" in draw:
        return "alpha to mask"
    is_line = ("outlines" in draw["geometry_kernel"] if "geometry_kernel" in draw else
               "line" in draw["mesh"].topology)
    return "lines" if is_line or "wireframe" in draw else None


def random_draw(seed: int) -> Case:
    case = Case(f"random/{seed}")
    case.size = (case.choice(range(48, 81)), case.choice(range(48, 81)))
    samples = 4 if case.chance(0.2) else 1
    # Direct3D cannot resolve integers.
    format = "rgba8" if case.chance(0.3) else case.choice(
        format for format in TARGET_FORMATS
        if not FORMATS[format].is_integer or samples == 1 and case.chance(0.2))
    geometry, shader = _geometry(case), _pixel_shader(case, format)
    targets = [case.target(format, samples, memory=case.choice(["esram", "write_combined"]))]
    if shader.get("pixel") == "four_targets":
        targets += [case.target(other, samples) for other in ("rgba16f", "rg8", "bgra8_srgb")]
    draw = geometry | shader | _rasteriser(case, samples)
    if case.chance(0.6):
        draw |= _depth(case, samples)
    draw["args"] = geometry.get("args", {}) | shader["args"]

    backdrop = {"depth": draw["depth"], "depth_test": "always"} if "depth" in draw else {}
    if "stencil" in draw:
        backdrop["stencil"] = {"pass": "increment"}
    if FORMATS[format].is_integer:
        backdrop |= shader
    else:
        draw["blend"] = _blend(case, shader.get("pixel") == "two_sources")
        draw["blend_constant"] = case.numbers(0, 1, 4)
    case.backdrop(target=targets[0], **backdrop)
    case.draw(target=targets, **draw)
    if "stencil" in draw:
        case.show_stencil(draw["depth"])
    case.difference = _known_difference(draw, format, samples)
    return case
