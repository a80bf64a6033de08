"""Textures that tile, made from filtered noise. Each has rows of sRGB colours or of normals, from 0 to 1."""

import numpy as np

from meshes import Array, unit

SIZE = 512


def noise(seed: int, falloff: float, size: int = SIZE, least_frequency: float = 1) -> Array:
    """With a mean of 0 and a deviation of 1. Amplitudes go with the frequency to the power of -`falloff`."""
    along = np.fft.fftfreq(size, 1 / size)
    frequencies = np.hypot(along, along[:, None])
    weights = (frequencies >= least_frequency) / np.maximum(frequencies, 1) ** falloff
    white = np.random.default_rng(seed).standard_normal((size, size))
    values: Array = np.fft.ifft2(np.fft.fft2(white) * weights).real
    return values / float(values.std())


def mix(first: tuple[float, ...], second: tuple[float, ...], share: Array) -> Array:
    colors: Array = np.array(first, float) + np.subtract(second, first) * np.clip(share, 0, 1)[..., None]
    return colors


def normals_of(heights: Array) -> Array:
    """Heights are in texels. Green points up the picture, as in glTF."""
    right, down = ((np.roll(heights, -1, axis) - np.roll(heights, 1, axis)) / 2 for axis in (1, 0))
    return unit(np.stack([-right, down, np.ones_like(heights)], axis=-1)) / 2 + 0.5


def marble() -> Array:
    veins = np.exp(-np.abs(noise(1, 1.9, least_frequency=2)) * 9)
    return mix((0.91, 0.88, 0.82), (0.62, 0.58, 0.53), 0.45 * veins + 0.1 + 0.06 * noise(2, 1))


def paving() -> tuple[Array, Array]:
    """The colours and the normals of eight rows of slabs."""
    rows, columns = np.mgrid[0:SIZE, 0:SIZE] * 8 / SIZE
    columns = (columns + np.floor(rows) % 2) / 2 % 4
    edge = np.minimum(0.5 - np.abs(rows % 1 - 0.5), 1 - 2 * np.abs(columns % 1 - 0.5))
    slab = np.clip((edge - 0.015) / 0.05, 0, 1)
    shade = np.random.default_rng(3).random((8, 4))[rows.astype(int), columns.astype(int)]
    colors = mix((0.62, 0.47, 0.36), (0.82, 0.72, 0.58), shade + 0.15 * noise(4, 1.1))
    return colors * (0.5 + 0.5 * slab[..., None]), normals_of(2.5 * slab + 0.7 * noise(5, 1.5))


def ground() -> tuple[Array, Array]:
    """Grey, for the colours of the vertices to tint, and its normals."""
    grain = noise(6, 1.1, least_frequency=3)
    bumps = noise(7, 1.6, least_frequency=4)
    return mix((0.6, 0.6, 0.6), (1, 1, 1), 0.6 + 0.2 * grain), normals_of(3 * bumps)


def leaves() -> tuple[Array, Array]:
    clumps = noise(8, 1.3, least_frequency=12)
    return mix((0.1, 0.2, 0.08), (0.36, 0.48, 0.17), 0.5 + 0.25 * clumps), normals_of(3 * clumps)


def copper() -> Array:
    return mix((0.25, 0.47, 0.44), (0.4, 0.6, 0.53), 0.5 + 0.25 * noise(9, 1.3, least_frequency=3))


def ripples() -> Array:
    return normals_of(0.5 * noise(10, 2.6, least_frequency=6))
