"""Writes meshes, materials and pictures into one binary glTF file."""

import io
import json
import struct
from pathlib import Path
from typing import Any, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from meshes import Array, Mesh

COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}


class GlbWriter:
    def __init__(self) -> None:
        self.parts: dict[str, list[dict[str, Any]]] = {}
        self.data = bytearray()
        self.triangles = 0

    def add(self, kind: str, **part: Any) -> int:
        self.parts.setdefault(kind, []).append(part)
        return len(self.parts[kind]) - 1

    def view(self, data: bytes) -> int:
        offset = len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data))

    def accessor(self, values: NDArray[Any], **more: Any) -> int:
        return self.add("accessors", bufferView=self.view(values.tobytes()), count=len(values),
                        componentType=COMPONENT_TYPES[values.dtype.name],
                        type="SCALAR" if values.ndim == 1 else f"VEC{values.shape[1]}", **more)

    def texture(self, name: str, colors: Array) -> dict[str, int]:
        """Returns what a material refers to it with."""
        file = io.BytesIO()
        Image.fromarray(as_bytes(colors)).save(file, "PNG", compress_level=1)
        image = self.add("images", name=name, mimeType="image/png", bufferView=self.view(file.getvalue()))
        return {"index": self.add("textures", source=image)}

    def mesh(self, mesh: Mesh, material: int) -> int:
        positions = mesh.positions.astype(np.float32)
        bounds = {"min": positions.min(0).tolist(), "max": positions.max(0).tolist()}
        attributes = {
            "POSITION": self.accessor(positions, **bounds),
            "NORMAL": self.accessor(mesh.normals.astype(np.float32)),
            "TEXCOORD_0": self.accessor(mesh.coordinates.astype(np.float32))}
        if mesh.colors is not None:
            attributes["COLOR_0"] = self.accessor(as_bytes(mesh.colors), normalized=True)
        index_type = "uint16" if len(positions) < 65535 else "uint32"
        indices = self.accessor(mesh.triangles.ravel().astype(index_type))
        return self.add("meshes", primitives=[{"attributes": attributes, "indices": indices,
                                               "material": material}])

    def node(self, mesh: int, at: Sequence[float] = (0, 0, 0), scale: float = 1, turn: float = 0) -> None:
        """`turn` is an angle around y."""
        self.add("nodes", mesh=mesh, translation=list(at), scale=[scale] * 3,
                 rotation=[0, np.sin(turn / 2), 0, np.cos(turn / 2)])
        indices = self.parts["meshes"][mesh]["primitives"][0]["indices"]
        self.triangles += self.parts["accessors"][indices]["count"] // 3

    def write(self, path: Path) -> None:
        scene = {"nodes": list(range(len(self.parts["nodes"])))}
        text = json.dumps({"asset": {"version": "2.0"}, "buffers": [{"byteLength": len(self.data)}],
                           "scene": 0, "scenes": [scene], **self.parts}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def as_bytes(values: Array) -> NDArray[np.uint8]:
    rounded: NDArray[np.uint8] = np.round(np.clip(values, 0, 1) * 255).astype(np.uint8)
    return rounded
