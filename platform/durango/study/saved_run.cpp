#include <durango/study/saved_run.hpp>

#include <durango/report/format.hpp>
#include <durango/scenario/input_file.hpp>
#include <durango/study/process_pool.hpp>

#include <fmt/format.h>

#include <iostream>

namespace durango::detail {
namespace {

/// The run or the step that a metric belongs to, and its name there.
std::pair<const SavedRun::Json*, std::string> owner_of(const SavedRun::Json& run, const std::string& metric) {
    const std::string prefix = "steps.";
    const std::size_t dot = metric.find('.', prefix.size());
    if (metric.rfind(prefix, 0) == 0 && dot != std::string::npos) {
        if (const auto step = run.at("steps").find(metric.substr(prefix.size(), dot - prefix.size()));
            step != run.at("steps").end()) {
            return {&*step, metric.substr(dot + 1)};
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

std::string SavedRun::limit() const {
    const Json& bottlenecks = owner_of(json, goal_name()).first->at("bottlenecks");
    return bottlenecks.empty() ? "nothing"
                               : bottlenecks[0].at("block").get<std::string>() + " " +
                                     bottlenecks[0].at("cause").get<std::string>();
}

std::vector<std::optional<SavedRun>> run_all(const std::vector<Options>& runs,
                                             std::vector<std::string>& complaints) {
    const ScratchFolder scratch;
    const std::vector<Trial> trials = scratch.trials(runs);
    std::vector<std::optional<SavedRun>> results(runs.size());
    complaints.resize(runs.size());
    const bool is_complete = run_trials(trials, runs.empty() ? 1 : runs.front().jobs,
                                        [&](std::size_t index, TrialOutcome outcome) {
                                            complaints[index] = contents_of(trials[index].log);
                                            if (outcome.status <= expectation_failed) {
                                                results[index].emplace(*trials[index].options.json);
                                            }
                                        });
    if (!is_complete) {
        throw FailedRun{interrupted};
    }
    return results;
}

SavedRun run_baseline(const std::vector<Options>& runs) {
    const ScratchFolder scratch;
    const std::vector<Trial> trials = scratch.trials(runs);
    std::vector<int> statuses(runs.size(), interrupted);
    run_trials(trials, runs.front().jobs,
               [&](std::size_t index, TrialOutcome outcome) { statuses[index] = outcome.status; });
    for (std::size_t index = 0; index < runs.size(); ++index) {
        std::cerr << (index == 0 || statuses[index] > expectation_failed ? contents_of(trials[index].log)
                                                                         : "");
        if (statuses[index] > expectation_failed) {
            throw FailedRun{static_cast<ExitStatus>(statuses[index])};
        }
    }
    SavedRun baseline(*trials.back().options.json);
    if (!(baseline.goal() > 0.0)) {
        throw InputError(runs.front().operand, "the goal " + baseline.goal_name() +
                                                   " is zero or undefined, so nothing can lower it");
    }
    return baseline;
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

StudyOutput::StudyOutput(const Options& options) : guard_(options) {
    if (options.command != Options::Command::compare) {
        guard_.protect_scenario(options.operand, options.variables);
    }
    json_ = guard_.open_if("--json", options.json);
}

void StudyOutput::write(const std::string& text, const SavedRun::Json& json) const {
    if (!json_ || !json_->is_standard_output()) {
        std::cout << text;
    }
    if (json_) {
        json_->write(json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
    }
}

} // namespace durango::detail
