"""make.py FOLDER: writes the showcase there: a scene of a temple in a lake, its scenario and its shaders."""

import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np

import textures
from glb_writer import GlbWriter
from meshes import Array, Mesh, arc, from_grid, lathe, merged, moved, tube, with_edges

# In metres. The lake's surface is at 0.
TERRACE_RADIUS = 11.0
TERRACE_HEIGHT = 1.0
FLOOR_HEIGHT = 1.9
COLUMN_HEIGHT = 5.6
COLUMN_RING_RADIUS = 4.1


def material(glb: GlbWriter, color: tuple[float, ...] = (1, 1, 1, 1), roughness: float = 0.6,
             metallic: float = 0, colors: Any = None, **more: Any) -> int:
    factors = {"baseColorFactor": color, "roughnessFactor": roughness, "metallicFactor": metallic}
    texture = {"baseColorTexture": colors} if colors else {}
    return glb.add("materials", pbrMetallicRoughness={**factors, **texture}, **more)


def textured(glb: GlbWriter, name: str, pictures: tuple[Array, Array], roughness: float) -> int:
    return material(glb, roughness=roughness, colors=glb.texture(name, pictures[0]),
                    normalTexture=glb.texture(name + "_normals", pictures[1]))


def on_circle(radius: float, degrees: float, height: float) -> tuple[float, float, float]:
    return radius * np.sin(np.radians(degrees)), height, radius * np.cos(np.radians(degrees))


def disc(radius: float, height: float, tile: float) -> Mesh:
    """Its texture lies flat, and repeats every `tile` metres."""
    mesh = lathe(np.stack([np.linspace(radius, 0, 5), np.full(5, height)], axis=1), 96)
    mesh.coordinates = mesh.positions[:, ::2] / tile
    return mesh


def column() -> Mesh:
    rise = np.linspace(0, 1, 7)
    flutes = 1 - 0.09 * np.abs(np.sin(np.linspace(0, 16 * np.pi, 65)))
    top = COLUMN_HEIGHT - 0.45
    shaft = lathe(np.stack([0.37 - 0.07 * rise ** 2, 0.3 + (top - 0.3) * rise], axis=1), 64, flutes)
    base = np.concatenate([with_edges([(0.54, 0), (0.54, 0.12), (0.42, 0.12)]),
                           arc((0.4, 0.22), (0.1, 0.1), (-90, 90), 6), np.array([[0.3, 0.32]])])
    capital = np.concatenate([arc((0.27, top + 0.27), (0.22, 0.3), (-90, 0), 5),
                              with_edges([(0.49, top + 0.27), (0.55, top + 0.27), (0.55, COLUMN_HEIGHT)])])
    return merged([shaft, lathe(base, 24), lathe(capital, 24)])


def add_temple(glb: GlbWriter, marble: int, gold: int) -> None:
    steps = [(6.3 - 0.45 * (corner // 2), TERRACE_HEIGHT + 0.3 * ((corner + 1) // 2)) for corner in range(6)]
    glb.node(glb.mesh(lathe(with_edges(steps + [(0, FLOOR_HEIGHT)]), 96, repeats=8), marble))
    one_column = glb.mesh(column(), marble)
    for index in range(12):
        glb.node(one_column, on_circle(COLUMN_RING_RADIUS, 30 * index + 10.6, FLOOR_HEIGHT), turn=index)
    beam = [(0, 1.3), (3.6, 0.9), (3.6, 0), (4.55, 0), (4.55, 0.4), (4.62, 0.4), (4.62, 0.5), (4.5, 0.5),
            (4.5, 1), (4.95, 1.15), (4.95, 1.35), (4.3, 1.45), (4.3, 1.75), (3.9, 1.75)]
    blocks = [moved(lathe(with_edges([(0.1, 0.55), (0.13, 1.05)]), 4), on_circle(4.53, 6 * index, 0))
              for index in range(60)]
    roof = (0, FLOOR_HEIGHT + COLUMN_HEIGHT, 0)
    glb.node(glb.mesh(merged([lathe(with_edges(beam), 96, repeats=8)] + blocks), marble), roof)
    ribs = 1 + 0.025 * (np.arange(145) % 6 == 0)
    dome = lathe(arc((0, 1.75), (4, 3), (0, 90), 20), 144, ribs, repeats=4)
    copper = material(glb, roughness=0.45, colors=glb.texture("copper", textures.copper()))
    glb.node(glb.mesh(dome, copper), roof)
    finial = np.concatenate([np.array([[0.55, 4.7], [0.12, 5]]), arc((0, 5.3), (0.3, 0.3), (-65, 75), 10),
                             np.array([[0, 6.4]])])
    glb.node(glb.mesh(lathe(finial, 24), gold), roof)


def pedestal() -> Mesh:
    corners = [(0.55, 0), (0.55, 0.15), (0.4, 0.25), (0.36, 1), (0.5, 1.1), (0.5, 1.2), (0, 1.2)]
    return lathe(with_edges(corners), 32)


def add_sculpture(glb: GlbWriter, marble: int, gold: int) -> None:
    angle = np.linspace(0, 2 * np.pi, 301)
    radius = 1 + 0.42 * np.cos(3 * angle)
    knot = np.stack([radius * np.sin(2 * angle), -radius * np.cos(2 * angle), 0.5 * np.sin(3 * angle)], 1)
    glb.node(glb.mesh(pedestal(), marble), (0, FLOOR_HEIGHT, 0), 1.1)
    glb.node(glb.mesh(tube(knot, 0.24, 16), gold), (0, FLOOR_HEIGHT + 2.95, 0), turn=0.5)


def add_terrace(glb: GlbWriter, marble: int) -> None:
    paving = textured(glb, "paving", textures.paving(), 0.5)
    glb.node(glb.mesh(disc(TERRACE_RADIUS - 0.6, TERRACE_HEIGHT, 5), paving))
    wall = [(0.9, -2.1), (0.9, 0.15), (0.45, 0.15), (0.45, 0.55), (0, 0.55), (0, 1.05), (-0.6, 1.05),
            (-0.6, 0.9)]
    glb.node(glb.mesh(lathe(with_edges(wall) + (TERRACE_RADIUS, 0), 128, repeats=16), marble))
    stand = glb.mesh(pedestal(), marble)
    globe = lathe(arc((0, 1.9), (0.72, 0.72), (-90, 90), 21), 40)
    tints = [(0.6, 0.02, 0.01), (0.01, 0.12, 0.6), (0.7, 0.3, 0.01), (0.01, 0.4, 0.15)]
    globes = [glb.mesh(globe, material(glb, tint + (0.75,), 0.15, alphaMode="BLEND")) for tint in tints]
    for index in range(8):
        place = on_circle(9.2, 45 * index + 5, TERRACE_HEIGHT)
        glb.node(stand, place)
        glb.node(globes[index % len(globes)], place)


def land() -> tuple[Array, Mesh]:
    """Rings around the temple, which get wider with their distance. Returns the grid too."""
    radii, angles = np.meshgrid(np.geomspace(420, 9, 110), np.linspace(0, 2 * np.pi, 257), indexing="ij")
    x, z = radii * np.sin(angles), radii * np.cos(angles)
    hills = textures.noise(11, 2.1, 1024, least_frequency=5)[np.round(z).astype(int), np.round(x).astype(int)]
    inland = np.hypot(x - 8, z - 22) - 58 + 7 * hills
    heights = np.clip(inland / 9, -2, 1.5) + np.clip(inland / 260, 0, 1) ** 1.5 * (48 + 17 * hills)
    points = np.stack([x, heights, z], axis=-1)
    mesh = from_grid(points, points[..., ::2] / 14, is_closed=True)
    colors = textures.mix((0.06, 0.16, 0.02, 1), (0.26, 0.28, 0.05, 1), 0.5 + 0.3 * hills.ravel())
    for color, share in [((0.27, 0.23, 0.2, 1), (0.88 - mesh.normals[:, 1]) * 9),
                         ((0.62, 0.52, 0.34, 1), 2 - 3 * heights.ravel())]:
        colors += (np.array(color) - colors) * np.clip(share, 0, 1)[:, None]
    mesh.colors = colors
    return points, mesh


def cypress(rings: int, sides: int) -> Mesh:
    rise = np.linspace(0, 1, rings)
    lumps = 1 + 0.1 * textures.noise(12, 1, 32)[:rings, np.arange(sides + 1) % sides]
    profile = np.stack([1.9 * rise ** 0.35 * (1 - rise) ** 0.8, 9 * rise], axis=1)
    return lathe(profile, sides, lumps, repeats=2)


def add_landscape(glb: GlbWriter) -> None:
    points, mesh = land()
    glb.node(glb.mesh(mesh, textured(glb, "ground", textures.ground(), 0.95)))
    leaves = textured(glb, "leaves", textures.leaves(), 0.9)
    near_tree = glb.mesh(cypress(32, 24), leaves)
    for degrees, scale in [(118, 0.72), (162, 0.85), (252, 0.8), (297, 0.7)]:
        glb.node(near_tree, on_circle(9, degrees, TERRACE_HEIGHT), scale, turn=degrees)
    random = np.random.default_rng(13)
    shore = points[(points[..., 1] > 0.9) & (points[..., 1] < 9) & (points[..., 2] < 0)]
    tree = cypress(10, 8)
    forest = [moved(tree, place, random.uniform(0.55, 1.15)) for place in random.choice(shore, 150, False)]
    glb.node(glb.mesh(merged(forest), leaves))
    water = material(glb, (0.004, 0.06, 0.09, 0.93), 0.12, alphaMode="BLEND",
                     normalTexture=glb.texture("ripples", textures.ripples()))
    # Its centre is behind the globes, so that sorting draws it first.
    glb.node(glb.mesh(disc(130, 0, 16), water), (0, 0, -25))


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    glb = GlbWriter()
    marble = material(glb, roughness=0.4, colors=glb.texture("marble", textures.marble()))
    gold = material(glb, (1, 0.7, 0.25, 1), 0.3, metallic=1)
    add_temple(glb, marble, gold)
    add_sculpture(glb, marble, gold)
    add_terrace(glb, marble)
    add_landscape(glb)
    glb.write(folder / "temple.glb")
    for pattern in ("*.yaml", "*.hlsl"):
        for source in Path(__file__).parent.glob(pattern):
            shutil.copyfile(source, folder / source.name)
    print(f"{folder / 'temple.glb'} has {glb.triangles} triangles")


if __name__ == "__main__":
    main()
