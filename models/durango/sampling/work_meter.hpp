/// Keeps the running total of `Work`.
#pragma once

#include <durango/core/line.hpp>
#include <durango/core/measure.hpp>
#include <durango/memory/cache.hpp>
#include <durango/memory/page_table.hpp>
#include <durango/sampling/work.hpp>

namespace durango::detail {

class WorkMeter {
public:
    /// Added to a line's address for `probe`.
    static constexpr std::uint64_t written = 1;

    WorkMeter(const Demand::Machine& machine, std::vector<Cache*> l2, const PageTable& pages,
              const StatisticsList& blocks);

    Work total;

    Demand demand_of(const Work& work, double longest_wave = 0) const {
        return {machine_, work, work, longest_wave};
    }
    const Demand::Machine& machine() const { return machine_; }

    /// Counts which of a wave's lines need memory, by a direct-mapped model of the L2's tags. The real L2
    /// would not do: it sees the accesses of timed waves interleaved, and those of untimed waves one wave
    /// after the other.
    void probe(const std::vector<std::uint64_t>& lines);
    void add_backend_request(std::uint64_t address);
    /// Brings the clocks of the fixed-function stages up to date.
    void read_fixed_function();
    /// Counts the L2's dirty lines, which takes a scan.
    void read_l2();

private:
    struct Stage {
        const Cause* busy;
        Work::Item item;
        double clocks_per_tick;
    };

    /// 0 for DRAM, 1 for ESRAM, and 2 for coherent DRAM.
    std::size_t memory_of(std::uint64_t address) const;

    Demand::Machine machine_;
    std::vector<Cache*> l2_;
    const PageTable& pages_;
    std::vector<std::uint64_t> tags_; // a line's address, with a bit each for having been written and read
    std::vector<Stage> stages_;
    const Counter& quads_;
};

} // namespace durango::detail
