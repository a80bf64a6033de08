#include <durango/analysis/limit_rules.hpp>

#include <algorithm>

namespace durango::detail {

const std::vector<LimitRule>& limit_rules() {
    constexpr auto rate = LimitRule::Kind::rate;
    constexpr auto wait = LimitRule::Kind::wait;
    constexpr auto memory = Subsystem::memory;
    constexpr auto caches = Subsystem::caches;
    constexpr auto raster = Subsystem::raster;
    constexpr auto scalar = Subsystem::scalar_cache;
    constexpr std::string_view cus = "gpu.compute_units";
    constexpr std::string_view engines = "gpu.shader_engines";
    constexpr std::string_view channels = "dram.channels";
    constexpr std::string_view slices = "gpu.tcc.slices";
    // clang-format off
    static const std::vector<LimitRule> all{
        {"generator.request_rate", rate, memory, {"generator.requests_per_clock"}},
        {"generator.paced", rate},
        {"cpu.access_rate", rate, memory, {"cpu.clock"}},
        {"cpu_l2.request_rate", rate, memory, {"cpu.clock"}},
        {"cpu_l2.write_back_limit", wait, memory, {"cpu.l2.write_back_limit"}},
        {"cpu_l2.probe_limit", wait, memory, {"cpu.l2.probe_limit"}},
        {"cpu_link.read_path", rate, memory, {"cpu.link.bandwidth"}},
        {"cpu_link.write_path", rate, memory, {"cpu.link.bandwidth"}},
        {"dma_path.read_path", rate, memory, {"dma.width"}},
        {"dma_path.write_path", rate, memory, {"dma.width"}},
        {"hub.read_path", rate, memory, {"hub.width"}},
        {"hub.write_path", rate, memory, {"hub.width"}},
        {"mcd.request_rate", rate, memory, {}, channels},
        {"mcd.same_line", wait},
        {"mcd.behind_onion_writes", wait, memory, {"onion.channel_write_bandwidth"}},
        {"mcd.tlb_miss", wait, memory, {"mcd.tlb_miss_latency"}},
        {"garlic.read_path", rate, memory, {"garlic.width"}, channels},
        {"garlic.write_path", rate, memory, {"garlic.width"}, channels},
        {"mct.coherent_bandwidth", rate, memory, {"mct.coherent_bandwidth"}},
        {"mct.line_locked", wait, memory, {"cpu.l2.probe_latency"}},

        {"tcc.request_rate", rate, caches, {}, slices},
        {"tcc.set_full", wait, caches, {"gpu.tcc.ways"}, slices},
        {"tcr.read_path", rate, caches, {}, cus},
        {"tcr.write_path", rate, caches, {}, cus},
        {"tcp.set_full", wait, caches, {"gpu.tcp.size"}, cus},
        {"ta.addressing", rate, caches, {}, cus},
        {"gds.access", rate, Subsystem::lds},
        {"gds.bank_conflict", rate, Subsystem::lds, {"gpu.gds.banks"}},
        {"instruction_cache.request_rate", rate, scalar},
        {"instruction_cache.miss_limit", wait, scalar, {"gpu.instruction_cache.miss_limit"}},
        {"instruction_cache.set_full", wait, scalar, {"gpu.instruction_cache.ways"}},
        {"scalar_cache.request_rate", rate, scalar, {}, cus},
        {"scalar_cache.set_full", wait, scalar, {"gpu.scalar_cache.ways"}, cus},

        {"raster.vertex_rate", rate, raster, {}, engines},
        {"raster.domain_rate", rate, raster, {}, engines},
        {"raster.geometry_rate", rate, raster, {}, engines},
        {"raster.copy_rate", rate, raster, {}, engines},
        {"raster.tessellator", rate, raster, {"gpu.raster.tessellator_rate"}, engines},
        {"raster.setup", rate, raster, {}, engines},
        {"raster.scan", rate, raster, {}, engines},
        {"raster.parameter_cache", wait, raster, {"gpu.raster.parameter_cache"}},
        {"raster.tessellation_ring", wait, raster, {"gpu.raster.tessellation_ring"}},
        {"raster.factor_ring", wait, raster, {"gpu.raster.factor_ring"}},
        {"raster.esgs_ring", wait, raster, {"gpu.raster.esgs_ring"}},
        {"raster.gsvs_ring", wait, raster, {"gpu.raster.gsvs_ring"}},
        {"raster.stream_out", wait, raster, {"gpu.raster.l2_requests"}},

        // memory_limits.cpp
        {"dram.data_bus"}, {"dram.row_miss"}, {"dram.turnaround"}, {"dram.refresh"},
        {"esram.read_path"}, {"esram.write_path"}, {"esram.module_conflict"},
        {"onion.bandwidth"}, {"onion.credits"}, {"garlic.credits"}, {"hub.credits"}, {"mct.queue_full"},
        {"tcc.miss_limit"}, {"tcc.write_back_limit"},
        // source_limits.cpp
        {"generator.outstanding"}, {"cpu.uncached_load"}, {"cpu.miss_limit"}, {"cpu_l2.miss_limit"},
        {"dma.codec"}, {"dma.setup"}, {"dma.memory"},
        // queue_limits.cpp
        {"cp.packet_rate"}, {"cp.packet_fetch"}, {"cp.wave_launch"}, {"cp.barrier"}, {"cp.flush"}, {"tcc.flush"},
        {"raster.index_fetch"}, {"raster.vertex_waves"}, {"raster.quads_in_flight"},
        {"cb.quad_rate"}, {"cb.memory"}, {"db.quad_rate"}, {"db.memory"},
        // shader_limits.cpp
        {"simd.vector_alu"}, {"simd.scalar_alu"}, {"simd.memory_latency"}, {"lds.access"}, {"lds.bank_conflict"},
        {"tcp.lookup"}, {"tcp.read_conflict"}, {"tcp.write_conflict"}, {"tcp.line_in_flight"},
        {"tcp.write_limit"}, {"td.return_path"}, {"scalar_cache.miss_limit"},
        // Waits for other agents, which verdict.cpp names
        {"cp.fence"}, {"driver.map"}, {"driver.swap"},
        // Other causes say the same
        {"cp.synchronising"}, {"tca.read_path"}, {"tca.write_path"},
        {"mcd.behind_esram_writes"}, {"mcd.behind_garlic_writes"}, {"mcd.behind_gds_writes"},
        {"tcr.credits"}, {"tca.credits"}, {"dma_path.credits"}, {"cpu_link.credits"},
        {"instruction_cache.flush"}, {"instruction_cache.write_back_limit"},
        {"scalar_cache.flush"}, {"scalar_cache.write_back_limit"},
    };
    // clang-format on
    return all;
}

const std::map<std::string_view, std::vector<std::string_view>>& parameters_behind_causes() {
    static const std::map<std::string_view, std::vector<std::string_view>> all{
        {"dram.row_miss", {"dram.bank_interleave", "dram.bank_hash", "dram.page_policy", "dram.queue_depth"}},
        {"dram.turnaround", {"dram.write_policy", "dram.high_watermark", "dram.low_watermark"}},
        {"dram.refresh", {"dram.trfc", "dram.trefi"}},
        {"esram.write_path", {"esram.write_period"}},
        {"esram.module_conflict", {"esram.modules", "esram.module_interleave", "esram.queue_depth"}},
        {"mcd.tlb_miss", {"mcd.tlb_entries", "mcd.walk_cache_lines"}},
        {"tcc.set_full", {"gpu.tcc.hashed"}},
        {"tcp.read_conflict", {"gpu.tcp.tag_banks", "gpu.tcp.data_banks"}},
        {"tcp.write_conflict", {"gpu.tcp.tag_banks", "gpu.tcp.data_banks"}},
        {"cb.memory", {"gpu.rb.color_cache", "gpu.rb.queue_depth", "gpu.rb.write_back_limit"}},
        {"db.memory", {"gpu.rb.depth_cache", "gpu.rb.queue_depth", "gpu.rb.write_back_limit"}},
    };
    return all;
}

const LimitRule* find_limit_rule(std::string_view cause) {
    const auto found = std::find_if(limit_rules().begin(), limit_rules().end(),
                                    [&](const LimitRule& rule) { return rule.cause == cause; });
    return found != limit_rules().end() ? &*found : nullptr;
}

} // namespace durango::detail
