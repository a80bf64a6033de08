/// What a run found, as the reports present it.
#pragma once

#include <durango/core/parameters.hpp>
#include <durango/core/statistics.hpp>
#include <durango/hazards/flush_audit.hpp>
#include <durango/verify/violation.hpp>

#include <map>

namespace durango::detail {

struct Bottleneck {
    std::string block;
    std::string cause;
    std::string description;
    double share; // of the elapsed time, in the block's busiest instance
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
    std::string diagnosis; // of its shaders, if any ran

    /// Empty if the metric is undefined or absent.
    std::optional<double> operator[](const std::string& metric) const;
};

struct StepResult : Measurement {
    std::string name;
    std::vector<std::string> agents;
    std::vector<std::pair<double, double>> spans_ns;
    std::optional<double> start_ns; // empty if it never started
};

struct Measurements {
    Measurement overall;
    std::vector<std::string> agents;
    std::vector<StepResult> steps;
    std::vector<LatencyHistogram> latencies;

    /// Also knows `steps.NAME.METRIC`. Null if there is no such metric.
    const Reading* find(const std::string& metric) const;
    std::vector<std::string> metric_names() const;
};

struct ExpectationResult {
    std::string metric;
    std::string place;
    std::optional<double> min;
    std::optional<double> max;
    std::optional<double> actual;

    bool passed() const;
};

/// All the incidents of one resource and cause. What differs among them is that of the first.
struct Hazard {
    struct Party {
        std::string agent;
        std::string step;
    };

    HazardKind kind;
    Fix fix;
    std::string resource;
    AddressRange offsets;
    std::uint64_t count;
    double time_ns;
    Party writer;
    Party other;
    Holder newer;
    Holder older;
    bool expected = false;
};

struct UnneededFlush {
    FlushSite site;
    std::uint64_t count;
    double time_ns;
};

enum class Status { passed, failed, error, interrupted };

std::string to_text(Status status);

struct Results : Measurements {
    Status status = Status::passed;
    std::string scenario;
    std::string preset;
    std::string goal = "time_ns";
    std::uint64_t seed = 0;
    std::map<std::string, std::string> variables;
    std::vector<std::pair<std::string, Parameter::Value>> config;

    std::uint64_t issued = 0;
    std::uint64_t completed = 0;
    std::uint64_t transactions_checked = 0;
    std::uint64_t dram_commands_checked = 0;

    std::vector<ExpectationResult> expectations;
    std::vector<Hazard> hazards;
    std::vector<std::string> missing_hazards; // that were expected
    std::vector<UnneededFlush> unneeded_flushes;
    std::vector<Violation> violations; // the checkers' findings, and why a run did not end
    std::vector<std::string> warnings;
};

} // namespace durango::detail
