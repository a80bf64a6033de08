/// The part of `Planner` that chooses a random machine. Every kernel of a plan fits each of them.
#include "planner.hpp"

namespace durango::soak {

void Planner::choose_machine(std::uint64_t seed) {
    if (choose_.wants("other presets")) {
        plan_.preset = choose_.text("preset", {"xbox-one-s", "xbox-one-x", "ps4"});
        has_esram_ = plan_.preset == "xbox-one-s";
    }
    const std::vector<std::pair<const char*, std::vector<const char*>>> parameters{
        {"dram.channels", {"1", "2", "3", "6"}},
        {"dram.page_policy", {"closed"}},
        {"dram.write_policy", {"unified"}},
        {"dram.bank_hash", {"false"}},
        {"dram.bus_width", {"4", "8"}},
        {"onion.channels", {"1"}},
        {"esram.channels", {"1", "3"}},
        {"mcd.tlb_entries", {"1"}},
        {"gpu.clock", {"400MHz", "1172MHz"}},
        {"gpu.compute_units", {"1", "2", "5"}},
        {"gpu.cus_per_shader_cache", {"1", "3"}},
        {"gpu.render_backends", {"1", "2", "8", "16"}},
        {"gpu.cp.packet_time", {"1", "100"}},
        {"gpu.cp.wave_interval", {"1", "30"}},
        {"gpu.cp.poll_interval", {"1", "1000"}},
        {"gpu.cu.waves_per_simd", {"1", "2"}},
        {"gpu.cu.accesses_per_wave", {"1", "2"}},
        {"gpu.cu.prefetched_lines", {"0", "1"}},
        {"gpu.instruction_cache.size", {"1KiB"}},
        {"gpu.scalar_cache.size", {"1KiB"}},
        {"gpu.tcp.size", {"4KiB"}},
        {"gpu.tcp.ways", {"1", "4"}},
        {"gpu.tcc.slice_size", {"512", "2KiB"}},
        {"gpu.tcc.ways", {"1", "2"}},
        {"gpu.raster.quads_in_flight", {"1", "20", "300", "1000"}},
        {"gpu.rb.color_cache", {"9KiB"}},
        {"gpu.rb.depth_cache", {"3KiB"}},
        {"gpu.rb.metadata_cache", {"64", "128"}},
        {"cpu.modules", {"3"}},
        {"cpu.l2.ways", {"1", "2"}},
        {"cpu.l2.size", {"1KiB", "4KiB", "64KiB"}},
        {"cpu.l1.size", {"512"}},
        {"cpu.write_combining_buffers", {"1"}},
        {"gpu.tcc.slices", {"1", "3", "4", "12"}},
        {"esram.clock", {"300MHz", "2GHz"}},
        {"dram.interleave", {"64", "128", "1KiB", "64KiB"}},
        {"dram.data_rate", {"1333MT/s", "7000MT/s"}},
        {"dram.read_tokens", {"0", "1"}},
        {"mcd.walk_cache_lines", {"1"}},
        {"mcd.walk_queue_depth", {"1"}}};
    for (const auto& [parameter, values] : parameters) {
        if (choose_.wants(parameter)) {
            plan_.settings.push_back(fmt::format("{}: {}", parameter, choose_.text(parameter, values)));
        }
    }
    if (choose_.between(0, 2) > 0) {
        plan_.options.push_back(fmt::format("--perturb --seed {}", seed));
    }
    // Together with --perturb, this also makes every link stall at random.
    if (choose_.between(0, 3) == 0) {
        plan_.options.emplace_back("--check");
    }
}

} // namespace durango::soak
