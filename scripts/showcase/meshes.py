"""Triangle meshes from grids of points. The world is glTF's: right-handed, with y up."""

from dataclasses import dataclass
from typing import Optional, Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass
class Mesh:
    positions: Array
    normals: Array
    coordinates: Array
    triangles: NDArray[np.int64]
    colors: Optional[Array] = None


def unit(vectors: Array) -> Array:
    lengths: Array = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.where(lengths > 0, vectors / np.maximum(lengths, 1e-30), np.array([0.0, 1.0, 0.0]))


def from_grid(points: Array, coordinates: Array, is_closed: bool = False) -> Mesh:
    """The front is where columns run to the right and rows run up. A closed grid ends with its first column.

    Normals are smooth, except across a row that is given twice.
    """
    rows, columns, _ = points.shape
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    triangles = (corner + np.array([0, 1, columns + 1, 0, columns + 1, columns])).reshape(-1, 3)
    positions = points.reshape(-1, 3)
    first, second, third = (positions[triangles[:, index]] for index in range(3))
    faces = np.cross(second - first, third - first)
    sums = np.zeros_like(points)
    np.add.at(sums.reshape(-1, 3), triangles, faces[:, None, :])
    if is_closed:
        sums[:, 0] = sums[:, -1] = sums[:, 0] + sums[:, -1]
    has_area = np.linalg.norm(faces, axis=1) > 1e-12
    return Mesh(positions, unit(sums).reshape(-1, 3), coordinates.reshape(-1, 2), triangles[has_area])


def lathe(profile: Array, sides: int, swell: Optional[Array] = None, repeats: float = 1) -> Mesh:
    """Turns a profile of (radius, height) around y. `swell` scales the radius of each point of the grid."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    radii = profile[:, :1] * (np.ones_like(angles) if swell is None else swell)
    heights = profile[:, 1:] + 0 * angles
    points = np.stack([radii * np.sin(angles), heights, radii * np.cos(angles)], axis=-1)
    length = np.cumsum(np.linalg.norm(np.diff(profile, axis=0, prepend=profile[:1]), axis=1))
    u, v = np.meshgrid(angles / (2 * np.pi), -length / (2 * np.pi * profile[:, 0].max()))
    return from_grid(points, np.stack([u, v], axis=-1) * repeats, is_closed=True)


def with_edges(corners: Sequence[tuple[float, float]]) -> Array:
    """A profile with a sharp edge at each corner."""
    return np.repeat(np.array(corners, dtype=float), 2, axis=0)[1:-1]


def arc(centre: tuple[float, float], radii: tuple[float, float], degrees: tuple[float, float],
        points: int) -> Array:
    """A part of an ellipse, as a profile. Angles count up from the horizontal."""
    angles = np.radians(np.linspace(degrees[0], degrees[1], points))
    profile: Array = np.array(centre) + np.array(radii) * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return profile


def tube(path: Array, radius: float, sides: int) -> Mesh:
    """Around a closed path that is nowhere straight, and ends with its first point."""
    before, after = np.roll(path[:-1], 1, axis=0), np.roll(path[:-1], -1, axis=0)
    inwards = unit(before + after - 2 * path[:-1])
    across = unit(np.cross(after - before, inwards))
    angles = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
    rings = path[:-1, None] + radius * (inwards[:, None] * np.cos(angles) + across[:, None] * np.sin(angles))
    points = np.concatenate([rings, rings[:1]])
    return from_grid(points, np.zeros(points.shape[:2] + (2,)), is_closed=True)


def moved(mesh: Mesh, offset: Sequence[float], scale: float = 1) -> Mesh:
    return Mesh(mesh.positions * scale + np.array(offset), mesh.normals, mesh.coordinates, mesh.triangles)


def merged(meshes: Sequence[Mesh]) -> Mesh:
    firsts = np.cumsum([0] + [len(mesh.positions) for mesh in meshes])
    return Mesh(np.concatenate([mesh.positions for mesh in meshes]),
                np.concatenate([mesh.normals for mesh in meshes]),
                np.concatenate([mesh.coordinates for mesh in meshes]),
                np.concatenate([mesh.triangles + first for mesh, first in zip(meshes, firsts)]))
