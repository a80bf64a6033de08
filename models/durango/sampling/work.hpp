/// Counts of work that are the same whether the work is timed or not, and what they ask of each resource.
#pragma once

#include <array>
#include <cstddef>

namespace durango::detail {

/// Sums over all waves and tiles. Clocks are those of the one unit that does the work.
class Work {
public:
    enum Item : std::size_t {
        waves,     ///< that have ended
        lifetimes, ///< the clocks that those would have lived, alone and with hits in the L2
        launch_clocks,
        vector_clocks,
        scalar_clocks,
        lds_clocks,
        texture_clocks,
        lines,         ///< that the waves' accesses touch
        private_lines, ///< the same in scratch memory, which `lines` leaves out
        atomics,       ///< lanes
        // These two are divided by the number of such waves that the GPU holds.
        wave_clocks, ///< as `lifetimes`
        memory_waits,
        // `WorkMeter::probe` sees a wave's lines later than they are counted above.
        probed_lines,
        dram_misses,
        esram_misses,
        coherent_misses,
        distant_misses, ///< in DRAM, and far from the miss before
        dirty_lines,    ///< in the real L2, whose write-backs are yet to take their time
        // The requests of the render back ends.
        dram_requests,
        esram_requests,
        coherent_requests,
        // The busy time of the fixed-function stages, as a mean over their instances.
        geometry_clocks,
        scan_clocks,
        color_clocks,
        depth_clocks,
        quads, ///< that the rasteriser has found
        items
    };

    double& operator[](Item item) { return values_[item]; }
    double operator[](Item item) const { return values_[item]; }

    friend Work operator-(Work later, const Work& earlier) {
        for (std::size_t item = 0; item < items; ++item) {
            later.values_[item] -= earlier.values_[item];
        }
        return later;
    }

private:
    std::array<double, items> values_{};
};

/// For each resource of the machine, the GPU clocks that it would need for some work. These only serve to
/// compare one piece of work with another: every estimated time is a measured time, multiplied by such a
/// ratio.
class Demand {
public:
    struct Machine {
        unsigned compute_units;
        unsigned l2_slices;
        unsigned quads_in_flight;
        double dram_lines_per_clock;
        double esram_lines_per_clock;
        double coherent_lines_per_clock;
    };

    /// Rough latencies, in GPU clocks: of a hit in the L2, and what a miss adds.
    static constexpr double hit_clocks = 200;
    static constexpr double miss_clocks = 300;

    /// The shares of lines that miss are taken from `probed`. `longest_wave` is for work that starts and ends
    /// on an idle GPU.
    Demand(const Machine& machine, const Work& work, const Work& probed, double longest_wave = 0);

    /// A smooth maximum over the resources.
    double size() const { return size_; }
    /// How much the mix of resources differs, from 0 to 1, whatever the sizes.
    double distance_to(const Demand& other) const;
    /// Whether the waves' own latency matters, and not only the units' throughput.
    bool is_bound_by_latency() const;
    /// The share of the size that the most used resource within a CU has.
    double share_in_cus() const;

private:
    static constexpr int resources_in_cus = 5; // they come first, starting with the wave slots

    std::array<double, 16> shares_; // of `size_`
    double size_ = 0;
};

} // namespace durango::detail
