"""Cases for texture formats, shapes, addressing and filtering."""
import itertools
from typing import Any

import numpy as np

from reference.formats import FORMATS
from reference.raster_state import COMPARISONS
from reference.samplers import ADDRESS_MODES, BORDERS

from . import meshes
from .case import EDGE, Case, cases
from .pictures import random_picture
from .pixel_cases import DEPTH_FORMATS

TEXTURE_FORMATS = [name for name, format in FORMATS.items() if format.kind != "depth" and format.size != 12]
# For each entry point: the texture's name, and a size for it.
SHAPES = {"sampled": ("plane", (32, 32, 1)), "from_array": ("layers", (32, 16, 5)),
          "from_cube": ("cube", (16, 16, 6)), "from_cubes": ("cubes", (16, 16, 12)),
          "from_volume": ("volume", (16, 8, 8))}


def shown_range(format: str) -> dict[str, float]:
    return {"scale": 0.5, "bias": 0.5} if "snorm" in format or "signed" in format else {"scale": 1, "bias": 0}


def _draw(case: Case, entry: str, args: dict[str, Any], mesh: meshes.Mesh, **keys: Any) -> None:
    case.draw(mesh, pixel_kernel=case.kernel("texture.hlsl", entry), args=args, **keys)


def _sample(case: Case, entry: str, sampler: dict[str, Any], mesh: meshes.Mesh, format: str = "rgba8",
            has_mips: bool = False, **args: Any) -> None:
    name, size = SHAPES.get(entry, SHAPES["sampled"])
    texture = case.texture(random_picture(case.random, format, size, has_mips, name == "volume"))
    _draw(case, entry, {name: texture, "filtering": sampler} | shown_range(format) | args, mesh)


@cases("texel", *TEXTURE_FORMATS)
def texel(case: Case, format: str) -> None:
    """Every texel of the second mip, unfiltered."""
    picture = random_picture(case.random, format, (64, 64, 1), has_mips=True, has_full_range=True)
    texture = case.texture(picture)
    entry, name, target = {"uint": ("loaded_unsigned", "unsigned_plane", "rgba32ui"),
                           "sint": ("loaded_signed", "signed_plane", "rgba32i")}.get(
                               FORMATS[format].kind, ("loaded", "plane", "rgba32f"))
    args = {name: texture, "lod": 1} | (shown_range(format) if entry == "loaded" else {})
    _draw(case, entry, args, meshes.fullscreen(np.ones(4)), target=case.target(target))


@cases("filtered", *(format for format in TEXTURE_FORMATS if not FORMATS[format].is_integer))
def filtered(case: Case, format: str) -> None:
    _sample(case, "sampled", {"filter": "linear"}, meshes.textured(case.random, 0.8), format)


@cases("address", *itertools.product(ADDRESS_MODES, ["point", "linear"]))
def address(case: Case, mode: str, filter: str) -> None:
    _sample(case, "sampled", {"filter": filter, "address": mode}, meshes.textured(case.random, 3))


@cases("address/by_axis", *BORDERS)
def address_by_axis(case: Case, border: str) -> None:
    mesh = meshes.grid(case.random, 4)
    mesh.uvs = mesh.uvs * 2 - 0.5
    sampler = {"filter": "linear", "address": ["mirror", "border", "clamp"], "border": border}
    _sample(case, "from_volume", sampler, mesh)


@cases("shape", *itertools.product(SHAPES, ["point", "linear"], ["one_mip", "mips"]))
def shape(case: Case, entry: str, filter: str, mips: str) -> None:
    is_flat = entry in ("sampled", "from_array")
    mesh = meshes.textured(case.random, 3) if is_flat else meshes.grid(case.random, 4)
    _sample(case, entry, {"filter": filter}, mesh, has_mips=mips == "mips")


@cases("mips", *itertools.product(["sampled", "with_bias"], ["point", "bilinear", "trilinear"]))
def mip_selection(case: Case, entry: str, filter: str) -> None:
    args = {"lod": 0.7} if entry == "with_bias" else {}
    mesh = meshes.textured(case.random, 5, w=(0.5, 3))
    _sample(case, entry, {"filter": filter}, mesh, "rgba8", True, **args)


@cases("mips/at_level", "point", "bilinear", "trilinear")
def at_level(case: Case, filter: str) -> None:
    _sample(case, "at_level", {"filter": filter}, meshes.textured(case.random, 2), has_mips=True, lod=1.7)


@cases("mips/with_gradients", "bilinear", "trilinear")
def with_gradients(case: Case, filter: str) -> None:
    _sample(case, "with_gradients", {"filter": filter}, meshes.textured(case.random, 2), has_mips=True,
            gradients=[0.09, 0.05, -0.02, 0.04])


@cases("mips/limited")
def limited_level(case: Case) -> None:
    sampler = {"filter": "trilinear", "min_lod": 1.25, "max_lod": 1.75}
    _sample(case, "sampled", sampler, meshes.textured(case.random, 5, w=(0.5, 3)), has_mips=True)


@cases("mips/sampler_bias")
def sampler_bias(case: Case) -> None:
    sampler = {"filter": "trilinear", "bias": -0.75}
    _sample(case, "at_level", sampler, meshes.textured(case.random, 2), has_mips=True, lod=2)


@cases("mips/odd_size")
def odd_size(case: Case) -> None:
    texture = case.texture(random_picture(case.random, size=(75, 22, 1), has_mips=True))
    args = {"plane": texture, "filtering": {"filter": "linear"}, "lod": 1.5} | shown_range("rgba8")
    _draw(case, "at_level", args, meshes.textured(case.random, 2))


@cases("anisotropic", 2, 4, 16)
def anisotropic(case: Case, ratio: int) -> None:
    mesh = meshes.textured(case.random, 1)
    mesh.uvs[:, 1] *= 6
    _sample(case, "sampled", {"filter": "anisotropic", "anisotropy": ratio}, mesh, has_mips=True)


@cases("texture", "with_offset", "gathered")
def variant(case: Case, entry: str) -> None:
    _sample(case, entry, {"filter": "linear"}, meshes.textured(case.random, 1))


@cases("texture/dimensions", 0, 2, 5)
def dimensions(case: Case, mip: int) -> None:
    texture = case.texture(random_picture(case.random, size=(40, 12, 5), has_mips=True))
    _draw(case, "dimensions", {"layers": texture, "lod": mip}, meshes.grid(case.random, 2))


@cases("texture/part", "from_array", "from_cube", "sampled")
def part(case: Case, entry: str) -> None:
    """One mip of the later layers."""
    texture = case.texture(random_picture(case.random, size=(32, 32, 12), has_mips=True))
    args = {SHAPES[entry][0]: {"resource": texture, "mip": 1, "layer": 6}, "filtering": {"filter": "linear"}}
    _draw(case, entry, args | shown_range("rgba8"), meshes.grid(case.random, 3))


@cases("texture/stencil", "d24s8", "d32fs8")
def stencil(case: Case, format: str) -> None:
    depth = case.depth(format)
    case.backdrop(pixel=None, target=None, depth=depth, stencil={"pass": "decrement_wrap"})
    case.steps.append({"flush_gpu_caches": {"resource": depth}})
    _draw(case, "loaded_unsigned", {"unsigned_plane": {"resource": depth, "stencil": True}, "lod": 0},
          meshes.fullscreen(np.ones(4)), target=case.target("r8ui"))


def _compare(case: Case, entry: str, sampler: dict[str, Any], format: str = "d32f") -> None:
    depth = case.depth(format)
    case.backdrop(pixel=None, target=None, depth=depth)
    case.steps.append({"flush_gpu_caches": {"resource": depth}})
    _draw(case, entry, {"depths": depth, "comparing": sampler}, meshes.textured(case.random, 0.7))


@cases("comparison", *COMPARISONS)
def comparison(case: Case, test: str) -> None:
    _compare(case, "compared", {"filter": "linear", "compare": test})


@cases("comparison", *DEPTH_FORMATS)
def comparison_format(case: Case, format: str) -> None:
    _compare(case, "compared", {"filter": "point", "compare": "less", "address": "border"}, format)


@cases("comparison/gather")
def gathered_comparison(case: Case) -> None:
    _compare(case, "gathered_compared", {"filter": "linear", "compare": "greater"})


@cases("multisampled", "color", "depth")
def multisampled(case: Case, kind: str) -> None:
    target, depth = case.target(samples=4), case.depth(samples=4)
    case.draw(meshes.triangles(case.random, 30), target=target, depth=depth)
    case.steps += [{"flush_gpu_caches": {"resource": name}} for name in (target, depth)]
    entry, args = (("one_sample", {"samples": target}) if kind == "color" else
                   ("one_depth_sample", {"depth_samples": depth}))
    _draw(case, entry, args, meshes.fullscreen(np.ones(4)))


@cases("texture/three_passes")
def three_passes(case: Case) -> None:
    """A draw's target goes through a compute shader into the texture of another draw."""
    first, second = case.target("rgba8_srgb"), case.surface("rgba16f")
    case.draw(meshes.triangles(case.random), target=first)
    case.steps += [{"flush_gpu_caches": {"resource": first}},
                   {"dispatch": {"kernel": case.kernel("texture.hlsl", "transpose_image"),
                                 "groups": [EDGE // 8] * 2, "args": {"plane": first, "image": second}}},
                   "barrier"]
    _draw(case, "sampled", {"plane": second, "filtering": {"filter": "linear"}} | shown_range("rgba16f"),
          meshes.textured(case.random, 0.7))
