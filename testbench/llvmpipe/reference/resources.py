"""A scenario's buffers and surfaces, as OpenGL objects."""
import ctypes
from pathlib import Path
from typing import Any

import numpy as np
from OpenGL import GL
from OpenGL.raw.GL.VERSION import GL_4_5

from .formats import FORMATS, Array
from .keys import Keys, Unsupported
from .picture import Picture, read_picture, set_mip_count

# These change where the bytes lie and how long they take, but no pixel.
_PLACEMENT_KEYS = ("memory", "esram", "tiling", "compression", "metadata")
_LISTS = {"floats": "f4", "words": "u4", "shorts": "u2", "bytes": "u1"}


class Buffer:
    def __init__(self, data: bytes):
        self.size = len(data)
        self.handle = GL.glGenBuffers(1)
        GL.glBindBuffer(GL.GL_COPY_WRITE_BUFFER, self.handle)
        GL.glBufferData(GL.GL_COPY_WRITE_BUFFER, self.size, data, GL.GL_STATIC_DRAW)

    def __del__(self) -> None:
        GL.glDeleteBuffers(1, [self.handle])

    def read(self) -> bytes:
        GL.glBindBuffer(GL.GL_COPY_READ_BUFFER, self.handle)
        return bytes(GL.glGetBufferSubData(GL.GL_COPY_READ_BUFFER, 0, self.size))


class Surface:
    """It is an array unless it is a volume, and shaders get a view of the type that they declare."""

    def __init__(self, picture: Picture, mips: int = 1, samples: int = 1):
        self.picture, self.format, self.samples = picture, picture.format, samples
        self.mips = max(mips, len(picture.mips))
        self._views: dict[tuple[int, ...], int] = {}
        kind = (GL.GL_TEXTURE_2D_MULTISAMPLE_ARRAY if samples > 1 else
                GL.GL_TEXTURE_3D if picture.is_volume else GL.GL_TEXTURE_2D_ARRAY)
        self.handle = GL.glGenTextures(1)
        GL.glBindTexture(kind, self.handle)
        if samples not in (1, 4):
            raise Unsupported("llvmpipe has 1 or 4 samples")
        if samples > 1:
            GL.glTexStorage3DMultisample(kind, samples, self.format.internal, *picture.size_of(0), True)
        else:
            GL.glTexStorage3D(kind, self.mips, self.format.internal, *picture.size_of(0))
        for mip in range(self.mips):
            self._fill(mip)

    def __del__(self) -> None:
        GL.glDeleteTextures([self.handle, *self._views.values()])

    def _fill(self, mip: int) -> None:
        format, place = self.format, (self.handle, mip, 0, 0, 0, *self.picture.size_of(mip))
        if not self.picture.mips:
            layout = ((GL.GL_DEPTH_STENCIL, GL.GL_UNSIGNED_INT_24_8) if format.has_stencil else
                      (format.layout, format.component))
            GL.glClearTexImage(self.handle, mip, *layout, None)
        elif format.kind == "blocks":
            data = self.picture.mips[mip]
            GL_4_5.glCompressedTextureSubImage3D(*place, format.internal, len(data), data)
        else:
            GL_4_5.glTextureSubImage3D(*place, format.layout, format.component, self.picture.mips[mip])

    def view(self, kind: int, first_mip: int, mips: int, first_layer: int) -> int:
        key = (kind, first_mip, mips, first_layer)
        if key not in self._views:
            is_array = kind in (GL.GL_TEXTURE_2D_ARRAY, GL.GL_TEXTURE_CUBE_MAP_ARRAY)
            faces = 6 if kind == GL.GL_TEXTURE_CUBE_MAP else 1
            self._views[key] = GL.glGenTextures(1)
            GL.glTextureView(self._views[key], kind, self.handle, self.format.internal, first_mip, mips,
                             first_layer, self.picture.layers - first_layer if is_array else faces)
        return self._views[key]

    def read(self) -> bytes:
        """The first layer of the first mip, as rows without gaps."""
        width, height = self.picture.width, self.picture.height
        data = np.zeros(self.format.bytes_of(width, height), "u1")
        GL_4_5.glGetTextureSubImage(self.handle, 0, 0, 0, 0, width, height, 1, self.format.layout,
                                    self.format.component, data.size, ctypes.c_void_p(data.ctypes.data))
        return bytes(data.view("u4") >> 8 if self.format.name == "d24s8" else data)


def flatten(numbers: Any, dtype: str) -> Array:
    if isinstance(numbers, list):
        return np.concatenate([flatten(item, dtype) for item in numbers])
    return np.array(numbers).astype(dtype).ravel()


class Resources:
    def __init__(self, entries: dict[str, Any], folder: Path):
        self.buffers: dict[str, Buffer] = {}
        self.surfaces: dict[str, Surface] = {}
        for name, entry in entries.items():
            with Keys(f"the resource {name}", entry) as keys, Keys("init", keys.take("init", {})) as init:
                for key in _PLACEMENT_KEYS:
                    keys.take(key, None)
                file = Path(folder, init.take("file")) if "file" in init else None
                if file and file.suffix in (".dds", ".png", ".jpg"):
                    self.surfaces[name] = self._read_texture(keys, file)
                elif "width" in keys:
                    picture = Picture(keys.take("width"), keys.take("height", 1),
                                      keys.choose("format", FORMATS, "rgba8"), keys.take("layers", 1))
                    self.surfaces[name] = Surface(picture, keys.take("mips", 1), keys.take("samples", 1))
                else:
                    data = file.read_bytes() if file else b"".join(
                        flatten(init.take(key), _LISTS[key]).tobytes() for key in _LISTS if key in init)
                    self.buffers[name] = Buffer(data.ljust(keys.take("size", 0), b"\0"))

    @staticmethod
    def _read_texture(keys: Keys, file: Path) -> Surface:
        picture = read_picture(file.read_bytes())
        if picture.format.name == "rgba8":
            labels = {name: FORMATS[name] for name in ("rgba8", "rgba8_srgb")}
            picture.format = keys.choose("format", labels, "rgba8")
        keeps_mips = len(picture.mips) > 1 or picture.format.kind == "blocks"
        mips = keys.take("mips", len(picture.mips) if keeps_mips else "all")
        set_mip_count(picture, picture.most_mips if mips == "all" else mips)
        return Surface(picture)

    def read(self, name: str) -> bytes:
        GL.glMemoryBarrier(GL.GL_ALL_BARRIER_BITS)
        return self.surfaces[name].read() if name in self.surfaces else self.buffers[name].read()
