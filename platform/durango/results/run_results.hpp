/// Everything that a run found, as plain data for the reports.
#pragma once

#include <durango/core/parameters.hpp>
#include <durango/hazards/flush_audit.hpp>
#include <durango/races/race.hpp>
#include <durango/results/kernel_profile.hpp>
#include <durango/results/recording.hpp>
#include <durango/results/results.hpp>
#include <durango/results/step_table.hpp>
#include <durango/soc/timing.hpp>
#include <durango/verify/violation.hpp>

#include <map>

namespace durango::detail {

struct Measurements {
    Measurement overall;
    std::vector<std::string> agents;
    StepTable steps;
    std::vector<LatencyHistogram> latencies;

    /// Finds a metric of the run, or `steps.NAME.METRIC`. Empty if there is no such metric.
    std::optional<Reading> find(const std::string& metric) const;
    /// The message for a name that `find` does not know, with the nearest that it does.
    std::string unknown_metric(const std::string& metric) const;
};

struct ExpectationResult {
    std::string metric;
    std::string place;
    std::optional<double> min;
    std::optional<double> max;
    std::optional<double> actual;
    bool is_excused = false; // it is about another machine, so missing it fails nothing

    bool passed() const;
};

/// All the incidents of one resource and cause. The time, the parties and the holders are those of the first.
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

/// What a run looked for, so that finding nothing can be told from not looking.
struct Checks {
    bool hazards = false;
    bool races = false;
    bool protocols = false;
    std::size_t skipped_expectations = 0;
};

struct RunResults : Measurements {
    RunStatus status = RunStatus::passed;
    std::string scenario;
    std::string preset;
    std::string goal = "time_ns";
    std::uint64_t seed = 0;
    Timing timing = Timing::full;
    std::map<std::string, std::string> variables;
    std::vector<std::pair<std::string, Parameter::Value>> config;

    std::uint64_t issued = 0;
    std::uint64_t completed = 0;
    std::uint64_t transactions_checked = 0;
    std::uint64_t dram_commands_checked = 0;

    Checks checks;
    std::vector<KernelProfile> kernels;
    std::vector<ExpectationResult> expectations;
    std::vector<Hazard> hazards;
    std::vector<Race> races;
    std::vector<std::string> missing_hazards; // and races, that were expected
    std::vector<UnneededFlush> unneeded_flushes;
    std::vector<Violation> violations; // the checkers' findings, and why a run did not end
    std::vector<std::string> warnings;
    Recording recording;

    bool fails_on_races() const;
    /// The race that a hazard follows from, and whose fix is then the right one; or null.
    const Race* cause_of(const Hazard& hazard) const;
};

std::string name_of(RunStatus status);
const Choices<Timing>& timing_modes();

struct SamplingSummary {
    /// Only a run with sampled timing has these metrics.
    static constexpr const char* share_metric = "sampling.timed_share";
    static constexpr const char* error_metric = "sampling.error_ns";

    double timed_share; // of the run's time
    double least_ns;    // the 95 % interval of that time
    double most_ns;
};

/// None unless timing was sampled.
std::optional<SamplingSummary> sampling_of(const Measurement& overall);

/// Whether the metric counts wrong data, and so keeps its meaning with timing off.
bool is_about_data(const std::string& metric);

/// The step's name and the metric's, if this has the form `steps.NAME.METRIC`.
std::optional<std::pair<std::string, std::string>> split_step_metric(const std::string& metric);

} // namespace durango::detail
