/// The metrics and the verdict of a whole run, or of one named step.
#pragma once

#include <durango/core/measure.hpp>
#include <durango/core/parameters.hpp>

namespace durango::detail {

struct Bottleneck {
    std::string block;
    std::string cause;
    std::string description;
    double share; // of the elapsed time, in the block's busiest instance
};

/// The one limit that every report names.
struct Verdict {
    std::string block; // empty if no time passed
    std::string cause;
    std::string parameter; // that would help; empty if none would
    std::string message;
    /// The fitted and assumed parameters that set the limit. None has a value of the user's own.
    std::vector<std::pair<std::string, Provenance>> rests_on = {};

    /// `rests_on` as a sentence, or empty.
    std::string note() const;
};

struct BlockLoad {
    std::string group;
    double load; // its busiest resource and its own stalls, as a share of the time
    std::vector<std::pair<Bottleneck, bool>> causes; // and whether each is useful work
};

struct LatencyHistogram {
    std::string name;
    double limit_ns;
    std::vector<std::uint64_t> bins;
};

struct Measurement {
    std::vector<Reading> metrics;
    std::vector<Bottleneck> bottlenecks;
    std::vector<BlockLoad> loads;
    Verdict verdict;
    std::optional<std::string> shader_notes; // on coalescing and occupancy; none if no shader ran

    /// Empty if the metric is undefined or absent.
    std::optional<double> operator[](const std::string& metric) const {
        const Reading* reading = find_reading(metrics, metric);
        return reading != nullptr ? reading->value : std::nullopt;
    }
};

struct StepResult : Measurement {
    std::string name;
    std::vector<std::string> agents;
    std::vector<std::pair<double, double>> spans_ns;
    std::optional<double> start_ns; // empty if it never started
};

} // namespace durango::detail
