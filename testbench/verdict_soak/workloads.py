"""Small random scenarios of every kind of work, each of which can meet several limits."""
from random import Random
from typing import Any, Callable

Node = dict[str, Any]
MEMORIES = ["write_combined", "write_combined", "esram", "cached_coherent"]


class Builder:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.resources: Node = {}
        self.kernels: Node = {}

    def resource(self, **keys: Any) -> str:
        name = f"r{len(self.resources)}"
        self.resources[name] = keys
        return name

    def buffer(self, memories: list[str] = MEMORIES) -> str:
        return self.resource(size="2 MiB", memory=self.random.choice(memories))

    def kernel(self, **keys: Any) -> str:
        name = f"k{len(self.kernels)}"
        self.kernels[name] = keys
        return name

    def traffic(self) -> list[Any]:
        pick = self.random.choice
        step: Node = {"resource": self.buffer(), "bytes": pick(["256 KiB", "512 KiB"]),
                      "op": pick(["read", "read", "write", "mixed"]),
                      "via": pick(["direct", "direct", "hub", "l2"]),
                      "pattern": pick(["sequential", "sequential", "random", "strided"])}
        if step["pattern"] == "strided":
            step["stride"] = pick([128, 320, 1024])
        if self.random.random() < 0.25:
            step["outstanding"] = pick([4, 16, 64])
        return [{"traffic": step}]

    def operation(self, kernel: Node) -> tuple[Node, int]:
        """With a rough count of the requests that it makes for a wave, which bounds the simulation's cost."""
        pick = self.random.choice
        kind = pick(["alu", "alu", "scalar", "loop", "load", "load", "load",
                     "store", "atomic", "lds", "constant"])
        if kind in ("alu", "scalar"):
            return {kind: pick([4, 30, 200])}, 2
        if kind == "loop":
            body = [{"alu": pick([1, 2, 8])}]
            return {"loop": {"var": "i", "count": 24, "unroll": False, "code": body}}, 24
        if kind == "lds":
            kernel["lds"] = pick(["8 KiB", "16 KiB", "32 KiB"])
            load = {"lds": {"op": "load", "offset": f"lane * {pick([4, 16, 128])}"}}
            return {"loop": {"var": "j", "count": 8, "code": [load, {"wait": "all"}]}}, 12
        if kind == "constant":
            load = {"constant": {"from": self.buffer(), "offset": pick(["c * 4", "(group * 4 + c) * 64"])}}
            return {"loop": {"var": "c", "count": 4, "code": [load, {"wait": "all"}]}}, 6
        offset, size, lines = pick([("thread * 4", 4, 4), ("thread * 16", 16, 16), ("lane * 64", 4, 24),
                                    ("hash(thread) % 32768 * 64", 4, 64), ("thread % 256 * 4", 4, 4)])
        if kind == "atomic":
            return {"atomic": {"to": self.buffer(), "offset": offset}}, 2 * lines
        key = "from" if kind == "load" else "to"
        return {kind: {key: self.buffer(), "offset": offset, "size": size}}, lines

    def compute(self) -> list[Any]:
        pick = self.random.choice
        kernel: Node = {"vgprs": pick([24, 24, 64, 128, 256]), "code": []}
        cost = 2
        for _ in range(pick([1, 1, 2, 3])):
            operation, requests = self.operation(kernel)
            kernel["code"] += [operation, {"wait": "loads"}] if self.random.random() < 0.5 else [operation]
            cost += requests
        name = self.kernel(**kernel)
        waves = max(pick([4000, 12000]) // cost, 48)
        shape = pick(["one", "one", "one", "small", "barriers", "few"])
        if shape == "one":
            threads = pick([64, 64, 256])
            return [{"dispatch": {"kernel": name, "groups": waves * 64 // threads, "threads": threads}}]
        groups = {"small": 1, "barriers": 24, "few": 4}[shape]
        steps: list[Any] = [{"dispatch": {"kernel": name, "groups": groups}}]
        steps += [] if shape == "small" else [pick(["barrier", "barrier", "flush_gpu_caches"])]
        return [{"repeat": {"count": min(waves // groups, 400 if shape == "small" else 20), "steps": steps}}]

    def draws(self) -> list[Any]:
        pick = self.random.choice

        def surface(format: str) -> str:
            memory = pick(["write_combined", "esram"])
            return self.resource(width=256, height=128, format=format, memory=memory)

        size = pick([1, 2, 4, 16, 64])
        draw: Node = {"geometry": {"triangles": min(2 * 65536 // size ** 2, 8000), "size": size,
                                   "overdraw": max(2, min(8000 * size ** 2 // 60000, 3))}}
        if self.random.random() < 0.85:
            draw.update(target=surface(pick(["rgba8", "rgba16f", "rgba32f"])), blend=pick(["none", "alpha"]))
            code: list[Node] = [{"alu": pick([1, 20, 150])}, {"export": {"color": [1, 0, 0]}}]
            if self.random.random() < 0.4:
                code.insert(0, {"sample": {"from": surface(pick(["rgba8", "rgba16f"]))}})
            if self.random.random() < 0.8:
                draw["pixel_kernel"] = self.kernel(vgprs=pick([24, 64, 128]), code=code)
        if "target" not in draw or self.random.random() < 0.4:
            draw["depth"] = surface("d32f")
        if self.random.random() < 0.5:
            draw["vertices"] = self.buffer()
        if self.random.random() < 0.4:
            draw["indices"] = self.resource(size="256 KiB", init="index")
        return [{"draw": draw}]

    def copies(self) -> list[Any]:
        size, count = self.random.choice([(512, 40), (16384, 12), (262144, 1)])
        step = self.random.choice([{"copy": {"from": self.buffer(), "to": self.buffer(), "bytes": size}},
                                   {"fill": {"resource": self.buffer(), "bytes": size, "value": 1}}])
        return [{"repeat": {"count": count, "steps": [step]}}]

    def cpu(self) -> list[Any]:
        memories = ["cached_coherent", "cached_coherent", "write_combined"]
        kind = self.random.choice(["read", "write", "copy"])
        if kind == "copy":
            return [{"copy": {"from": self.buffer(memories), "to": self.buffer(memories), "bytes": "32 KiB"}}]
        return [{kind: {"resource": self.buffer(memories), "bytes": "64 KiB"}}]


def random_scenario(random: Random) -> Node:
    """One kind of work; or two, on different agents or one after the other on the same."""
    builder = Builder(random)
    kinds: list[tuple[str, Callable[[], list[Any]]]] = [
        ("gen0", builder.traffic), ("graphics", builder.compute), ("graphics", builder.draws),
        ("dma1", builder.copies), ("cpu0", builder.cpu)]
    streams: dict[str, list[Any]] = {}
    for agent, make in random.choices(kinds, weights=[3, 8, 4, 1, 1], k=random.choice([1, 1, 1, 2])):
        streams.setdefault(agent, []).extend(make())
    return {"version": 1, "resources": builder.resources, "kernels": builder.kernels, "streams": streams}
