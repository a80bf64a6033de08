#include <durango/gmc/mcd.hpp>

#include <durango/core/parameters.hpp>

namespace durango {

void McdConfig::declare(Parameters& parameters) {
    constexpr Provenance assumed = Provenance::assumed;
    parameters.add("mcd.latency", latency, {Cycles{1}, Cycles{10'000}}, assumed,
                   "GPU clocks that the MCD adds to a round trip");
    parameters.add("mcd.write_queue_depth", write_queue_depth, {1, 1024}, assumed,
                   "Entries in a channel's write FIFO, which all buses share");
    parameters.add("mcd.read_queue_depth", read_queue_depth, {1, 1024}, assumed,
                   "Reads that a channel holds for each bus");
    parameters.add("mcd.tlb_entries", tlb_entries, powers_of_two(1U, 65536U), assumed,
                   "Pages of 64 KiB in an MCD's TLB");
    parameters.add("mcd.tlb_miss_latency", tlb_miss_latency, {Cycles{0}, Cycles{100'000}}, assumed,
                   "GPU clocks that a page walk takes, besides any reads of the page table");
    parameters.add("mcd.walk_limit", walk_limit, {1, 4096}, assumed,
                   "Page walks that an MCD makes at a time");
    parameters.add("mcd.walk_cache_lines", walk_cache_lines, powers_of_two(1U, 65536U), assumed,
                   "Lines of the page table, of eight entries each, that an MCD keeps");
    parameters.add("mcd.walk_queue_depth", walk_queue_depth, {1, 4096}, assumed,
                   "Requests that a channel sets aside while the page table is read for them");
}

Mcd::Mcd(const sc_core::sc_module_name& name, const Config& config, const PageTable& pages)
    : Block(name), walker_(checked(config)) {
    channels.init(config.channels, [&](const char* channel_name, std::size_t index) {
        return new McdChannel(channel_name, config, pages, walker_, static_cast<unsigned>(index));
    });
}

} // namespace durango
