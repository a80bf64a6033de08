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
                   "GPU clocks that a page walk takes");
}

Mcd::Mcd(const sc_core::sc_module_name& name, const Config& config, const PageTable& pages)
    : Block(name), tlb_(checked(config).tlb_entries, config.tlb_miss_latency) {
    channels.init(config.channels, [&](const char* channel_name, std::size_t /*index*/) {
        return new McdChannel(channel_name, config, pages, tlb_);
    });
}

} // namespace durango
