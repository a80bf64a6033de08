"""Pictures in the host's memory: reads PNG, JPEG and DDS, writes DDS, and makes mips."""
import dataclasses
import io
import struct

import numpy as np
from PIL import Image

from .formats import FORMATS, Array, Format
from .keys import Unsupported

# Flags, height, width, pitch, depth and mips; the pixel format; its capabilities; and the DX10 header.
_DDS_HEADER = struct.Struct("<4s7I44x2I4s20x2I12x5I")
_DDS_VOLUME, _DDS_CUBE = 4, 4


@dataclasses.dataclass
class Picture:
    width: int
    height: int
    format: Format
    layers: int = 1  # a cube has six; of a volume, its depth
    is_volume: bool = False
    mips: list[bytes] = dataclasses.field(default_factory=list)  # each has its layers in a row

    @property
    def most_mips(self) -> int:
        return max(self.width, self.height, self.layers if self.is_volume else 1).bit_length()

    def size_of(self, mip: int) -> tuple[int, int, int]:
        return (max(self.width >> mip, 1), max(self.height >> mip, 1),
                max(self.layers >> mip, 1) if self.is_volume else self.layers)

    def pieces(self, mips: int) -> list[tuple[int, slice]]:
        """The parts of the mips, in a DDS file's order: an array has all mips of one layer together."""
        sizes = [self.format.bytes_of(*self.size_of(mip)[:2]) for mip in range(mips)]
        if self.is_volume:
            return [(mip, slice(0, size * self.size_of(mip)[2])) for mip, size in enumerate(sizes)]
        return [(mip, slice(layer * size, (layer + 1) * size))
                for layer in range(self.layers) for mip, size in enumerate(sizes)]


def write_dds(picture: Picture) -> bytes:
    depth, layers = (picture.layers, 1) if picture.is_volume else (1, picture.layers)
    header = _DDS_HEADER.pack(b"DDS ", 124, 0x821007 if picture.is_volume else 0x21007, picture.height,
                              picture.width, 0, depth, len(picture.mips), 32, 4, b"DX10", 0x401008,
                              0x200000 if picture.is_volume else 0, picture.format.dxgi,
                              _DDS_VOLUME if picture.is_volume else 3, 0, layers, 0)
    return header + b"".join(picture.mips[mip][part] for mip, part in picture.pieces(len(picture.mips)))


def read_picture(file: bytes) -> Picture:
    if not file.startswith(b"DDS "):
        image = Image.open(io.BytesIO(file)).convert("RGBA")
        return Picture(image.width, image.height, FORMATS["rgba8"], mips=[image.tobytes()])
    (_, _, _, height, width, _, depth, mips, _, _, code, _, _,
     dxgi, dimension, flags, layers, _) = _DDS_HEADER.unpack_from(file)
    if code != b"DX10":
        raise Unsupported("the reference reads only DDS files with a DX10 header")
    is_volume = dimension == _DDS_VOLUME
    picture = Picture(width, height, next(format for format in FORMATS.values() if format.dxgi == dxgi),
                      depth if is_volume else layers * (6 if flags & _DDS_CUBE else 1), is_volume,
                      [b""] * max(mips, 1))
    texels = io.BytesIO(file[_DDS_HEADER.size:])
    for mip, part in picture.pieces(len(picture.mips)):
        picture.mips[mip] += texels.read(part.stop - part.start)
    return picture


def _halve(texels: Array, axis: int) -> Array:
    """Each new texel is the mean of the area that it covers."""
    old = texels.shape[axis]
    new = max(old // 2, 1)
    texels = np.moveaxis(texels, axis, 0)
    sums = np.concatenate([np.zeros_like(texels[:1]), np.cumsum(texels, axis=0)])
    edges = np.arange(new + 1) * old / new
    whole = np.minimum(edges.astype(int), old - 1)
    areas = sums[whole] + (edges - whole)[:, None, None] * texels[whole]
    return np.moveaxis(np.diff(areas, axis=0) * new / old, 0, axis)


def set_mip_count(picture: Picture, count: int) -> None:
    """Drops mips, or makes the missing ones with a box filter, in linear light."""
    del picture.mips[count:]
    if len(picture.mips) == count:
        return
    if picture.format.name not in ("rgba8", "rgba8_srgb") or picture.layers > 1:
        raise Unsupported("the reference makes mips only for one layer of rgba8")
    is_srgb = np.array([1, 1, 1, 0], bool) & (picture.format.kind == "srgb")
    while len(picture.mips) < count:
        width, height, _ = picture.size_of(len(picture.mips) - 1)
        codes = picture.format.decode(picture.mips[-1]).reshape(height, width, 4)
        decoded = np.where(codes <= 0.04045, codes / 12.92, ((codes + 0.055) / 1.055)**2.4)
        light = np.maximum(_halve(_halve(np.where(is_srgb, decoded, codes), 0), 1), 0)
        encoded = np.where(light <= 0.0031308, light * 12.92, 1.055 * light**(1 / 2.4) - 0.055)
        picture.mips.append((np.where(is_srgb, encoded, light) * 255 + 0.5).astype("u1").tobytes())
