"""Meshes that must cover each sample exactly once. Only Durango draws them.

Additive blending counts each sample's hits in red and green, and a second draw squares green. After the
resolve, the two are equal only if every sample has 0 or 1, and both are 1 only if every sample has 1.
"""
from typing import Any

import numpy as np

from reference.camera import look_along, perspective
from reference.formats import Array

from . import meshes, stage_cases
from .case import Case

# The keys of a draw, and the hits that each pixel must have; NaN where a clipping plane crosses it.
Expectation = tuple[dict[str, Any], Array]


def _everywhere(case: Case) -> Array:
    return np.ones(case.size[::-1])


def _grid(case: Case) -> Expectation:
    """Its outermost vertices may lie far beyond the guard band."""
    mesh = meshes.grid(case.random, case.choice([2, 5, 12, 40]), reach=1.1, w=(0.2, 5))
    is_outermost = np.isclose(np.abs(mesh.positions[:, :2] / mesh.positions[:, 3:]), 1.1)
    mesh.positions[:, :2][is_outermost] *= case.choice([1, 30, 5000])
    return {"mesh": mesh}, _everywhere(case)


def _aligned_grid(case: Case) -> Expectation:
    """Its vertices lie on sixteenths of a pixel, as samples do, so that many edges pass through samples."""
    case.size = (64, 64)
    mesh = meshes.grid(case.random, 16, reach=1.25, w=(1, 1))
    steps = case.choice([64, 512])
    mesh.positions[:, :2] = np.round(mesh.positions[:, :2] * steps) / steps
    return {"mesh": mesh}, _everywhere(case)


def _cut_grid(case: Case) -> Expectation:
    """Its depth rises evenly across the screen, so the near and far planes cut it along known lines."""
    mesh = meshes.grid(case.random, case.choice([3, 8, 20]), reach=1.1, w=(0.2, 5))
    angle = case.numbers(0, 6.28)
    slope = np.array([np.cos(angle), np.sin(angle)])
    mesh.positions[:, 2] = mesh.positions[:, :2] @ slope + 0.5 * mesh.positions[:, 3]
    rows, columns = np.indices(case.size[::-1]) + 0.5
    beyond = np.abs(np.dstack([2 * columns / case.size[0] - 1, 1 - 2 * rows / case.size[1]]) @ slope) - 0.5
    return {"mesh": mesh}, np.where(np.abs(beyond) < 1.5 / min(case.size), np.nan, beyond < 0)


def _closed_mesh(case: Case) -> Expectation:
    """A bumpy shell around the eye. Many of its triangles reach behind the eye."""
    face = meshes.grid(case.random, case.choice([1, 2, 4, 16]), reach=1, w=(1, 1))
    assert face.indices is not None
    sides = [np.insert(face.positions[:, :2], axis, side, axis=1) for axis in range(3) for side in (-1, 1)]
    points, numbers = np.unique(np.concatenate(sides), axis=0, return_inverse=True)
    points *= case.random.uniform(0.5, 2, (len(points), 1))
    positions = np.column_stack([points, np.ones(len(points))])
    mesh = meshes.Mesh(positions, positions, positions,
                       indices=numbers.reshape(6, -1)[:, face.indices].ravel().astype("u2"))
    view = look_along(np.zeros(3), case.random.normal(size=3), case.random.normal(size=3))
    transform = perspective(case.numbers(30, 140), 1, 0.01, 10) @ view
    keys = {"mesh": mesh, "vertex": "transformed", "args": {"transform": transform.tolist()}}
    return keys, _everywhere(case)


def _tessellated_grid(case: Case) -> Expectation:
    """Snapping can turn one of the tessellator's slivers over, so a back face counts as -1."""
    domain = case.choice(["tri", "quad"])
    mesh = stage_cases.patches(case, domain, case.choice([2, 4]), case.choice([3, 10, 24]), reach=1.1)
    keys = stage_cases.tessellation(case, domain, case.choice(stage_cases.PARTITIONINGS), "cw")
    return {"mesh": mesh, "pixel": "signed_hit", **keys}, _everywhere(case)


KINDS = [_grid, _aligned_grid, _cut_grid, _closed_mesh, _tessellated_grid]


def watertight_case(seed: int) -> tuple[Case, Array]:
    kind = KINDS[seed % len(KINDS)]
    case = Case(f"watertight/{seed}{kind.__name__}")
    case.size = (case.choice(range(48, 130)), case.choice(range(48, 130)))
    keys, hits = kind(case)
    target = case.target("rg16f", [1, 2, 4, 8][seed % 4], color=[0, 0, 0, 0])
    case.draw(pixel=keys.pop("pixel", "one_hit"), **keys, target=target, blend="add")
    case.draw(meshes.fullscreen(np.ones(4)), "one_hit", target=target, write_mask="g",
              blend={"source": "zero", "destination": "destination_color"})
    return case, hits


def count_leaks(picture: Array, hits: Array) -> int:
    """The pixels with a sample that was missed, or drawn twice."""
    means, squares = picture[..., 0], picture[..., 1]
    return int(((means != squares) | (means != hits) & ~np.isnan(hits)).sum())
