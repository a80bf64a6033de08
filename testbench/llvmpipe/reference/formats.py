"""The formats of surfaces and vertex attributes: their layout, and their names in OpenGL and DXGI."""
import dataclasses
from typing import Any, Iterator

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL

from .context import constant

Array = NDArray[Any]


@dataclasses.dataclass(frozen=True)
class Format:
    name: str
    kind: str  # unorm, srgb, snorm, float, uint, sint, shared_exponent, depth or blocks
    dtype: str  # of a channel, or of a whole pixel if it is packed
    channels: int
    size: int  # bytes in a pixel or a block
    dxgi: int
    internal: int
    layout: int = 0
    component: int = 0
    fields: tuple[tuple[int, int], ...] = ()  # of a packed pixel: each channel's shift and bits

    @property
    def is_integer(self) -> bool:
        return self.kind in ("uint", "sint")

    @property
    def is_narrow(self) -> bool:
        """Whether its colours have fewer than 8 bits."""
        return bool(self.fields) and self.fields[0][1] < 8

    @property
    def has_stencil(self) -> bool:
        return self.name.endswith("s8")

    def bytes_of(self, width: int, height: int) -> int:
        edge = 4 if self.kind == "blocks" else 1
        return -(-width // edge) * -(-height // edge) * self.size

    def decode(self, raw: bytes) -> Array:
        """The last axis has a pixel's channels. sRGB stays encoded, as a picture shows it."""
        values = np.frombuffer(raw, self.dtype)
        if self.fields:
            return np.dstack([self._field(values >> at & 2**bits - 1, bits) for at, bits in self.fields])
        scale = 1 if self.is_integer or values.dtype.kind == "f" else np.iinfo(values.dtype).max
        numbers = values.reshape(-1, self.channels).astype(float) / scale
        return np.asarray(np.maximum(numbers, -1) if self.kind == "snorm" else numbers)

    def _field(self, code: Array, bits: int) -> Array:
        if self.kind == "float":
            return np.asarray((code << 15 - bits).astype("u2").view("f2"), float)
        return np.asarray(code / (1 if self.is_integer else 2**bits - 1))


def _plain_formats() -> Iterator[Format]:
    # DXGI numbers the formats of one layout in a row, with the float first.
    kinds = [("float", "f", "f"), ("unorm", "", "u"), ("uint", "ui", "u"), ("snorm", "_snorm", "i"),
             ("sint", "i", "i")]
    first_numbers = {32: {"rgba": 2, "rgb": 6, "rg": 16, "r": 41}, 16: {"rgba": 10, "rg": 34, "r": 54},
                     8: {"rgba": 29, "rg": 49, "r": 61}}
    components = {"u1": "unsigned_byte", "i1": "byte", "u2": "unsigned_short", "i2": "short", "i4": "int",
                  "u4": "unsigned_int", "f2": "half_float", "f4": "float"}
    irregular = {"rgba8": 28, "r16": 56, "r16ui": 57, "r16_snorm": 58, "r16i": 59}
    for bits, layouts in first_numbers.items():
        for channels, first in layouts.items():
            for number, (kind, suffix, letter) in enumerate(
                    {32: kinds[::2], 16: kinds, 8: kinds[1:]}[bits], first):
                name, dtype = f"{channels}{bits}{suffix}", f"{letter}{bits // 8}"
                layout = ("red" if channels == "r" else channels) + ("_integer" if "int" in kind else "")
                yield Format(name, kind, dtype, len(channels), len(channels) * bits // 8,
                             irregular.get(name, number), constant(name), constant(layout),
                             constant(components[dtype]))


def _block_formats() -> Iterator[Format]:
    # PyOpenGL keeps the S3TC constants in modules of their own.
    for name, size, dxgi, internal in [
            ("bc1", 8, 71, 0x83F1), ("bc1_srgb", 8, 72, 0x8C4D), ("bc2", 16, 74, 0x83F2),
            ("bc2_srgb", 16, 75, 0x8C4E), ("bc3", 16, 77, 0x83F3), ("bc3_srgb", 16, 78, 0x8C4F),
            ("bc4", 8, 80, GL.GL_COMPRESSED_RED_RGTC1),
            ("bc4_snorm", 8, 81, GL.GL_COMPRESSED_SIGNED_RED_RGTC1),
            ("bc5", 16, 83, GL.GL_COMPRESSED_RG_RGTC2),
            ("bc5_snorm", 16, 84, GL.GL_COMPRESSED_SIGNED_RG_RGTC2),
            ("bc6h", 16, 95, GL.GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT),
            ("bc6h_signed", 16, 96, GL.GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT),
            ("bc7", 16, 98, GL.GL_COMPRESSED_RGBA_BPTC_UNORM),
            ("bc7_srgb", 16, 99, GL.GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM)]:
        yield Format(name, "blocks", "u1", 4, size, dxgi, internal)


_RGB10A2 = ((0, 10), (10, 10), (20, 10), (30, 2))
_BGRA = ((16, 8), (8, 8), (0, 8), (24, 8))
FORMATS = {format.name: format for format in [
    *_plain_formats(), *_block_formats(),
    Format("rgba8_srgb", "srgb", "u1", 4, 4, 29, GL.GL_SRGB8_ALPHA8, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE),
    Format("bgra8", "unorm", "u4", 4, 4, 87, GL.GL_RGBA8, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, _BGRA),
    Format("bgra8_srgb", "srgb", "u4", 4, 4, 91, GL.GL_SRGB8_ALPHA8, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, _BGRA),
    Format("b5g6r5", "unorm", "u2", 3, 2, 85, GL.GL_RGB565, GL.GL_RGB, GL.GL_UNSIGNED_SHORT_5_6_5,
           ((11, 5), (5, 6), (0, 5))),
    Format("rgb10a2", "unorm", "u4", 4, 4, 24, GL.GL_RGB10_A2, GL.GL_RGBA, GL.GL_UNSIGNED_INT_2_10_10_10_REV,
           _RGB10A2),
    Format("rgb10a2ui", "uint", "u4", 4, 4, 25, GL.GL_RGB10_A2UI, GL.GL_RGBA_INTEGER,
           GL.GL_UNSIGNED_INT_2_10_10_10_REV, _RGB10A2),
    Format("b5g5r5a1", "unorm", "u2", 4, 2, 86, GL.GL_RGB5_A1, GL.GL_BGRA, GL.GL_UNSIGNED_SHORT_1_5_5_5_REV,
           ((10, 5), (5, 5), (0, 5), (15, 1))),
    Format("b4g4r4a4", "unorm", "u2", 4, 2, 115, GL.GL_RGBA4, GL.GL_BGRA, GL.GL_UNSIGNED_SHORT_4_4_4_4_REV,
           ((8, 4), (4, 4), (0, 4), (12, 4))),
    Format("rgb9e5", "shared_exponent", "u4", 3, 4, 67, GL.GL_RGB9_E5, GL.GL_RGB,
           GL.GL_UNSIGNED_INT_5_9_9_9_REV, ((0, 9), (9, 9), (18, 9))),
    Format("r11g11b10f", "float", "u4", 3, 4, 26, GL.GL_R11F_G11F_B10F, GL.GL_RGB,
           GL.GL_UNSIGNED_INT_10F_11F_11F_REV, ((0, 11), (11, 11), (22, 10))),
    Format("d16", "depth", "u2", 1, 2, 55, GL.GL_DEPTH_COMPONENT16, GL.GL_DEPTH_COMPONENT,
           GL.GL_UNSIGNED_SHORT),
    Format("d24s8", "depth", "u4", 1, 4, 45, GL.GL_DEPTH24_STENCIL8, GL.GL_DEPTH_COMPONENT,
           GL.GL_UNSIGNED_INT, ((0, 24),)),
    Format("d32f", "depth", "f4", 1, 4, 40, GL.GL_DEPTH_COMPONENT32F, GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT),
    Format("d32fs8", "depth", "f4", 1, 4, 20, GL.GL_DEPTH32F_STENCIL8, GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT),
]}
