/// The parameters of an MCD and its channels.
#pragma once

#include <durango/core/arbiter.hpp>

namespace durango {

class Parameters;

struct McdConfig {
    Frequency clock = xbox_one_gpu_clock;
    Cycles latency{20};
    unsigned write_queue_depth = 16;
    unsigned read_queue_depth = 32;
    unsigned tlb_entries = 512;
    Cycles tlb_miss_latency{64};
    ArbiterFactory arbiter = priority_round_robin();

    unsigned channels = 2;
    unsigned clients = 1; ///< of each channel

    unsigned walk_limit = 4;
    unsigned walk_cache_lines = 128;
    unsigned walk_queue_depth = 128;
    /// The physical address at which a channel reads the page table's line of that number. If this is empty,
    /// walks read nothing.
    std::function<std::uint64_t(unsigned channel, std::uint64_t line)> table_address = {};

    void declare(Parameters& parameters);
};

} // namespace durango
