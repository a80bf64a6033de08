#include <durango/analysis/machine_estimates.hpp>

#include <durango/core/line.hpp>

#include <cmath>

namespace durango::detail {

Estimate MachineEstimates::amount(std::string_view parameter) const {
    Estimate own = fixed(parameter) / halved_by(parameter);
    if (parameter == "gpu.tcc.slices" && machine_.slices_follow_channels()) {
        return own / halved_by("dram.channels");
    }
    if (parameter == "gpu.shader_engines" && machine_.engines_follow_backends()) {
        return larger(own, rounds(amount("gpu.render_backends"), 2));
    }
    return own;
}

Estimate MachineEstimates::delay(std::string_view parameter, std::string_view clock) const {
    const double cycles = fixed(parameter);
    return Estimate(cycles, {parameter, std::floor(cycles / 2)}) * (clock.empty() ? 1 : period(clock));
}

Estimate halved_by(std::string_view parameter) {
    return {1, {parameter, 0.5}};
}

Estimate divided(const Estimate& ideal) {
    constexpr double undivided = 0.15; // work never divides quite evenly
    return ideal * (1 - undivided) + undivided;
}

namespace {

/// What walks add to the mean request. The first walk is counted on its own.
Estimate later_walks(const Estimate& all_walks, const Counters& counters) {
    const double later = 1 - 1 / std::max(counters["mcd.tlb_misses"], 1.0);
    return all_walks * later / counters["mcd.busy_cycles.request_rate"];
}

} // namespace

RoundTrips::RoundTrips(const std::string& direction, const Counters& counters,
                       const MachineEstimates& machine, const Estimate& channels) {
    const bool reads = direction == "read";
    const Estimate dram_clock = machine.period("dram.clock");
    const double row_clocks = counters["dram.commands.activate"] * machine.fixed("dram.trcd") +
                              counters["dram.commands.precharge"] * machine.fixed("dram.trp");
    const Estimate access =
        dram_clock *
        (machine.fixed("dram.controller_latency") + machine.fixed(reads ? "dram.cl" : "dram.cwl") +
         machine.fixed("dram.burst_clocks") + row_clocks / std::max(counters["dram.commands.access"], 1.0));
    const double measured = machine.clocks_in(counters["dram." + direction + "_latency_ns.mean"]);
    dram_queue = excess(measured, access.now()) * halved_by("dram.clock") * channels;
    dram = access + dram_queue;
    mct = 2 * machine.delay("mct.latency", "mct.clock") + dram;
    const Estimate garlic_bus =
        2 * machine.delay("garlic.latency") + line_size / machine.amount("garlic.width");
    garlic = garlic_bus + dram;
    onion =
        2 * machine.delay("onion.latency") + mct +
        line_size * machine.period(reads ? "onion.channel_read_bandwidth" : "onion.channel_write_bandwidth");
    const Estimate esram = machine.delay("esram.latency", "esram.clock") +
                           line_size / machine.amount("esram.width") * machine.period("esram.clock");
    const Estimate mcd = machine.delay("mcd.latency");
    first_access = mcd + garlic_bus + access + dram_clock * machine.fixed("dram.trcd");

    const double table_reads = counters["mcd.table_reads"];
    all_walks = counters["mcd.tlb_misses"] * machine.delay("mcd.tlb_miss_latency") +
                table_reads * (garlic_bus + access);

    double by_garlic = std::max(counters.lines("garlic", direction) - (reads ? table_reads : 0), 0.0);
    if (reads && counters["cp.packets"] > 0) { // packets, indices and code are not its data
        const double not_data = counters.lines("hub", "read") - counters["rb.hub_bytes"] / line_size +
                                counters["instruction_cache.misses"] / machine.fixed("gpu.compute_units") *
                                    machine.fixed("gpu.cus_per_shader_cache");
        by_garlic = std::max(by_garlic - std::max(not_data, 0.0), 1.0 / line_size);
    }
    const double by_onion = counters.lines("onion", direction);
    const double by_esram = counters.lines("esram", direction);
    const double all = by_garlic + by_onion + by_esram;
    memory = (by_garlic * (mcd + garlic) + by_onion * (mcd + onion) + by_esram * (mcd + esram)) / all +
             (all > 0 ? later_walks(all_walks, counters) : 0);
    unqueued_memory = excess(memory, dram_queue * (by_garlic + by_onion) / all);
}

} // namespace durango::detail
