"""Reads the primitives of a `.gltf` or `.glb` file, with their transforms and materials."""
import base64
import dataclasses
import json
import struct
import urllib.parse
from pathlib import Path
from typing import Any, Iterator

import numpy as np

from .formats import Array
from .keys import Unsupported
from .spirv import plain_semantic

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "i2", 5123: "u2", 5125: "u4", 5126: "f4"}
_CHANNELS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_TOPOLOGIES = {0: "point_list", 1: "line_list", 3: "line_strip", 4: "triangle_list", 5: "triangle_strip",
               6: "triangle_fan"}


@dataclasses.dataclass
class Primitive:
    world: Array
    topology: str
    indices: Array
    attributes: dict[str, Array]  # floats, by semantic
    material: dict[str, Any]


def _local_matrix(node: dict[str, Any]) -> Array:
    if "matrix" in node:
        return np.array(node["matrix"]).reshape(4, 4).T
    x, y, z, w = node.get("rotation", [0, 0, 0, 1])
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.identity(4)
    matrix[:3, :3] = (np.identity(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", [1, 1, 1])
    matrix[:3, 3] = node.get("translation", [0, 0, 0])
    return matrix


class Gltf:
    def __init__(self, file: Path):
        self._folder = file.parent
        text, binary = file.read_bytes(), b""
        if text.startswith(b"glTF"):
            end = 20 + struct.unpack_from("<I", text, 12)[0]
            text, binary = text[20:end], text[end + 8:]
        self._json = json.loads(text)
        if required := set(self._json.get("extensionsRequired", [])) - {"KHR_lights_punctual"}:
            raise Unsupported(f"the reference lacks {required}")
        self._buffers = [self._load(buffer["uri"]) if "uri" in buffer else binary
                         for buffer in self._json["buffers"]]
        roots = self._json["scenes"][self._json.get("scene", 0)]["nodes"]
        self.primitives = list(self._walk(roots, np.identity(4)))

    def image_of(self, texture: int) -> bytes:
        image = self._json["images"][self._json["textures"][texture]["source"]]
        return self._load(image["uri"]) if "uri" in image else self._view(image["bufferView"])

    def _load(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        return (self._folder / urllib.parse.unquote(uri)).read_bytes()

    def _view(self, index: int) -> bytes:
        view = self._json["bufferViews"][index]
        start = view.get("byteOffset", 0)
        return bytes(self._buffers[view["buffer"]][start:start + view["byteLength"]])

    def _accessor(self, index: int) -> Array:
        accessor = self._json["accessors"][index]
        if "sparse" in accessor:
            raise Unsupported("the reference has no sparse accessors")
        dtype, channels = np.dtype(_COMPONENTS[accessor["componentType"]]), _CHANNELS[accessor["type"]]
        view = self._json["bufferViews"][accessor["bufferView"]]
        stride = view.get("byteStride", dtype.itemsize * channels)
        values: Array = np.ndarray((accessor["count"], channels), dtype, self._view(accessor["bufferView"]),
                                   accessor.get("byteOffset", 0), (stride, dtype.itemsize))
        return np.maximum(values / np.iinfo(dtype).max, -1) if accessor.get("normalized") else values

    def _walk(self, nodes: list[int], parent: Array) -> Iterator[Primitive]:
        for node in (self._json["nodes"][index] for index in nodes):
            if "skin" in node:
                raise Unsupported("the reference has no skins")
            world = parent @ _local_matrix(node)
            for part in self._json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
                attributes = {plain_semantic(name.replace("_", "")): self._accessor(index).astype("f4")
                              for name, index in part["attributes"].items()}
                indices = (self._accessor(part["indices"]).ravel() if "indices" in part else
                           np.arange(len(attributes["POSITION0"])))
                yield Primitive(world, _TOPOLOGIES[part.get("mode", 4)], indices.astype("u4"), attributes,
                                self._json["materials"][part["material"]] if "material" in part else {})
            yield from self._walk(node.get("children", []), world)
