"""Random geometry in clip space."""
import dataclasses
from typing import Any, Optional

import numpy as np
from numpy.random import Generator

from reference.formats import Array


@dataclasses.dataclass
class Mesh:
    """Each attribute has four numbers for each vertex."""
    positions: Array
    colors: Array
    uvs: Array
    topology: str = "triangle_list"
    indices: Optional[Array] = None


def in_clip_space(random: Generator, places: Array, topology: str = "triangle_list",
                  depths: tuple[float, float] = (0.05, 0.95), w: tuple[float, float] = (0.7, 2)) -> Mesh:
    """Vertices at these places of the viewport, which reaches from -1 to 1, with random other values."""
    count = len(places)
    positions = np.column_stack([places, random.uniform(*depths, count), np.ones(count)])
    positions *= random.uniform(*w, (count, 1))
    return Mesh(positions, random.random((count, 4)), random.random((count, 4)), topology)


def scattered(random: Generator, count: int, topology: str, reach: float = 0.98, **keys: Any) -> Mesh:
    return in_clip_space(random, random.uniform(-reach, reach, (count, 2)), topology, **keys)


def triangles(random: Generator, count: int = 12, reach: float = 0.98, **keys: Any) -> Mesh:
    return scattered(random, 3 * count, "triangle_list", reach, **keys)


def small_triangles(random: Generator, count: int, radius: float) -> Mesh:
    centres = np.repeat(random.uniform(-1, 1, (count, 2)), 3, axis=0)
    return in_clip_space(random, centres + random.uniform(-radius, radius, centres.shape))


def fullscreen(color: Array) -> Mesh:
    positions = np.array([[-1, -1, 0.5, 1], [1, -1, 0.5, 1], [-1, 1, 0.5, 1], [1, 1, 0.5, 1]])
    return Mesh(positions, np.tile(color, (4, 1)), positions / 2 + 0.5, "triangle_strip")


def grid(random: Generator, cells: int, reach: float = 0.95, **keys: Any) -> Mesh:
    """Indexed triangles that share their edges. The inner vertices are jittered, but no triangle flips."""
    steps = np.linspace(-reach, reach, cells + 1)
    places = np.stack(np.meshgrid(steps, steps), axis=2)
    places[1:-1, 1:-1] += random.uniform(-0.45, 0.45, (cells - 1, cells - 1, 2)) * reach / cells
    mesh = in_clip_space(random, places.reshape(-1, 2), **keys)
    mesh.indices = grid_quads(cells)[:, [0, 1, 2, 2, 1, 3]].ravel().astype("u2")
    return mesh


def grid_quads(cells: int) -> Array:
    corners = np.arange(cells * (cells + 1)).reshape(cells, -1)[:, :-1].reshape(-1, 1)
    return np.asarray(corners + [0, 1, cells + 1, cells + 2])


def textured(random: Generator, repeats: float, cells: int = 2, **keys: Any) -> Mesh:
    """A grid in perspective. Its texture is turned at random, and fits about `repeats` times across it."""
    mesh = grid(random, cells, **keys)
    angle = random.uniform(0, 2 * np.pi)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    mesh.uvs[:, :2] = mesh.positions[:, :2] / mesh.positions[:, 3:] @ turn * repeats / 2 + random.random(2)
    return mesh
