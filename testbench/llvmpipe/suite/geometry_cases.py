"""Cases for vertex fetch, primitive assembly, clipping and the rasteriser."""
import itertools
from typing import Any

import numpy as np

from reference.formats import FORMATS

from . import meshes
from .case import Case, cases
from .pictures import encode, random_picture

# Of the packed formats, OpenGL fetches only these.
ATTRIBUTE_FORMATS = ["bgra8", "rgb10a2", "r11g11b10f"] + [
    name for name, format in FORMATS.items()
    if format.kind in ("unorm", "snorm", "float", "uint", "sint") and not format.fields]
VERTEX_COUNTS = {"point_list": 1500, "line_list": 60, "line_strip": 30, "triangle_list": 36,
                 "triangle_strip": 14, "triangle_fan": 10, "line_list_adjacency": 120,
                 "line_strip_adjacency": 32, "triangle_list_adjacency": 72, "triangle_strip_adjacency": 28}


def color_attribute(case: Case, count: int, format: str) -> tuple[dict[str, Any], str]:
    """Random values in a buffer of their own, and the vertex shader that reads them."""
    values = encode(case.random.random((count, FORMATS[format].channels)), FORMATS[format])
    vertex = {"uint": "unsigned_color", "sint": "signed_color"}.get(FORMATS[format].kind, "plain")
    return {"from": case.buffer(values), "format": format}, vertex


@cases("topology", *VERTEX_COUNTS)
def topology(case: Case, name: str) -> None:
    """Flat colours show the provoking vertex, and culling shows the winding."""
    mesh = meshes.scattered(case.random, VERTEX_COUNTS[name], name)
    case.draw(mesh, "flat_shaded", cull="back")
    case.draw(mesh, "system_values")


@cases("restart", *itertools.product(["line_strip", "triangle_strip", "triangle_fan"], ["u2", "u4"]))
def restart(case: Case, name: str, dtype: str) -> None:
    mesh = meshes.scattered(case.random, 40, name)
    mesh.indices = case.random.integers(0, 40, 48).astype(dtype)
    mesh.indices[[5, 6, 12, 14, 21, 30, 47]] = np.iinfo(dtype).max
    case.draw(mesh, cull="front")


@cases("indexed", "u2", "u4")
def indexed(case: Case, dtype: str) -> None:
    mesh = meshes.grid(case.random, 12)
    assert mesh.indices is not None
    mesh.indices = mesh.indices.astype(dtype) + 7
    case.draw(mesh, geometry={"first": 33, "count": 800, "base_vertex": -7})


@cases("instanced", *itertools.product(["indexed", "direct"], [1, 3]))
def instanced(case: Case, kind: str, step_rate: int) -> None:
    mesh = meshes.triangles(case.random, 6, reach=0.5)
    geometry = {"instances": 20, "first_instance": 2, "first": 3, "count": 12}
    if kind == "indexed":
        mesh.indices = case.random.permutation(15).astype("u2")
        geometry["base_vertex"] = 3
    shifts = case.buffer(case.random.uniform(-0.6, 0.6, (24, 2)).astype("f4"))
    case.draw(mesh, vertex="instanced", geometry=geometry,
              attributes=case.attributes(mesh) | {"SHIFT": {"from": shifts, "step_rate": step_rate}})


@cases("attribute", *ATTRIBUTE_FORMATS)
def attribute(case: Case, format: str) -> None:
    mesh = meshes.grid(case.random, 4)
    color, vertex = color_attribute(case, len(mesh.positions), format)
    case.draw(mesh, vertex=vertex, attributes=case.attributes(mesh) | {"COLOR": color},
              target=case.target("rgba16f"))


@cases("attribute", "constant", "past_the_end")
def odd_attribute(case: Case, kind: str) -> None:
    mesh = meshes.grid(case.random, 4)
    color, _ = color_attribute(case, 13, "rgba32f")
    stride = 0 if kind == "constant" else 16
    case.draw(mesh, attributes=case.attributes(mesh) | {"COLOR": color | {"stride": stride}})


@cases("vertex/matrix")
def matrix(case: Case) -> None:
    transform = (np.identity(4) + case.numbers(-0.2, 0.2, 4, 4)).tolist()
    case.draw(meshes.triangles(case.random), "reordered", "transformed", args={"transform": transform})


@cases("vertex/resources")
def vertex_resources(case: Case) -> None:
    case.draw(meshes.grid(case.random, 6, reach=0.7), vertex="displaced",
              args={"heights": case.texture(random_picture(case.random)),
                    "height_sampler": {"filter": "point"},
                    "palette": case.buffer(case.random.random((16, 4)).astype("f4"))})


@cases("vertex/glsl")
def glsl(case: Case) -> None:
    mesh = meshes.triangles(case.random)
    case.draw(mesh, vertex_kernel=case.kernel("textured.vert"), pixel_kernel=case.kernel("textured.frag"),
              attributes=dict(zip(["position", "color", "texcoord"], case.attributes(mesh).values())),
              geometry={"first": 3, "count": 33, "instances": 2, "first_instance": 3},
              args={"transform": (np.identity(4) + case.numbers(-0.2, 0.2, 4, 4)).tolist(),
                    "plane": case.texture(random_picture(case.random)),
                    "plane.sampler": {"filter": "linear"}})


def clipped_mesh(case: Case, kind: str, count: int, topology: str = "triangle_list") -> meshes.Mesh:
    reach = {"sides": 3, "guard_band": 3000}.get(kind, 0.98)
    depths = {"near": (-1, 0.9), "far": (0.1, 2), "near_and_far": (-1, 2)}.get(kind, (0.05, 0.95))
    mesh = meshes.scattered(case.random, count, topology, depths=depths)
    mesh.positions[::2, :2] *= reach
    if kind == "behind_the_eye":
        mesh.positions[:, 3] = case.random.uniform(-1, 3, count)
        mesh.positions[:, 2] = 0.9 * (mesh.positions[:, 3] - 0.2)
    return mesh


CLIPPINGS = ["sides", "guard_band", "near", "far", "near_and_far", "behind_the_eye"]


@cases("clip", *itertools.product(CLIPPINGS, ["shaded", "flat_shaded", "screen_linear"]))
def clip(case: Case, kind: str, pixel: str) -> None:
    case.draw(clipped_mesh(case, kind, 36), pixel, depth=case.depth())


@cases("clip", "line_list", "point_list")
def clip_others(case: Case, name: str) -> None:
    case.draw(meshes.scattered(case.random, 3 * VERTEX_COUNTS[name], name, reach=1.3, depths=(-0.3, 1.3)))


@cases("clip/depth_clamp")
def depth_clamp(case: Case) -> None:
    case.draw(clipped_mesh(case, "near_and_far", 36), depth=case.depth(), depth_clip=False,
              viewport={"min_depth": 0.2, "max_depth": 0.7})


@cases("clip/distances", "triangle_list", "line_list", "point_list")
def distances(case: Case, name: str) -> None:
    case.draw(meshes.scattered(case.random, 2 * VERTEX_COUNTS[name], name), vertex="with_distances",
              args={"planes": [[1, 0.5, 0, 0.6], [-0.3, -1, 0.5, 0.4], [-1, 0, 0, 0.3]]})


@cases("viewport", (8, 4, 40, 52), (3.25, 6.75, 50.5, 41.125), (-20, -9, 120, 90))
def viewport(case: Case, *area: float) -> None:
    case.draw(meshes.triangles(case.random, reach=1.4), "window_position", depth=case.depth(),
              viewport=dict(zip(["x", "y", "width", "height"], area)) | {"min_depth": 0.25, "max_depth": 0.5})


@cases("scissor")
def scissor(case: Case) -> None:
    case.draw(meshes.triangles(case.random, reach=1.4), scissor={"x": 5, "y": 11, "width": 43, "height": 30})


@cases("cull", *itertools.product(["none", "back", "front"], ["clockwise", "counter_clockwise"]))
def cull(case: Case, faces: str, front: str) -> None:
    case.draw(meshes.triangles(case.random, 16), "system_values", cull=faces, front=front)


@cases("wireframe", "none", "back")
def wireframe(case: Case, faces: str) -> None:
    case.draw(meshes.triangles(case.random, 20), wireframe=True, cull=faces)


@cases("raster/top_left_rule", 1, 4)
def top_left_rule(case: Case, samples: int) -> None:
    """Many edges pass exactly through samples."""
    mesh = meshes.small_triangles(case.random, 300, 0.15)
    places = np.clip(mesh.positions[:, :2] / mesh.positions[:, 3:], -0.9, 0.9)
    offset = np.array([0.5, -0.5] if samples == 1 else [0.375, -0.125]) / 32
    mesh.positions[:, :2], mesh.positions[:, 2:] = np.round(places * 16) / 16 + offset, [0.5, 1]
    case.draw(mesh, "flat_shaded", target=case.target(samples=samples))


@cases("raster/small_triangles")
def small_triangles(case: Case) -> None:
    case.draw(meshes.small_triangles(case.random, 3000, 0.04))


@cases("raster/odd_size")
def odd_size(case: Case) -> None:
    case.size = (203, 77)
    case.draw(meshes.triangles(case.random, reach=1.3), depth=case.depth())
