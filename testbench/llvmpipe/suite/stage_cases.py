"""Cases for tessellation, geometry shaders and stream-out."""
import itertools
from typing import Any

from . import meshes
from .case import Case, cases

# The macros of tessellation.hlsl.
DOMAINS = {"isoline": 1, "tri": 3, "quad": 4}
PARTITIONINGS = {"integer": 0, "fractional_odd": 1, "fractional_even": 2}
OUTPUT_TOPOLOGIES = {"cw": 0, "ccw": 1, "line": 2, "point": 3}
# For each geometry shader: the topology that it takes, and a count of vertices.
GEOMETRY_SHADERS = {"sprites": ("point_list", 80), "ribbons": ("line_strip", 14),
                    "copies": ("triangle_list", 24), "instances": ("triangle_strip", 6),
                    "outlines": ("triangle_list", 36), "corners": ("triangle_list", 1200),
                    "adjacent_triangles": ("triangle_list_adjacency", 48),
                    "adjacent_lines": ("line_strip_adjacency", 16)}


def tessellation(case: Case, domain: str, partitioning: str, output: str) -> dict[str, Any]:
    """The keys of a draw."""
    macros = {"DOMAIN": DOMAINS[domain], "PARTITIONING": PARTITIONINGS[partitioning],
              "TOPOLOGY": OUTPUT_TOPOLOGIES[output]}
    any_mode = macros | {"PARTITIONING": 0, "TOPOLOGY": 2 if domain == "isoline" else 0}
    return {"vertex_kernel": case.kernel("tessellation.hlsl", "control_point", **any_mode),
            "hull_kernel": case.kernel("tessellation.hlsl", "hull", **macros),
            "domain_kernel": case.kernel("tessellation.hlsl", "surface", **any_mode),
            "geometry": {"topology": "patch_list", "control_points": 3 if domain == "tri" else 4}}


def patches(case: Case, domain: str, cells: int, greatest_factor: float, **keys: Any) -> meshes.Mesh:
    mesh = meshes.grid(case.random, cells, **keys)
    if domain != "tri":
        mesh.indices = meshes.grid_quads(cells).ravel().astype("u2")
    mesh.uvs[:, :2] = case.random.uniform(0.2, [greatest_factor / 2, greatest_factor], (len(mesh.uvs), 2))
    return mesh


@cases("tessellation", *itertools.product(["tri", "quad"], PARTITIONINGS, ["cw"]), ("tri", "integer", "ccw"),
       ("quad", "fractional_odd", "ccw"), *itertools.product(["isoline"], PARTITIONINGS, ["line"]),
       ("tri", "fractional_even", "point"), ("quad", "integer", "point"))
def tessellated(case: Case, domain: str, partitioning: str, output: str) -> None:
    case.size = (128, 128)
    mesh = patches(case, domain, 3, 48 if output == "point" else 12)
    keys = tessellation(case, domain, partitioning, output)
    case.draw(mesh, cull="back" if output == "cw" else "front", **keys)


@cases("tessellation/extreme_factors", "tri", "quad")
def extreme_factors(case: Case, domain: str) -> None:
    """Factors above 64 are clamped, and an edge's factor of 0 or less drops its patch."""
    case.size = (128, 128)
    mesh = patches(case, domain, 2, 4)
    mesh.uvs[0, :2], mesh.uvs[8, 0] = 90, -5
    case.draw(mesh, **tessellation(case, domain, "integer", "cw"))


@cases("tessellation/with_geometry_shader")
def tessellation_and_geometry(case: Case) -> None:
    case.draw(patches(case, "tri", 2, 5, reach=0.6),
              geometry_kernel=case.kernel("geometry.hlsl", "instances"),
              depth=case.depth(), **tessellation(case, "tri", "integer", "cw"))


@cases("geometry", *GEOMETRY_SHADERS)
def geometry_shader(case: Case, entry: str) -> None:
    topology, count = GEOMETRY_SHADERS[entry]
    case.draw(meshes.scattered(case.random, count, topology, reach=0.9), blend="alpha",
              geometry_kernel=case.kernel("geometry.hlsl", entry))


@cases("geometry", ("adjacent_triangles", "triangle_strip_adjacency"),
       ("adjacent_lines", "line_list_adjacency"), ("copies", "triangle_strip"))
def geometry_input(case: Case, entry: str, topology: str) -> None:
    case.draw(meshes.scattered(case.random, 120 if "list" in topology else 32, topology, reach=0.9),
              cull="back", geometry_kernel=case.kernel("geometry.hlsl", entry))


def _stream(case: Case, outputs: list[str], vectors: int, **keys: Any) -> dict[str, Any]:
    return {"to": case.output_buffer("rgba32f", vectors), "outputs": outputs, **keys}


@cases("stream_out", "point_list", "line_strip", "triangle_list", "triangle_strip")
def stream_out(case: Case, topology: str) -> None:
    case.draw(meshes.scattered(case.random, 150, topology), None, target=None,
              stream_out=[_stream(case, ["SV_Position", "TEXCOORD0"], 1000),
                          _stream(case, ["COLOR"], 500, offset=32)])


@cases("stream_out/overflow")
def overflow(case: Case) -> None:
    """Only whole primitives are written, and all are drawn."""
    case.draw(meshes.triangles(case.random, 40), stream_out=_stream(case, ["COLOR"], 100, bytes=16 * 80))


@cases("stream_out/after_geometry_shader")
def stream_from_geometry_shader(case: Case) -> None:
    case.draw(meshes.triangles(case.random, 100), geometry_kernel=case.kernel("geometry.hlsl", "copies"),
              stream_out=_stream(case, ["COLOR", "SV_Position"], 1000))


@cases("stream_out/after_tessellation", "tri", "quad", "isoline")
def stream_from_tessellation(case: Case, domain: str) -> None:
    mesh = patches(case, domain, 2, 14 if domain == "isoline" else 6)
    case.draw(mesh, None, target=None, stream_out=_stream(case, ["SV_Position"], 1500),
              **tessellation(case, domain, "fractional_odd", "line" if domain == "isoline" else "cw"))


@cases("stream_out/two_streams")
def two_streams(case: Case) -> None:
    mesh = meshes.triangles(case.random, 70)
    case.draw(mesh, None, target=None, vertex_kernel=case.kernel("textured.vert"),
              geometry_kernel=case.kernel("streams.geom"), args={"transform": case.numbers(-1, 1, 4, 4)},
              attributes=dict(zip(["position", "color", "texcoord"], case.attributes(mesh).values())),
              stream_out=[_stream(case, ["corner"], 256), _stream(case, ["sum"], 128, stream=1)])


@cases("stream_out/drawn_again")
def drawn_again(case: Case) -> None:
    mesh, output = meshes.triangles(case.random), _stream(case, ["SV_Position", "COLOR", "TEXCOORD0"], 108)
    case.draw(mesh, None, target=None, stream_out=output)
    case.steps.append({"flush_gpu_caches": {"resource": output["to"]}})
    attributes = {name: keys | {"from": output["to"]} for name, keys in case.attributes(mesh).items()}
    case.draw(mesh, attributes=attributes)
