"""Draws a glTF scene, with the attributes and arguments that docs/scenes.md gives a shader."""
import itertools
from pathlib import Path
from typing import Any, Optional

import numpy as np
from OpenGL import GL

from .arguments import Binding
from .camera import camera_arguments, transform
from .context import enable
from .formats import FORMATS, Array
from .gltf import Gltf, Primitive
from .keys import Keys, Unsupported, as_list
from .picture import Picture, read_picture, set_mip_count
from .program import Program
from .resources import Buffer, Resources, Surface
from .vertex_input import DrawCall, bind_attributes

# The argument, glTF's name, and its default.
_FACTORS = [("base_color_factor", "baseColorFactor", [1, 1, 1, 1]), ("metallic_factor", "metallicFactor", 1),
            ("roughness_factor", "roughnessFactor", 1), ("emissive_factor", "emissiveFactor", [0, 0, 0])]
# The argument, glTF's name, and the format.
_TEXTURES = [("base_color_texture", "baseColorTexture", "rgba8_srgb"),
             ("metallic_roughness_texture", "metallicRoughnessTexture", "rgba8"),
             ("normal_texture", "normalTexture", "rgba8"), ("occlusion_texture", "occlusionTexture", "rgba8"),
             ("emissive_texture", "emissiveTexture", "rgba8_srgb")]
_MISSING_ATTRIBUTES = {"TEXCOORD0": [0, 0], "TEXCOORD1": [0, 0], "COLOR0": [1, 1, 1, 1]}


def _box_around(points: Array) -> Array:
    return np.array(list(itertools.product(*zip(points.min(axis=0), points.max(axis=0)))))


def _draw_primitive(primitive: Primitive, program: Program) -> None:
    buffers, attributes = {}, {}
    for semantic in program.inputs:
        values = primitive.attributes.get(semantic)
        if values is None and semantic not in _MISSING_ATTRIBUTES:
            raise Unsupported(f"a primitive lacks {semantic}, and the reference does not make it")
        stride = 0 if values is None else values[0].nbytes
        values = np.array([_MISSING_ATTRIBUTES[semantic]], "f4") if values is None else values
        buffers[semantic] = Buffer(values.tobytes())
        attributes[semantic] = {"from": semantic, "format": "rgba"[:values.shape[1]] + "32f",
                                "stride": stride}
    bind_attributes(program, attributes, buffers)
    geometry = {"topology": primitive.topology, "count": len(primitive.indices)}
    DrawCall(program, geometry, Buffer(primitive.indices.tobytes()), 4).issue()


class Scene:
    def __init__(self, geometry: dict[str, Any], folder: Path):
        with Keys("geometry", geometry) as keys:
            self._file = Gltf(Path(folder, keys.take("file")))
            self._alpha_modes = as_list(keys.take("alpha_mode", ["opaque", "mask", "blend"]))
        self._textures: dict[tuple[Optional[int], str], Surface] = {}

    def draw(self, draw: Keys, program: Program, aspect: float, resources: Resources) -> None:
        boxes = [transform(primitive.world, _box_around(primitive.attributes["POSITION0"]))
                 for primitive in self._file.primitives]
        args = camera_arguments(draw.take("camera", {}), aspect, _box_around(np.concatenate(boxes)))
        args |= draw.take("args", {})
        culls, front = GL.glIsEnabled(GL.GL_CULL_FACE), GL.glGetInteger(GL.GL_FRONT_FACE)
        for primitive in self._file.primitives:
            if primitive.material.get("alphaMode", "OPAQUE").lower() not in self._alpha_modes:
                continue
            culls_back = GL.glGetInteger(GL.GL_CULL_FACE_MODE) == GL.GL_BACK
            shows_back = culls_back and primitive.material.get("doubleSided")
            enable(GL.GL_CULL_FACE, culls and not shows_back)
            is_mirrored = np.linalg.det(primitive.world) < 0
            GL.glFrontFace(GL.GL_CW if (front == GL.GL_CW) != is_mirrored else GL.GL_CCW)
            with Binding(program, self._arguments(primitive, program) | args, resources):
                _draw_primitive(primitive, program)

    def _arguments(self, primitive: Primitive, program: Program) -> dict[str, Any]:
        material = primitive.material | primitive.material.get("pbrMetallicRoughness", {})
        args = {name: material.get(key, default) for name, key, default in _FACTORS}
        args["world"] = primitive.world
        args["normal_matrix"] = np.linalg.inv(primitive.world).T
        args["alpha_cutoff"] = material.get("alphaCutoff", 0.5) if material.get("alphaMode") == "MASK" else 0
        args["normal_scale"] = material.get("normalTexture", {}).get("scale", 1)
        args["occlusion_strength"] = material.get("occlusionTexture", {}).get("strength", 1)
        for name, key, format in _TEXTURES:
            if any(name in declared for _, declared in program.textures):
                args[name] = self._texture(material.get(key, {}).get("index"), name, format)
        return args

    def _texture(self, index: Optional[int], name: str, format: str) -> Surface:
        if (index, name) not in self._textures:
            neutral = bytes([128, 128, 255, 255] if name == "normal_texture" else [255] * 4)
            picture = (Picture(1, 1, FORMATS[format], mips=[neutral]) if index is None else
                       read_picture(self._file.image_of(index)))
            picture.format = FORMATS[format]
            set_mip_count(picture, picture.most_mips)
            self._textures[index, name] = Surface(picture)
        return self._textures[index, name]
