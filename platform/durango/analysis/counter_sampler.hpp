#pragma once

#include <durango/core/measure.hpp>
#include <durango/results/recording.hpp>

#include <string>
#include <vector>

namespace sc_core {
class sc_object;
}

namespace durango {
class TargetEnd;
}

namespace durango::detail {

/// Samples the blocks' counters and queue depths between calls of `sc_start`. The run is cut into periods
/// wherever a named step begins or ends, and each period starts with a short interval. When the samples reach
/// their limit, the period with the most loses every other one, so a short step keeps as many as a long one.
class CounterSampler {
public:
    /// `count_step_changes` tells how often a named step has begun or ended so far.
    CounterSampler(const StatisticsList& blocks, const sc_core::sc_object& machine,
                   std::function<std::size_t()> count_step_changes);

    /// How long to simulate before the next call of `take_if_due`.
    Time interval() const;
    void take_if_due(Time now);
    void take(Time now);
    TimeSeries series() const;

private:
    struct Source {
        TimeSeries::Kind kind;
        std::string name;
        std::function<double()> read; // bytes or nanoseconds so far, or a depth
    };

    using Period = std::vector<std::pair<Time, std::vector<double>>>;

    void watch(const Sample& group);
    void make_room();

    std::vector<Source> sources_;
    std::function<std::size_t()> count_step_changes_; // null once there are too many periods
    std::size_t step_changes_ = 0;
    std::vector<Period> periods_{1};
    std::size_t samples_ = 0;
    Time last_;
    Time interval_;
};

} // namespace durango::detail
