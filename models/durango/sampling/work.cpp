#include <durango/sampling/work.hpp>

#include <durango/shader/compute_unit_config.hpp>

#include <algorithm>
#include <cmath>

namespace durango::detail {

Demand::Demand(const Machine& machine, const Work& work, const Work& probed, double longest_wave) {
    constexpr double lines_per_row_miss = 1.5; // what DRAM could have moved in the time
    constexpr double dram_weight = 1.2;        // it rarely reaches its peak
    constexpr double l2_weight = 0.7;          // some lines hit in the L1
    const auto missing = [&](Work::Item misses) {
        return probed[misses] / std::max(probed[Work::probed_lines], 1.0);
    };
    const double miss_share =
        missing(Work::dram_misses) + missing(Work::esram_misses) + missing(Work::coherent_misses);
    const double lines = work[Work::lines];
    // Without the lines whose write-backs are left to later work, and with those that earlier work left.
    const double moved = miss_share > 0 ? std::max(lines - work[Work::dirty_lines] / miss_share, 0.0) : 0;
    const double quad_latency =
        hit_clocks + 2 * miss_clocks + work[Work::lifetimes] / std::max(work[Work::waves], 1.0);
    const double units = machine.compute_units;
    shares_ = {work[Work::wave_clocks] + work[Work::memory_waits] * miss_share * miss_clocks,
               work[Work::vector_clocks] / (units * simds_per_cu),
               work[Work::scalar_clocks] / (units * simds_per_cu),
               work[Work::lds_clocks] / units,
               work[Work::texture_clocks] / units,
               longest_wave,
               work[Work::launch_clocks],
               ((lines + work[Work::private_lines]) * l2_weight + work[Work::atomics]) / machine.l2_slices,
               (moved * (missing(Work::dram_misses) + missing(Work::distant_misses) * lines_per_row_miss) +
                work[Work::dram_requests]) *
                   dram_weight / machine.dram_lines_per_clock,
               (moved * missing(Work::esram_misses) + work[Work::esram_requests]) /
                   machine.esram_lines_per_clock,
               (moved * missing(Work::coherent_misses) + work[Work::coherent_requests]) /
                   machine.coherent_lines_per_clock,
               work[Work::geometry_clocks],
               work[Work::scan_clocks],
               work[Work::color_clocks],
               work[Work::depth_clocks],
               work[Work::quads] * quad_latency / machine.quads_in_flight};
    for (const double clocks : shares_) {
        size_ += clocks * clocks * clocks * clocks;
    }
    size_ = std::max(std::sqrt(std::sqrt(size_)), 1.0);
    for (double& share : shares_) {
        share /= size_;
    }
}

/// A resource counts as much as it is used, since one that is mostly idle has little say in the time.
double Demand::distance_to(const Demand& other) const {
    double distance = 0;
    for (std::size_t index = 0; index < shares_.size(); ++index) {
        const auto [less, more] = std::minmax(shares_[index], other.shares_[index]);
        distance = std::max(distance, (more - less) * more);
    }
    return distance;
}

double Demand::share_in_cus() const {
    return *std::max_element(shares_.begin(), shares_.begin() + resources_in_cus);
}

bool Demand::is_bound_by_latency() const {
    return shares_.front() > 0.6;
}

} // namespace durango::detail
