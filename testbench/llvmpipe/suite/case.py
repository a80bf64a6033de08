"""A case: a few steps with resources of their own, so that many cases fit into one scenario."""
import dataclasses
import zlib
from pathlib import Path
from typing import Any, Callable, Iterable, Optional

import numpy as np

from reference.formats import FORMATS, Array, Format
from reference.picture import Picture, write_dds

from . import meshes

SHADERS = Path(__file__).resolve().parent.parent / "shaders"
EDGE = 64


@dataclasses.dataclass
class Output:
    """A resource to compare. A buffer counts as one row of pixels."""
    name: str
    format: Format
    width: int
    height: int
    shows_drawing: bool = True  # its changed pixels count as drawn


class Case:
    def __init__(self, name: str):
        self.name = name
        self.random = np.random.default_rng(zlib.crc32(name.encode()))
        self.size = (EDGE, EDGE)
        self.difference: Optional[str] = None  # the kind of known difference that it can show
        self.resources: dict[str, Any] = {}
        self.kernels: dict[str, Any] = {}
        self.files: dict[str, bytes] = {}
        self.outputs: list[Output] = []
        self.preparation: list[Any] = []
        self.steps: list[Any] = []  # what these change in the outputs is the case's drawn share
        self._resolves: list[Any] = []

    def choice(self, values: Iterable[Any]) -> Any:
        listed = list(values)
        return listed[self.random.integers(len(listed))]

    def chance(self, probability: float) -> bool:
        return bool(self.random.random() < probability)

    def numbers(self, low: float, high: float, *shape: int) -> Any:
        """Random numbers as a scenario takes them: one, or nested lists."""
        return np.round(self.random.uniform(low, high, shape), 3).tolist()

    def resource(self, **keys: Any) -> str:
        name = f"{self.name.replace('/', '_')}_{len(self.resources)}"
        self.resources[name] = keys
        return name

    def _file(self, suffix: str, data: bytes) -> dict[str, str]:
        name = f"{self.name.replace('/', '_')}_{len(self.files)}{suffix}"
        self.files[name] = data
        return {"file": name}

    def buffer(self, values: Array) -> str:
        data = values.tobytes() + bytes(-values.nbytes % 4)
        return self.resource(size=len(data), init=self._file(".bin", data))

    def texture(self, picture: Picture) -> str:
        return self.resource(init=self._file(".dds", write_dds(picture)), mips=len(picture.mips))

    def output_buffer(self, format: str, count: int) -> str:
        name = self.resource(size=count * FORMATS[format].size)
        self.outputs.append(Output(name, FORMATS[format], count, 1))
        return name

    def surface(self, format: str = "rgba8", samples: int = 1, **keys: Any) -> str:
        """It starts as zeros, and is compared unless it is multisampled."""
        name = self.resource(width=self.size[0], height=self.size[1], format=format, samples=samples, **keys)
        if samples == 1:
            self.outputs.append(Output(name, FORMATS[format], *self.size))
        return name

    def target(self, format: str = "rgba8", samples: int = 1, color: Any = None, **keys: Any) -> str:
        """It starts cleared. If it is multisampled, its resolved copy is compared."""
        name = self.surface(format, samples, **keys)
        usual: Any = [1, 2, 3, 4] if FORMATS[format].is_integer else [0.125, 0.25, 0.375, 0.625]
        self.preparation.append({"clear": {"target": name, "color": color or usual}})
        if samples > 1:
            self._resolves.append({"resolve": {"from": name, "to": self.surface(format)}})
        return name

    def depth(self, format: str = "d32f", samples: int = 1, depth: float = 1, **keys: Any) -> str:
        name = self.surface(format, samples, **keys)
        stencil = {"stencil": 0} if FORMATS[format].has_stencil else {}
        self.preparation.append({"clear": {"target": name, "depth": depth, **stencil}})
        return name

    def kernel(self, file: str, entry: str = "main", **defines: int) -> str:
        name = "_".join([file.replace(".", "_"), entry, *map(str, defines.values())])
        self.kernels[name] = {"source": str(SHADERS / file), "entry": entry, "defines": defines}
        return name

    def attributes(self, mesh: meshes.Mesh) -> dict[str, Any]:
        """One buffer with the three attributes of each vertex together."""
        buffer = self.buffer(np.hstack([mesh.positions, mesh.colors, mesh.uvs]).astype("f4"))
        return {semantic: {"from": buffer, "offset": 16 * index, "stride": 48}
                for index, semantic in enumerate(["POSITION", "COLOR", "TEXCOORD0"])}

    def draw_step(self, mesh: meshes.Mesh, pixel: Optional[str] = "shaded", vertex: str = "plain",
                  **keys: Any) -> dict[str, Any]:
        """`pixel` and `vertex` are entry points in pixel.hlsl and vertex.hlsl. `keys` override the rest."""
        draw: dict[str, Any] = {"geometry": {"count": len(mesh.positions), "topology": mesh.topology}}
        if mesh.indices is not None:
            draw |= {"indices": self.buffer(mesh.indices), "index_size": mesh.indices.itemsize}
            draw["geometry"]["count"] = len(mesh.indices)
        draw["geometry"] |= keys.pop("geometry", {})
        draw["attributes"] = keys.pop("attributes", None) or self.attributes(mesh)
        if "vertex_kernel" not in keys:
            draw["vertex_kernel"] = self.kernel("vertex.hlsl", vertex)
        if pixel and "pixel_kernel" not in keys:
            draw["pixel_kernel"] = self.kernel("pixel.hlsl", pixel)
        if "target" not in keys:
            draw["target"] = self.target()
        return {"draw": draw | {key: value for key, value in keys.items() if value or key != "target"}}

    def draw(self, mesh: meshes.Mesh, pixel: Optional[str] = "shaded", vertex: str = "plain",
             **keys: Any) -> None:
        self.steps.append(self.draw_step(mesh, pixel, vertex, **keys))

    def backdrop(self, **keys: Any) -> None:
        """Gives the targets varied content for the draws under test to meet."""
        self.preparation.append(self.draw_step(meshes.triangles(self.random, 6, reach=1.5), **keys))

    def show_stencil(self, depth: str) -> None:
        """Paints the eight bits of each stencil value into a target of their own."""
        target = self.target(samples=self.resources[depth]["samples"], color=[0, 0, 0, 0])
        self.outputs[-1].shows_drawing = False
        for bit in range(8):
            color = np.identity(4)[bit % 4] * (0.2 if bit < 4 else 0.6)
            self.draw(meshes.fullscreen(color), "flat_shaded", target=target, depth=depth,
                      depth_test="always", depth_write=False, blend="add",
                      stencil={"test": "equal", "reference": 255, "read_mask": 1 << bit})

    def phases(self) -> tuple[list[Any], list[Any]]:
        return self.preparation + self._resolves, self.steps + self._resolves


CASES: dict[str, Callable[[Case], None]] = {}


def cases(name: str, *variants: Any) -> Callable[[Callable[..., None]], None]:
    """Registers a function as the case `name`, or as a case for each variant, which gives its arguments."""
    def register(function: Callable[..., None]) -> None:
        def add(arguments: tuple[Any, ...]) -> None:
            suffix = "_".join(str(argument).lower() for argument in arguments).replace(".", "_")
            CASES[f"{name}/{suffix}" if suffix else name] = lambda case: function(case, *arguments)

        for variant in variants or [()]:
            add(variant if isinstance(variant, tuple) else (variant,))
    return register
