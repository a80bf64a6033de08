#include <durango/sampling/work_meter.hpp>

#include <durango/sampling/scaled_counters.hpp>

namespace durango::detail {

WorkMeter::WorkMeter(const Demand::Machine& machine, std::vector<Cache*> l2, const PageTable& pages,
                     const StatisticsList& blocks)
    : machine_(machine), l2_(std::move(l2)), pages_(pages), tags_(1),
      quads_(ScaledCounters::find(blocks, "raster.quads")) {
    while (tags_.size() * 2 <= l2_.size() * l2_.front()->array().lines().size()) {
        tags_.resize(tags_.size() * 2);
    }
    for (const Sample& group : sample_groups(blocks, Time{})) {
        const std::string& name = group.group();
        for (const Metric* metric : group.metrics()) {
            const auto* cause = dynamic_cast<const Cause*>(metric);
            if (cause == nullptr || cause->role() != Cause::Role::busy ||
                (name != "raster" && name != "cb" && name != "db")) {
                continue;
            }
            const Work::Item item = name == "cb"              ? Work::color_clocks
                                    : name == "db"            ? Work::depth_clocks
                                    : cause->name() == "scan" ? Work::scan_clocks
                                                              : Work::geometry_clocks;
            const double per_tick =
                group.clock().resolution().seconds(Time{1}) * group.clock().frequency().hertz;
            for (const Cause* instance : group.each(*cause)) {
                stages_.push_back({instance, item, per_tick / group.instances()});
            }
        }
    }
}

std::size_t WorkMeter::memory_of(std::uint64_t address) const {
    const Page page = pages_.page_of(VirtualAddress{address});
    return page.location != Location::dram ? 1 : page.flags.gpu_coherent ? 2 : 0;
}

/// The first read of a line stands for its fetch, and the first write for its write-back.
void WorkMeter::probe(const std::vector<std::uint64_t>& lines) {
    constexpr std::uint64_t read = 2;
    constexpr std::uint64_t nearby = 1024;
    std::array<std::uint64_t, 3> misses{};
    std::uint64_t distant = 0;
    std::uint64_t last_miss = ~std::uint64_t{0};
    std::size_t memory = 0;
    for (const std::uint64_t entry : lines) {
        const std::uint64_t line = line_of(entry);
        const std::uint64_t use = entry == line ? read : written;
        const std::uint64_t number = line / line_size;
        std::uint64_t& tag = tags_[(number + (number >> 13) * 1237) & (tags_.size() - 1)];
        tag = line_of(tag) == line ? tag : line;
        if ((tag & use) == 0) {
            tag |= use;
            if (line / nearby != last_miss / nearby) {
                memory = memory_of(line);
                distant += memory == 0 ? 1 : 0;
            }
            last_miss = line;
            ++misses[memory];
        }
    }
    total[Work::probed_lines] += static_cast<double>(lines.size());
    total[Work::dram_misses] += static_cast<double>(misses[0]);
    total[Work::esram_misses] += static_cast<double>(misses[1]);
    total[Work::coherent_misses] += static_cast<double>(misses[2]);
    total[Work::distant_misses] += static_cast<double>(distant);
}

void WorkMeter::add_backend_request(std::uint64_t address) {
    constexpr std::array items{Work::dram_requests, Work::esram_requests, Work::coherent_requests};
    ++total[items[memory_of(address)]];
}

void WorkMeter::read_l2() {
    std::ptrdiff_t dirty = 0;
    for (Cache* slice : l2_) {
        const std::vector<CacheLine>& lines = slice->array().lines();
        dirty +=
            std::count_if(lines.begin(), lines.end(), [](const CacheLine& line) { return line.dirty != 0; });
    }
    total[Work::dirty_lines] = static_cast<double>(dirty);
}

void WorkMeter::read_fixed_function() {
    total[Work::quads] = static_cast<double>(quads_.total());
    for (const Stage& stage : stages_) {
        total[stage.item] = 0;
    }
    for (const Stage& stage : stages_) {
        total[stage.item] += static_cast<double>(stage.busy->total().value) * stage.clocks_per_tick;
    }
}

} // namespace durango::detail
