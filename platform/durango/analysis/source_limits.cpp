/// The limits of the agents that are not queues of the GPU.
#include <durango/analysis/limit_list.hpp>

#include <durango/core/line.hpp>

#include <cmath>

namespace durango::detail {
namespace {

/// The mean round trip of a generator's requests, on whichever way they went.
Estimate generator_round_trip(const LimitList& list, double read_share) {
    const Counters& counters = list.counters;
    const auto mean = [&](const Estimate& read, const Estimate& write) {
        return read_share * read + (1 - read_share) * write;
    };
    const double requests = counters["generator.requests"];
    const double by_l2 = std::min((counters["tcc.hits"] + counters["tcc.misses"]) / requests, 1.0);
    if (by_l2 == 0 && counters.peak("mcd.request_rate") == 0) {
        return counters["mct.gb_per_s"] > 0 ? mean(list.reads.mct, list.writes.mct)
                                            : mean(list.reads.dram, list.writes.dram);
    }
    const Estimate by_hub = smaller(Estimate(counters["hub.gb_per_s"]) / counters["generator.gb_per_s"], 1);
    return by_hub * 2 * list.machine.delay("hub.latency") + by_l2 * list.machine.delay("gpu.tcc.latency") +
           counters["tcc.misses"] / requests * list.reads.memory +
           (1 - by_l2) * mean(list.reads.memory, list.writes.memory);
}

void add_generator(LimitList& list) {
    const Counters& counters = list.counters;
    const double read_bytes = counters["generator.read_bytes"];
    const double read_share = read_bytes / std::max(read_bytes + counters["generator.write_bytes"], 1.0);
    const Estimate trip = generator_round_trip(list, read_share);
    const double requests = counters["generator.requests"];
    list.add_derived(counters.causes().at("generator.request_rate").what.block, "latency",
                     "Requests are on their way to memory and back", Subsystem::serial,
                     trip * std::min(list.batches, requests) + list.page_walk);
    if (counters["generator.jobs_with_own_limit"] == 0) {
        list.add_wait({"generator.outstanding"}, Subsystem::memory,
                      requests * trip / list.window("generator.outstanding", "generator.outstanding"));
    } else if (const double full = counters.peak("generator.outstanding"); full > 0) {
        // The size of a step's own window is no parameter. Its time follows the latency.
        const double measured =
            list.machine.clocks_in(read_share * counters["generator.read_latency_ns.mean"] +
                                   (1 - read_share) * counters["generator.write_latency_ns.mean"]);
        list.add_wait({"generator.outstanding"}, Subsystem::memory,
                      (full + counters.peak("generator.request_rate")) * trip /
                          std::max(measured, trip.now()));
    }
}

void add_cpu(LimitList& list) {
    const Counters& counters = list.counters;
    const MachineEstimates& machine = list.machine;
    const Estimate link = 2 * machine.delay("cpu.link.latency", "cpu.clock");
    const Estimate transfer = line_size * machine.period("cpu.link.bandwidth");
    const Estimate miss = machine.delay("cpu.l1.latency", "cpu.clock") +
                          machine.delay("cpu.l2.latency", "cpu.clock") + link + transfer + list.reads.mct;
    const Estimate combined_write = link + transfer + list.writes.mct;
    const Estimate misses = counters["cpu_l2.misses"] * miss;
    const Estimate writes =
        (counters["cpu.full_combined_writes"] + counters["cpu.partial_combined_writes"]) * combined_write;
    // Misses and combined writes each have a window of that size, but a full one stops both.
    list.add_wait({"cpu.miss_limit"}, Subsystem::memory,
                  overlapped({misses, writes}, 2) / list.window("cpu.l1.miss_limit", "cpu.miss_limit"));
    list.add_wait({"cpu_l2.miss_limit"}, Subsystem::memory,
                  misses / list.window("cpu.l2.miss_limit", "cpu_l2.miss_limit"));
    list.add({"cpu.uncached_load"}, Subsystem::serial,
             (link + list.reads.mct).scaled_to(counters.peak("cpu.uncached_load")));
    if (const double full = counters.peak("generator.outstanding"); full > 0) { // a copy's lines in flight
        const double copying = full + counters.peak("cpu.access_rate") + counters.peak("cpu.miss_limit");
        list.add_wait({"generator.outstanding"}, Subsystem::memory,
                      (miss + combined_write).scaled_to(copying));
    }
}

/// That of the codec whose rate comes nearest to the measured one.
std::string_view codec_parameter(const LimitList& list) {
    const auto error = [&](std::string_view parameter, const std::string& bytes) {
        return std::abs(list.counters[bytes] * list.machine.period(parameter).now() /
                            list.counters["dma.busy_cycles.codec"] -
                        1);
    };
    const double encoding = error("dma.lz_encode_rate", "dma.read_bytes");
    const double decoding = error("dma.lz_decode_rate", "dma.write_bytes");
    return std::min(encoding, decoding) > 0.25 ? "dma.jpeg_pixel_rate"
           : encoding < decoding               ? "dma.lz_encode_rate"
                                               : "dma.lz_decode_rate";
}

/// A transfer ends before the next starts, so each takes a read's and a write's round trip.
void add_dma(LimitList& list) {
    const Counters& counters = list.counters;
    const double transfers = counters["dma.transfers"];
    const Estimate hub = 2 * list.machine.delay("hub.latency");
    const Estimate read = counters["dma.read_bytes"] > 0 ? hub + list.reads.memory : 0;
    const Estimate write = hub + list.writes.memory;
    list.add({"dma.setup"}, Subsystem::serial, counters.peak("dma.setup") * halved_by("dma.setup"));
    list.add({"dma.memory"}, Subsystem::serial, transfers * (read + write));
    list.add_wait({"dma.memory"}, Subsystem::memory,
                  excess(counters.lines("dma", "write") / list.machine.amount("dma.outstanding"), transfers) *
                      larger(read, write));
    if (const double coding = counters.peak("dma.codec"); coding > 0) {
        list.add({"dma.codec"}, Subsystem::memory, coding * halved_by(codec_parameter(list)));
    }
}

} // namespace

void add_source_limits(LimitList& list) {
    const Counters& counters = list.counters;
    if (counters.peak("cpu.access_rate") > 0) {
        add_cpu(list);
    } else if (counters["generator.requests"] > 0 && counters.peak("generator.request_rate") > 0) {
        add_generator(list);
    }
    if (counters["dma.transfers"] > 0) {
        add_dma(list);
    }
}

} // namespace durango::detail
