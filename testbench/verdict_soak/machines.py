"""Random machines, and what it means to relieve each parameter. Nothing here asks the verdict."""
from random import Random

Config = dict[str, float]

VARIED = """
gpu.compute_units gpu.render_backends gpu.cp.packet_time gpu.cp.wave_interval gpu.cp.prefetched_packets
gpu.cp.cache_command_latency gpu.cu.waves_per_simd gpu.cu.taken_branch gpu.lds.latency gpu.lds.banks
gpu.td.latency gpu.tcp.write_limit gpu.tcc.latency gpu.tcc.miss_limit gpu.tcc.write_back_limit
gpu.scalar_cache.latency gpu.raster.vertex_waves gpu.raster.index_lines gpu.raster.quads_in_flight
gpu.raster.export_buffer gpu.rb.queue_depth cpu.l1.miss_limit cpu.l2.miss_limit dram.channels dram.clock
garlic.width garlic.latency garlic.credits onion.channel_read_bandwidth onion.channel_write_bandwidth
onion.latency onion.credits mct.coherent_bandwidth esram.width esram.latency mcd.latency hub.width
hub.latency hub.credits dma.width dma.outstanding dma.setup generator.outstanding""".split()

# The GPU's clock does not count as an answer, and the others describe the workload.
NO_ANSWERS = ("gpu.clock", "display.", "driver.", "qos.", "dram.title_memory", "esram.size")

# A block's parameters cannot matter if this metric is zero.
USED_IF = {"gpu.cp.": "cp.packets", "gpu.c": "shader.waves", "gpu.lds.": "shader.waves",
           "gpu.gds.": "gds.busy_cycles.access", "gpu.instruction_cache.": "shader.waves",
           "gpu.scalar_cache.": "shader.instructions.scalar_load", "gpu.ta.": "ta.instructions",
           "gpu.td.": "ta.instructions", "gpu.tcp.": "ta.instructions", "gpu.tcr.": "ta.instructions",
           "gpu.raster.": "raster.draws", "gpu.rb.": "raster.draws", "gpu.render_backends": "raster.draws",
           "gpu.shader_engines": "raster.draws", "cpu.": "cpu_link.gb_per_s", "onion.": "onion.gb_per_s",
           "mct.": "mct.gb_per_s", "esram.": "esram.gb_per_s", "hub.": "hub.gb_per_s",
           "dma.": "dma.transfers"}


def random_settings(random: Random, defaults: Config) -> Config:
    """Up to six parameters, from a quarter to four times the default. The machine may be invalid."""
    return {name: max(1, int(defaults[name] * random.choice([0.25, 0.5, 0.5, 2, 2, 4])))
            for name in random.sample(VARIED, random.randrange(7))}


def relieved(name: str, config: Config, times: set[str]) -> int:
    """Half of a time, and twice anything else. Where 0 stands for another value, it is twice that."""
    implied = {"gpu.shader_engines": (config["gpu.render_backends"] + 1) // 2,
               "gpu.tcc.slices": config["dram.channels"], "esram.clock": config["gpu.clock"],
               "dram.data_rate": config["dram.clock"] * 8 / config["dram.burst_clocks"]}
    value = config[name] or implied.get(name, 0)
    return int(value / 2 if name in times and name != "dram.trefi" else value * 2)


def may_matter(name: str, metrics: dict[str, float]) -> bool:
    metric = next((metric for prefix, metric in USED_IF.items() if name.startswith(prefix)), "time_ns")
    return not name.startswith(NO_ANSWERS) and bool(metrics[metric])
