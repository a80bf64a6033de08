#pragma once

#include <durango/cli/commands.hpp>
#include <durango/cli/output_guard.hpp>

#include <nlohmann/json.hpp>

#include <filesystem>

namespace durango::detail {

/// The JSON results of a run, read back.
struct SavedRun {
    using Json = nlohmann::ordered_json;

    /// Throws `InputError` unless the file holds results.
    explicit SavedRun(const std::string& path);

    /// Also knows `steps.NAME.METRIC`. Empty if the metric is undefined or absent.
    std::optional<double> operator[](const std::string& metric) const;
    std::optional<double> goal() const { return (*this)[goal_name()]; }
    std::string goal_name() const { return json.value("goal", "time_ns"); }
    /// "BLOCK CAUSE" of the largest bottleneck, in the step that the goal names or else in the run.
    std::string limit() const;

    Json json;
};

/// Runs each, side by side. One that does not get to its end gives nothing, and its complaint goes into
/// `complaints`. Throws `FailedRun` if the user interrupts it.
std::vector<std::optional<SavedRun>> run_all(const std::vector<Options>& runs,
                                             std::vector<std::string>& complaints);
/// Runs those that a study cannot do without, and gives the last. It passes on the complaints of the first,
/// which is the scenario as it stands. If one does not get to its end, this prints why and throws
/// `FailedRun`.
SavedRun run_baseline(const std::vector<Options>& runs);

/// The value of a metric, in the unit that its name implies.
std::string quantity_of(const std::string& metric, std::optional<double> value);
/// "+12.3%"
std::string change_of(std::optional<double> before, std::optional<double> after);

/// Prints a study's text, and writes its JSON if that was asked for.
class StudyOutput {
public:
    explicit StudyOutput(const Options& options);
    /// For its other files.
    OutputFile open(const std::string& option, const std::string& path) { return guard_.open(option, path); }
    void write(const std::string& text, const SavedRun::Json& json) const;

private:
    OutputGuard guard_;
    std::optional<OutputFile> json_;
};

} // namespace durango::detail
