#include <durango/analysis/limit_rules.hpp>

namespace durango::detail {

const std::vector<LimitRule>& limit_rules() {
    constexpr auto rate = LimitRule::Kind::rate;
    constexpr auto window = LimitRule::Kind::window;
    constexpr auto latency = LimitRule::Kind::latency;
    constexpr auto none = LimitRule::Kind::none;
    using Path = LatencyPath;
    const std::string cus = "gpu.compute_units";
    const std::string backends = "gpu.render_backends";
    const std::string engines = "gpu.shader_engines";
    const std::string channels = "dram.channels";
    const std::string slices = "gpu.tcc.slices";
    static const std::vector<LimitRule> all{
        {"generator", "request_rate", rate, Depth::source, {"generator.requests_per_clock"}},
        {"generator", "paced", rate, Depth::source},
        {"generator", "outstanding", window, Depth::source, {"generator.outstanding"}, Path::agent},
        {"generator", "latency", latency, Depth::source, {}, Path::agent},
        {"driver", "map", window, Depth::source},
        {"driver", "swap", window, Depth::source},

        {"cp", "synchronising", none, Depth::source},
        {"cp", "packet_rate", rate, Depth::source, {"gpu.cp.packet_time"}},
        {"cp", "packet_fetch", window, Depth::cache, {"gpu.cp.prefetched_packets"}, Path::packet},
        {"cp", "barrier", latency, Depth::dram, {"gpu.cp.cache_command_latency"}},
        {"cp", "flush", latency, Depth::source, {}, Path::flush},
        {"cp", "fence", window, Depth::source},
        {"cp", "wave_launch", rate, Depth::launch, {"gpu.cp.wave_interval"}},

        {"raster", "index_fetch", window, Depth::exports, {"gpu.raster.index_lines"}, Path::hub},
        {"raster", "vertex_waves", window, Depth::source, {"gpu.raster.vertex_waves"}},
        {"raster", "parameter_cache", window, Depth::stages, {"gpu.raster.parameter_cache"}},
        {"raster", "tessellation_ring", window, Depth::stages, {"gpu.raster.tessellation_ring"}},
        {"raster", "factor_ring", window, Depth::stages, {"gpu.raster.factor_ring"}},
        {"raster", "esgs_ring", window, Depth::stages, {"gpu.raster.esgs_ring"}},
        {"raster", "gsvs_ring", window, Depth::stages, {"gpu.raster.gsvs_ring"}},
        {"raster", "stream_out", window, Depth::exports, {"gpu.raster.l2_requests"}},
        {"raster", "quads_in_flight", window, Depth::quads, {"gpu.raster.quads_in_flight"}},
        {"raster", "export_buffer", window, Depth::exports, {"gpu.raster.export_buffer"}},
        {"raster",
         "tessellator",
         rate,
         Depth::rasteriser,
         {"gpu.raster.tessellator_rate", engines, backends}},
        {"raster", "vertex_rate", rate, Depth::source, {backends, engines}},
        {"raster", "domain_rate", rate, Depth::source, {backends, engines}},
        {"raster", "geometry_rate", rate, Depth::source, {backends, engines}},
        {"raster", "copy_rate", rate, Depth::source, {backends, engines}},
        {"raster", "setup", rate, Depth::rasteriser, {backends, engines}},
        {"raster", "scan", rate, Depth::rasteriser, {backends, engines}},
        {"cb", "quad_rate", rate, Depth::cache, {backends}},
        {"cb", "memory", window, Depth::cache, {backends}, Path::memory},
        {"db", "quad_rate", rate, Depth::cache, {backends}},
        {"db", "memory", window, Depth::cache, {backends}, Path::memory},

        {"shader", "occupancy", window, Depth::launch, {cus}},
        {"simd", "vector_alu", rate, Depth::shader, {cus}},
        {"simd", "scalar_alu", rate, Depth::shader, {cus}},
        {"simd", "memory_latency", latency, Depth::shader, {}, Path::vector},
        {"simd", "scalar_latency", latency, Depth::shader, {}, Path::scalar},
        {"simd", "code_fetch", latency, Depth::texture, {}, Path::code},
        {"simd", "taken_branch", latency, Depth::dram, {"gpu.cu.taken_branch"}},
        {"lds", "latency", latency, Depth::shader, {"gpu.lds.latency"}},
        {"lds", "access", rate, Depth::texture, {cus}},
        {"lds", "bank_conflict", rate, Depth::texture, {cus, "gpu.lds.banks"}},
        {"gds", "access", rate, Depth::texture},
        {"gds", "bank_conflict", rate, Depth::texture, {"gpu.gds.banks"}},
        {"ta", "addressing", rate, Depth::texture, {cus}},
        {"td", "return_path", rate, Depth::texture, {cus}},
        {"tcp", "lookup", rate, Depth::texture, {cus}},
        {"tcp", "read_conflict", rate, Depth::texture, {cus}},
        {"tcp", "write_conflict", rate, Depth::texture, {cus}},
        {"tcp", "line_in_flight", window, Depth::texture, {cus}, Path::miss},
        {"tcp", "set_full", window, Depth::texture, {"gpu.tcp.size", cus}},
        {"tcp", "write_limit", window, Depth::texture, {"gpu.tcp.write_limit", cus}},
        {"tcr", "read_path", rate, Depth::exports, {cus}},
        {"tcr", "write_path", rate, Depth::exports, {cus}},
        {"tcr", "credits", none, Depth::exports},
        {"tca", "read_path", rate, Depth::exports, {slices, channels}},
        {"tca", "write_path", rate, Depth::exports, {slices, channels}},
        {"tca", "credits", none, Depth::exports},

        {"instruction_cache", "request_rate", rate, Depth::exports},
        {"instruction_cache", "miss_limit", window, Depth::exports, {"gpu.instruction_cache.miss_limit"}},
        {"instruction_cache", "set_full", window, Depth::exports, {"gpu.instruction_cache.ways"}},
        {"instruction_cache", "flush", none, Depth::exports},
        {"instruction_cache", "write_back_limit", none, Depth::exports},
        {"scalar_cache", "request_rate", rate, Depth::exports, {cus}},
        {"scalar_cache", "miss_limit", window, Depth::exports, {"gpu.scalar_cache.miss_limit", cus}},
        {"scalar_cache", "set_full", window, Depth::exports, {"gpu.scalar_cache.ways", cus}},
        {"scalar_cache", "flush", none, Depth::exports},
        {"scalar_cache", "write_back_limit", none, Depth::exports},
        {"tcc", "request_rate", rate, Depth::cache, {slices, channels}},
        {"tcc", "miss_limit", window, Depth::cache, {"gpu.tcc.miss_limit", slices, channels}},
        {"tcc", "set_full", window, Depth::cache, {"gpu.tcc.ways", slices, channels}},
        {"tcc", "write_back_limit", window, Depth::cache, {"gpu.tcc.write_back_limit", slices, channels}},
        {"tcc", "flush", window, Depth::cache, {"gpu.tcc.write_back_limit"}},

        {"dma",
         "codec",
         rate,
         Depth::source,
         {"dma.lz_encode_rate", "dma.lz_decode_rate", "dma.jpeg_pixel_rate"}},
        {"dma", "setup", latency, Depth::dram, {"dma.setup"}},
        {"dma", "memory", window, Depth::source, {"dma.outstanding"}, Path::hub},
        {"dma_path", "read_path", rate, Depth::cache, {"dma.width"}},
        {"dma_path", "write_path", rate, Depth::cache, {"dma.width"}},
        {"dma_path", "credits", none, Depth::cache},
        {"hub", "read_path", rate, Depth::mcd, {"hub.width"}},
        {"hub", "write_path", rate, Depth::mcd, {"hub.width"}},
        {"hub", "credits", window, Depth::mcd, {"hub.credits"}},

        {"cpu", "access_rate", rate, Depth::shader, {"cpu.clock"}},
        {"cpu", "uncached_load", latency, Depth::shader, {}, Path::cpu},
        {"cpu", "miss_limit", window, Depth::shader, {"cpu.l1.miss_limit"}},
        {"cpu_l2", "request_rate", rate, Depth::cache, {"cpu.clock"}},
        {"cpu_l2", "miss_limit", window, Depth::cache, {"cpu.l2.miss_limit"}},
        {"cpu_l2", "write_back_limit", window, Depth::cache, {"cpu.l2.write_back_limit"}},
        {"cpu_l2", "probe_limit", window, Depth::dram, {"cpu.l2.probe_limit"}},
        {"cpu_link", "read_path", rate, Depth::bus, {"cpu.link.bandwidth"}},
        {"cpu_link", "write_path", rate, Depth::bus, {"cpu.link.bandwidth"}},
        {"cpu_link", "credits", none, Depth::bus},

        {"mcd", "request_rate", rate, Depth::mcd, {channels}},
        {"mcd", "behind_esram_writes", window, Depth::mcd, {"mcd.write_queue_depth"}},
        {"mcd", "behind_garlic_writes", window, Depth::mcd, {"mcd.write_queue_depth"}},
        {"mcd", "behind_onion_writes", window, Depth::mcd, {"mcd.write_queue_depth"}},
        {"mcd", "behind_gds_writes", window, Depth::mcd, {"mcd.write_queue_depth"}},
        {"mcd", "same_line", latency, Depth::mcd, {}, Path::memory},
        {"mcd", "tlb_miss", latency, Depth::mcd, {"mcd.tlb_miss_latency"}},
        {"esram", "read_path", rate, Depth::bus, {"esram.width", "esram.clock", "esram.channels"}},
        {"esram", "write_path", rate, Depth::bus, {"esram.width", "esram.clock", "esram.channels"}},
        {"esram", "module_conflict", rate, Depth::bus, {"esram.width", "esram.clock", "esram.channels"}},
        {"garlic", "read_path", rate, Depth::bus, {"garlic.width", channels}},
        {"garlic", "write_path", rate, Depth::bus, {"garlic.width", channels}},
        {"garlic", "credits", window, Depth::bus, {"garlic.credits", channels}},
        {"onion",
         "bandwidth",
         rate,
         Depth::bus,
         {"onion.channel_read_bandwidth", "onion.channel_write_bandwidth", "onion.channels"}},
        {"onion", "credits", window, Depth::bus, {"onion.credits", "onion.channels"}},
        {"mct", "coherent_bandwidth", rate, Depth::mct, {"mct.coherent_bandwidth"}},
        {"mct", "queue_full", window, Depth::mct, {"mct.queue_depth"}},
        {"mct", "line_locked", latency, Depth::mct, {}, Path::cpu},
        {"dram", "data_bus", rate, Depth::dram, {channels, "dram.data_rate", "dram.clock"}},
        {"dram", "row_miss", rate, Depth::dram, {channels, "dram.clock"}},
        {"dram", "turnaround", rate, Depth::dram, {channels, "dram.clock"}},
        {"dram", "refresh", rate, Depth::dram, {channels, "dram.clock"}},
    };
    return all;
}

const LimitRule* find_limit_rule(const std::string& group, const std::string& cause) {
    const std::string block = group.rfind("agents.", 0) == 0 ? "generator" : group;
    const auto found = std::find_if(limit_rules().begin(), limit_rules().end(), [&](const LimitRule& rule) {
        return rule.cause == cause && rule.block == block;
    });
    return found != limit_rules().end() ? &*found : nullptr;
}

LimitRule limit_rule_for(const std::string& group, const Cause& cause) {
    if (const LimitRule* rule = find_limit_rule(group, cause.name())) {
        return *rule;
    }
    using Kind = LimitRule::Kind;
    const Kind kind = cause.role() < Cause::Role::window    ? Kind::rate
                      : cause.role() == Cause::Role::window ? Kind::window
                                                            : Kind::none;
    return {group, cause.name(), kind, Depth::source};
}

} // namespace durango::detail
