"""Random textures. Each mip and layer has content of its own, so that a wrong one shows."""
import numpy as np
from numpy.random import Generator

from reference.formats import FORMATS, Array, Format
from reference.picture import Picture


def _waves(random: Generator, size: tuple[int, int, int], channels: int) -> Array:
    """From 0 to 1: a wave for each channel, with noise on top, as a photograph has."""
    z, y, x = (axis[..., None] for axis in np.indices(size[::-1]))
    phase = (x * random.integers(0, 3, channels) / size[0] + y * random.integers(1, 3, channels) / size[1] +
             random.random((size[2], channels))[z[..., 0]])
    return np.asarray(0.5 + 0.4 * np.sin(2 * np.pi * phase) + random.uniform(-0.1, 0.1, phase.shape))


def encode(values: Array, format: Format) -> Array:
    """Spreads numbers from 0 to 1 over the format's range, or leaves them as they are for floats."""
    if format.fields:
        words = np.zeros(values.shape[:-1], format.dtype)
        for channel, (shift, bits) in enumerate(format.fields):
            codes = (values[..., channel].astype("f2").view("u2") >> 15 - bits if format.kind == "float" else
                     np.round(values[..., channel] * (2**bits - 1)))
            words |= codes.astype(format.dtype) << shift
        if format.kind == "shared_exponent":
            words |= np.where(values[..., 0] < 0.5, 14, 15).astype("u4") << 27
        return words
    if np.dtype(format.dtype).kind == "f":
        return values.astype(format.dtype)
    limits = np.iinfo(format.dtype)
    return np.asarray(np.round(limits.min + values * (limits.max - limits.min)).astype(format.dtype))


def _dim_bc6h_block(random: Generator, is_signed: bool) -> bytes:
    """In mode 11, with six endpoint values of 10 bits, none of which stands for more than 1."""
    values = (random.integers(200, 247, 6) * random.choice([-1, 1], 6) if is_signed else
              random.integers(400, 495, 6))
    endpoints = sum((int(value) & 0x3FF) << 10 * index for index, value in enumerate(values))
    return (0b00011 | endpoints << 5 | int(random.integers(2**63)) << 65).to_bytes(16, "little")


def _blocks(random: Generator, format: Format, count: int, has_full_range: bool) -> bytes:
    """Any bits are a valid block."""
    if format.name.startswith("bc6h") and not has_full_range:
        return b"".join(_dim_bc6h_block(random, "signed" in format.name) for _ in range(count))
    blocks = random.integers(0, 256, (count, format.size), "u1")
    if format.name.startswith("bc7"):
        # The lowest set bit gives the mode, so random bits would seldom reach the later modes.
        modes = random.integers(0, 8, count, "u1")
        blocks[:, 0] = (blocks[:, 0] | 1) << modes
    return blocks.tobytes()


def random_picture(random: Generator, format: str = "rgba8", size: tuple[int, int, int] = (32, 32, 1),
                   has_mips: bool = False, is_volume: bool = False, has_full_range: bool = False) -> Picture:
    """Values stay within 1, which the tolerance presumes, unless `has_full_range` lets BC6H reach 65,504."""
    picture = Picture(size[0], size[1], FORMATS[format], size[2], is_volume)
    for mip in range(picture.most_mips if has_mips else 1):
        width, height, layers = picture.size_of(mip)
        if picture.format.kind == "blocks":
            count = picture.format.bytes_of(width, height) * layers // picture.format.size
            picture.mips.append(_blocks(random, picture.format, count, has_full_range))
        else:
            values = _waves(random, (width, height, layers), picture.format.channels)
            picture.mips.append(encode(values, picture.format).tobytes())
    return picture
