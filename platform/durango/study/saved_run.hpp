#pragma once

#include <durango/core/names.hpp>
#include <durango/study/process_pool.hpp>

#include <nlohmann/json.hpp>

#include <filesystem>

namespace durango::detail {

/// The JSON results of a run, read back.
struct SavedRun {
    using Json = nlohmann::ordered_json;

    /// Throws `InputError` unless the file holds results.
    explicit SavedRun(const std::string& path);

    /// A metric of the run, or `steps.NAME.METRIC`. Empty if it is undefined or absent.
    std::optional<double> operator[](const std::string& metric) const;
    std::optional<double> goal() const { return (*this)[goal_name()]; }
    std::string goal_name() const { return json.value("goal", "time_ns"); }
    /// "BLOCK CAUSE" of the verdict, in the step that the metric belongs to or else in the run.
    std::string limit(const std::string& metric) const;
    std::string limit() const { return limit(goal_name()); }
    /// Of the step that the goal names, or else of the run.
    Json verdict() const;

    Json json;
};

/// That of a run or a step; null if it has none. Release 0.1.0 saved no verdict, so its largest bottleneck
/// stands in.
SavedRun::Json verdict_in(const SavedRun::Json& part);
/// Its block and its cause.
std::string limit_in(const SavedRun::Json& part);
/// On the fitted and assumed parameters that a verdict rests on. Empty if it has none, or is null.
std::string note_of(const SavedRun::Json& verdict);

struct FinishedTrial {
    std::optional<SavedRun> run; // none if it did not get to its end
    ExitStatus status = success;
    std::string messages;
};

/// Runs each, `jobs` at a time, with its files in a folder of its own. Throws `FailedRun` if the user
/// interrupts it.
std::vector<FinishedTrial> run_all(std::vector<Trial> trials, unsigned jobs);
/// The results that a study cannot do without. Throws `FailedRun` if there are none, and `InputError` if
/// nothing can lower their goal.
const SavedRun& baseline_of(const FinishedTrial& trial, const std::string& path);

/// The value of a metric, in the unit that its name implies.
std::string quantity_of(const std::string& metric, std::optional<double> value);
/// "+12.3%"
std::string change_of(std::optional<double> before, std::optional<double> after);

/// What a study has found, for people and for programs.
struct StudyReport {
    std::string text;
    SavedRun::Json json;
};

} // namespace durango::detail
