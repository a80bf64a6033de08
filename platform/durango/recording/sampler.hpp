#pragma once

#include <durango/core/measure.hpp>

#include <string>
#include <vector>

namespace sc_core {
class sc_object;
}

namespace durango {
class TargetEnd;
}

namespace durango::detail {

/// Values for the spans that end at each of the times.
struct TimeSeries {
    enum class Kind { bandwidth, load, depth };
    struct Track {
        Kind kind;
        std::string name;
        std::vector<double> values; // GB/s, a share, or requests at the end of the span
    };

    std::vector<double> times_ns;
    std::vector<Track> tracks;
};

/// Looks at the blocks' counters and queues from outside, between slices of the simulation. The slices grow
/// with the run, so that the samples stay few.
class Sampler {
public:
    Sampler(const StatisticsList& blocks, const sc_core::sc_object& machine);

    Time interval() const { return interval_; }
    void take(Time now);
    TimeSeries series() const;

private:
    struct Source {
        TimeSeries::Kind kind;
        std::string name;
        std::function<double()> read; // bytes or nanoseconds so far, or a depth
    };

    void watch(const Sample& group);

    std::vector<Source> sources_;
    std::vector<std::pair<Time, std::vector<double>>> samples_;
    Time interval_;
};

} // namespace durango::detail
