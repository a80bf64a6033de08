"""Plays the steps of a scenario's graphics stream on llvmpipe."""
from pathlib import Path
from typing import Any, Callable

from OpenGL import GL

from . import raster_state, targets
from .arguments import Binding
from .blend_state import set_blending
from .context import enable, open_context
from .keys import Keys, Unsupported, as_list
from .program import Pipeline, link
from .resources import Resources
from .scene import Scene
from .stream_out import streaming
from .translate import Source
from .vertex_input import DrawCall, bind_attributes

_STAGES = {"vertex_kernel": "vert", "hull_kernel": "tesc", "domain_kernel": "tese", "geometry_kernel": "geom",
           "pixel_kernel": "frag"}


class Player:
    def __init__(self, resources: dict[str, Any], kernels: dict[str, Any], folder: Path,
                 corrections: frozenset[str]):
        """Takes a scenario's maps of those names. Paths count from `folder`."""
        open_context()
        self.resources = Resources(resources, folder)
        self._kernels, self._folder, self._corrections = kernels, folder, corrections

    def play(self, step: Any) -> None:
        [(kind, given)] = step.items() if isinstance(step, dict) else [(step, {})]
        GL.glMemoryBarrier(GL.GL_ALL_BARRIER_BITS)
        if kind in ("barrier", "flush_gpu_caches"):
            return
        kinds: dict[str, Callable[[Keys], None]] = {
            "clear": lambda keys: targets.clear(keys, self.resources),
            "resolve": lambda keys: targets.resolve(keys, self.resources),
            "draw": self._draw, "dispatch": self._dispatch}
        if kind not in kinds:
            raise Unsupported(f"the reference has no step '{kind}'")
        with Keys(kind, given) as keys:
            keys.take("name", None)
            keys.take("isolate", None)
            kinds[kind](keys)

    def _source(self, kernel: str, stage: str) -> Source:
        with Keys(f"the kernel {kernel}", self._kernels[kernel]) as keys:
            return Source(Path(self._folder, keys.take("source")).resolve(), keys.take("entry", "main"),
                          tuple(f"{name}={value}" for name, value in keys.take("defines", {}).items()), stage)

    def _dispatch(self, keys: Keys) -> None:
        program = link(Pipeline((self._source(keys.take("kernel"), "comp"),)))
        with Binding(program, keys.take("args", {}), self.resources):
            GL.glDispatchCompute(*(as_list(keys.take("groups")) + [1, 1])[:3])

    def _draw(self, keys: Keys) -> None:
        if "vertex_kernel" not in keys:
            raise Unsupported("the reference needs a compiled vertex shader")
        colors = [self.resources.surfaces[name] for name in as_list(keys.take("target", None))]
        depth = self.resources.surfaces[keys.take("depth")] if "depth" in keys else None
        targets.attach(colors, depth)
        first = colors[0] if colors else depth
        enable(GL.GL_RASTERIZER_DISCARD, first is None)
        aspect = raster_state.set_viewport(keys, *(first.picture.size_of(0)[:2] if first else (1, 1)))
        raster_state.set_rasteriser(keys, first.samples if first else 1)
        raster_state.set_depth_bias(keys, depth.format if depth else None)
        raster_state.set_depth_and_stencil(keys)
        outputs = as_list(keys.take("stream_out", None))
        sources = tuple(self._source(keys.take(key), stage) for key, stage in _STAGES.items() if key in keys)
        has_two_sources = set_blending(keys, len(colors))
        is_narrow = colors and colors[0].format.is_narrow and not GL.glIsEnabledi(GL.GL_BLEND, 0)
        program = link(Pipeline(sources, self._corrections, tuple(tuple(out["outputs"]) for out in outputs),
                                has_two_sources, bool(GL.glIsEnabled(GL.GL_SAMPLE_SHADING)),
                                colors[0].format if is_narrow else None))
        raster_state.enable_clip_distances(program.last_vertex_text)

        geometry = keys.take("geometry", {})
        if "file" in geometry:
            Scene(geometry, self._folder).draw(keys, program, aspect, self.resources)
            return
        indices = self.resources.buffers[keys.take("indices")] if "indices" in keys else None
        call = DrawCall(program, geometry, indices, keys.take("index_size", 4))
        bind_attributes(program, keys.take("attributes", {}), self.resources.buffers)
        with Binding(program, keys.take("args", {}), self.resources):
            with streaming(outputs, program, call.topology, self.resources):
                call.issue()
