"""Scenarios on which sampled timing is compared with full timing. Each is free of races, and leaves its
result in the resource `out`."""
from typing import Any

Data = dict[str, Any]
MIB = 1 << 20


def buffers(input_mib: int = 16, output_mib: int = 16, **placement: Any) -> Data:
    return {"in": {"size": input_mib * MIB, "init": "index", **placement},
            "out": {"size": output_mib * MIB, **placement}}


def scenario(resources: Data, kernels: Data, **streams: list[Any]) -> Data:
    return {"version": 1, "resources": resources, "kernels": kernels, "streams": streams}


def load(offset: str, size: int = 4, source: str = "in") -> Data:
    return {"load": {"from": source, "offset": offset, "size": size, "as": "v"}}


def store(offset: str = "thread * 4", value: str = "thread", size: int = 4) -> Data:
    return {"store": {"to": "out", "offset": offset, "size": size, "value": value}}


def loop(count: Any, *code: Any) -> Data:
    return {"loop": {"var": "i", "count": count, "code": list(code)}}


def either(condition: str, then: list[Any], otherwise: list[Any]) -> Data:
    return {"if": {"condition": condition, "then": then, "else": otherwise}}


def dispatch(groups: Any, kernel: str = "k", **more: Any) -> Data:
    return {"dispatch": {"kernel": kernel, "groups": groups, **more}}


def repeat(count: int, *steps: Any) -> Data:
    return {"repeat": {"var": "n", "count": count, "steps": list(steps)}}


def one_kernel(groups: int, code: list[Any], resources: Data, threads: int = 64, **needs: Any) -> Data:
    return scenario(resources, {"k": {"code": code, **needs}}, compute0=[dispatch(groups, threads=threads)])


def compiled(entry: str, resources: Data, *steps: Any) -> Data:
    return scenario(resources, {"k": {"source": "kernels.cl", "entry": entry}}, compute0=list(steps))


BOTH = {"in": "in", "out": "out"}
COPY = [load("thread * 16", 16), store("thread * 16", "v", 16)]
SUM = [load("thread * 4"), {"alu": 200}, store(value="v + 1")]
FLUSH = "flush_gpu_caches"


def even_dispatches() -> Data:
    lds = [{"lds": {"op": "store", "offset": "local * 8", "value": "thread"}}, "barrier",
           loop(8, {"lds": {"op": "load", "offset": "(local + i) % 256 * 8", "as": "v"}}), store()]
    chase = [load("group * 256"), loop(3, load("hash(v + i) % 65536 * 256")), store(value="v")]
    return {
        "stream": one_kernel(6553, [loop(5, load("(i * groups * 64 + thread) * 16", 16))], buffers(32, 1)),
        "copy": one_kernel(16384, COPY, buffers()),
        "fill": one_kernel(32768, [store("thread * 16", size=16)], buffers(1, 32)),
        "esram_copy": one_kernel(16384, COPY, buffers(memory="esram")),
        "coherent_copy": one_kernel(8192, COPY, buffers(8, 8, memory="cached_coherent")),
        "gather": one_kernel(8192, [load("hash(thread) % 4194304 * 4"), store(value="v")], buffers()),
        "scatter": one_kernel(8192, [store("thread * 40503 % 524288 * 32")], buffers(1, 16)),
        "histogram": one_kernel(8192, [{"atomic": {"to": "out", "offset": "hash(thread) % 4096 * 4"}}],
                                buffers(1, 1)),
        "alu": one_kernel(20000, [{"alu": 400}, store()], buffers(1, 8)),
        "lds": one_kernel(6000, lds, buffers(1, 8), threads=256, lds=2048),
        "latency": one_kernel(6000, chase, buffers(16, 2), vgprs=200),
        "launch_rate": one_kernel(200000, [{"alu": 2}], buffers(1, 1)),
        "saxpy": compiled("saxpy", buffers(), dispatch(16384, threads=256, args=BOTH)),
        "stencil": compiled("stencil", buffers(9, 9),
                            dispatch(8192, threads=256, args={**BOTH, "width": 2048})),
        "reduction": compiled("reduce", buffers(8, 1), dispatch(8192, threads=256, args=BOTH)),
        "scratch": compiled("private_array", buffers(4, 4), dispatch(16384, threads=64, args=BOTH)),
    }


def uneven_dispatches() -> Data:
    work = {"alu": 24}
    return {
        "rising": one_kernel(20000, [loop("group / 500 + 1", work), store()], buffers(1, 8)),
        "falling": one_kernel(16000, [loop("(groups - group) / 2000 + 1", load("(thread * 8 + i * 512) * 2")),
                                      store()], buffers(17, 4)),
        "random_loops": one_kernel(24000, [load("group * 4"), loop("hash(v) % 24", work), store()],
                                   buffers(1, 8)),
        "rare_heavy": one_kernel(40000, [loop("hash(group) % 100 == 0 ? 200 : 4", work), store()],
                                 buffers(1, 16)),
        "one_straggler": one_kernel(30000, [loop("group == 20000 ? 1500 : 4", work), store()], buffers(1, 8)),
        "alu_then_memory": one_kernel(24000, [either("group < 14000", [{"alu": 400}], COPY)],
                                      buffers(24, 24)),
        "hits_then_misses": one_kernel(
            24000, [load("(group < 12000 ? thread % 16384 : thread) * 16", 16), store(value="v.x")],
            buffers(24, 8)),
        "mandelbrot": compiled("mandelbrot", buffers(1, 4), dispatch([128, 128], threads=[8, 8],
                                                                     args={"out": "out"})),
        "sparse_rows": compiled("sparse_rows", buffers(9, 8), dispatch(24000, threads=64, args=BOTH)),
    }


def side_by_side() -> Data:
    kernels = {"k": {"code": COPY}, "alu": {"code": [{"alu": 300}]}}
    moved = {**buffers(), "from": {"size": 2 * MIB}, "to": {"size": 2 * MIB}}
    return {
        "two_queues": scenario(buffers(), kernels, compute0=[dispatch(16384)],
                               compute1=[dispatch(30000, "alu")]),
        "beside_dma": scenario(moved, kernels, compute0=[dispatch(16384)],
                               dma1=[{"copy": {"from": "from", "to": "to"}}]),
        "late_queue": scenario(buffers(), kernels, compute0=[dispatch(16384)],
                               compute1=[{"delay": "300 us"}, dispatch(2000, "alu")]),
    }


def many_launches() -> Data:
    kernels = {"k": {"code": SUM}}
    elimination = dispatch(256, threads=64, args={"out": "out", "width": 128, "pivot": "${n}"})
    return {
        "launches": scenario(buffers(1, 1), kernels, compute0=[repeat(200, dispatch(200), "barrier")]),
        "flushed_launches": scenario(buffers(1, 1), {"k": {"code": COPY}},
                                     compute0=[repeat(100, dispatch(128), FLUSH)]),
        "overlapping_launches": scenario(buffers(1, 1), {"k": {"code": SUM[:2]}},
                                         compute0=[repeat(300, dispatch(100))]),
        "elimination": compiled("eliminate", buffers(1, 1), repeat(127, elimination, "barrier")),
    }


def drawn(size: tuple[int, int], draws: list[Data], alu: int = 40, **target: Any) -> Data:
    width, height = size
    pixel = [{"interpolate": {"count": 2, "as": "uv"}},
             {"sample": {"from": "wall", "uv": "uv", "as": "texel"}},
             {"alu": alu}, {"export": {"color": "texel"}}]
    resources = {"wall": {"width": 1024, "height": 1024, "init": {"color": ["x * one / 1024", 0.5, 0, 0.5]}},
                 "out": {"width": width, "height": height, **target},
                 "depth": {"width": width, "height": height, "format": "d32f"}}
    steps = [{"clear": {"target": "depth"}}, *({"draw": {"target": "out", **one}} for one in draws), FLUSH]
    return scenario(resources, {"k": {"code": pixel}}, graphics=steps)


def draws() -> Data:
    textured = {"pixel_kernel": "k", "depth": "depth"}
    return {
        "shaded_screen": drawn((1280, 720), [{"pixel_kernel": "k"}], alu=300),
        "blended_layers": drawn((1280, 720), 2 * [{"color": [0, 0, 1, 0.5], "blend": "alpha"}],
                                format="rgba16f"),
        "triangles": drawn((960, 544), [{**textured, "geometry": {"size": 16, "overdraw": 3}}], alu=150),
    }


def unseen() -> Data:
    """These played no part in choosing the method's constants."""
    textured: Data = {"pixel_kernel": "k", "depth": "depth"}
    layers = [{**textured, "geometry": {"size": size, "overdraw": 1, "seed": size}} for size in (8, 24, 100)]
    strided = [loop(4, load("thread * 64 + i * 16", 16)), store()]
    bands = [either("group / 5000 % 2 == 0", [{"alu": 250}], COPY)]
    kernels = {"k": {"code": SUM}, "copy": {"code": [load("thread * 16 % 1048576", 16)]}}
    urgent = scenario(buffers(8, 8), kernels, compute0=[dispatch(30000)], compute1=[dispatch(12000, "copy")])
    return {
        "structures": one_kernel(6000, strided, buffers(24, 2)),
        "transpose": compiled("transpose", buffers(9, 9),
                              dispatch([96, 96], threads=[16, 16], args={**BOTH, "width": 1536})),
        "bands": one_kernel(25000, bands, buffers(25, 25)),
        "sawtooth": one_kernel(30000, [loop("group % 3000 / 150 + 1", {"alu": 24}), store()], buffers(1, 8)),
        "half_in_esram": one_kernel(20000, COPY, buffers(20, 20, esram="50%")),
        "priorities": {**urgent, "platform": {"set": {"qos.compute1.priority": 1}}},
        "two_kernels_in_turn": scenario(buffers(1, 1), kernels, compute0=[
            repeat(80, dispatch(300), "barrier", dispatch(150, "copy"), "barrier")]),
        "mixed_draws": drawn((960, 544), layers, alu=100, memory="esram"),
    }


def all_workloads() -> dict[str, Data]:
    return {**even_dispatches(), **uneven_dispatches(), **side_by_side(), **many_launches(), **draws(),
            **unseen()}
