#include <durango/study/saved_run.hpp>

#include <durango/input/input_file.hpp>
#include <durango/report/format.hpp>
#include <durango/results/run_results.hpp>

#include <fmt/format.h>

namespace durango::detail {
namespace {

/// The run or the step that a metric belongs to, and its name there.
std::pair<const SavedRun::Json*, std::string> owner_of(const SavedRun::Json& run, const std::string& metric) {
    if (const auto parts = split_step_metric(metric)) {
        if (const auto step = run.at("steps").find(parts->first); step != run.at("steps").end()) {
            return {&*step, parts->second};
        }
    }
    return {&run, metric};
}

} // namespace

SavedRun::SavedRun(const std::string& path) {
    const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
        return depth <= 64 ? true : throw InputError(path, "nesting is deeper than the limit of 64");
    };
    try {
        json = Json::parse(read_whole_file(path, gibibytes(1)), limit_depth);
    } catch (const Json::exception& error) {
        throw InputError(path, std::string("expected the JSON results of a run; ") + error.what());
    }
    if (!json.is_object() || json["version"] != 1 || !json["status"].is_string() ||
        !json["metrics"].is_object() || !json["steps"].is_object()) {
        throw InputError(
            path, "expected the JSON results of a run, with 'version' 1, 'status', 'metrics' and 'steps'");
    }
}

std::optional<double> SavedRun::operator[](const std::string& metric) const {
    const auto [owner, name] = owner_of(json, metric);
    const auto value = owner->at("metrics").find(name);
    return value != owner->at("metrics").end() && value->is_number() ? std::optional(value->get<double>())
                                                                     : std::nullopt;
}

SavedRun::Json verdict_in(const SavedRun::Json& part) {
    if (const auto verdict = part.find("verdict"); verdict != part.end()) {
        return *verdict;
    }
    const SavedRun::Json& bottlenecks = part.at("bottlenecks");
    return bottlenecks.empty() ? SavedRun::Json()
                               : SavedRun::Json{{"block", bottlenecks[0].at("block")},
                                                {"cause", bottlenecks[0].at("cause")},
                                                {"parameter", nullptr},
                                                {"message", ""}};
}

std::string limit_in(const SavedRun::Json& part) {
    const SavedRun::Json verdict = verdict_in(part);
    return verdict.is_null()
               ? "nothing"
               : verdict.at("block").get<std::string>() + " " + verdict.at("cause").get<std::string>();
}

std::string note_of(const SavedRun::Json& verdict) {
    const auto note = verdict.find("note");
    return note != verdict.end() && note->is_string() ? note->get<std::string>() : "";
}

SavedRun::Json SavedRun::verdict() const {
    return verdict_in(*owner_of(json, goal_name()).first);
}

std::string SavedRun::limit(const std::string& metric) const {
    return limit_in(*owner_of(json, metric).first);
}

std::vector<FinishedTrial> run_all(std::vector<Trial> trials, unsigned jobs) {
    const ScratchFolder scratch;
    for (std::size_t index = 0; index < trials.size(); ++index) {
        scratch.give_files(trials[index], index);
    }
    std::vector<FinishedTrial> finished(trials.size());
    const bool is_complete = run_trials(trials, jobs, [&](std::size_t index, TrialOutcome outcome) {
        finished[index] = {outcome.status <= expectation_failed ? std::optional(SavedRun(trials[index].json))
                                                                : std::nullopt,
                           outcome.status, contents_of(trials[index].log)};
    });
    if (!is_complete) {
        throw FailedRun{interrupted};
    }
    return finished;
}

const SavedRun& baseline_of(const FinishedTrial& trial, const std::string& path) {
    if (!trial.run) {
        throw FailedRun{trial.status};
    }
    if (!(trial.run->goal() > 0.0)) {
        throw InputError(path, "the goal " + trial.run->goal_name() +
                                   " is zero or undefined, so nothing can lower it");
    }
    return *trial.run;
}

std::string quantity_of(const std::string& metric, std::optional<double> value) {
    const auto has = [&](const char* part) { return metric.find(part) != std::string::npos; };
    if (!value) {
        return "-";
    }
    return has("_ns")      ? duration(value)
           : has("_bytes") ? size(value)
                           : fmt::format("{:.{}g}", *value, *value < 1e4 ? 4 : 12);
}

std::string change_of(std::optional<double> before, std::optional<double> after) {
    return before > 0.0 && after ? fmt::format("{:+.1f}%", (*after / *before - 1) * 100) : "-";
}

} // namespace durango::detail
