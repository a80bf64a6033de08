/// Estimates the time of untimed work from timed windows. It is a ratio estimator: each window gives its time
/// for each unit of `Demand`, and counts the more, the more its mix of resources is like that of the work.
/// All times are in GPU clocks, and an error is half of a 95 % interval.
#pragma once

#include <durango/sampling/scaled_counters.hpp>
#include <durango/sampling/work.hpp>

#include <deque>

namespace durango::detail {

/// Sampling keeps the error below this share of the time, by timing more where it has to.
constexpr double target_error = 0.025;

/// The time and the counts that untimed work has yet to be given.
struct PendingTime {
    double clocks = 0;    ///< by which simulated time has to advance
    double estimated = 0; ///< of the work's time, including any that has passed while it ran
    double error = 0;
    ScaledCounters::Values counts = {};
};

class Estimator {
public:
    struct Window {
        Demand demand;
        double clocks;
        double relative_error;
        ScaledCounters::Values counts;
    };

    struct Estimate {
        double clocks;
        double relative_error;
        bool is_unlike_any_window;
    };

    void add(Window window);
    std::size_t windows() const { return windows_.size(); }
    const Window& newest() const { return windows_.back(); }

    /// These need at least one window.
    Estimate estimate(const Demand& demand) const;
    /// Adds what the blocks would count in `clocks` of such work.
    void add_counts(const Demand& demand, double clocks, ScaledCounters::Values& counts) const;

private:
    static constexpr std::size_t most_windows = 16;

    /// They sum to one.
    std::array<double, most_windows> weights_for(const Demand& demand) const;

    std::deque<Window> windows_;
};

} // namespace durango::detail
