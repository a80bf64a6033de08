#include <durango/cli/command_text.hpp>
#include <durango/report/csv.hpp>
#include <durango/report/html_report.hpp>
#include <durango/report/table.hpp>
#include <durango/study/saved_run.hpp>
#include <durango/study/slurm.hpp>

#include <fmt/format.h>

#include <iostream>
#include <unordered_map>

namespace durango::detail {
namespace {

constexpr std::size_t most_points_printed = 40;

/// A row for each point, and a column for each metric that any point has.
class SweepResults {
public:
    SweepResults(const SweepPlan& plan, SweepFolder& folder) : plan_(plan) {
        for (std::size_t point = 0; point < plan.size(); ++point) {
            const std::optional<int> status = folder.status_of(point);
            const std::array<const char*, 4> words{"passed", "failed", "bad input", "error"};
            Row& row = rows_.emplace_back(
                Row{status ? words.at(static_cast<std::size_t>(*status)) : "not run", "", "", {}});
            worst = std::max(worst, static_cast<ExitStatus>(status.value_or(simulation_failed)));
            if (status > success) {
                const Trial trial = folder.trial(point);
                failures +=
                    contents_of(trial.log) + "Reproduce it with: " + command_line_of(trial.options) + "\n";
            }
            if (status && status <= expectation_failed) {
                row.file = folder.name_of(point, ".json");
                take(SavedRun(folder.path() / row.file), row);
            }
        }
    }

    std::string csv() const {
        std::vector<std::string> cells;
        for (const SweepPlan::Axis& axis : plan_.axes()) {
            cells.insert(cells.end(), axis.keys.begin(), axis.keys.end());
        }
        cells.insert(cells.end(), {"status", "bottleneck", "file"});
        cells.insert(cells.end(), metrics_.begin(), metrics_.end());
        std::transform(cells.begin(), cells.end(), cells.begin(), csv_text);
        std::string text = joined(cells, ",") + "\n";
        for (std::size_t point = 0; point < rows_.size(); ++point) {
            for (const std::vector<std::string>& values : plan_.values_at(point)) {
                for (const std::string& value : values) {
                    text += csv_text(value) + ",";
                }
            }
            text += joined({rows_[point].status, rows_[point].limit, rows_[point].file}, ",");
            for (std::size_t column = 0; column < metrics_.size(); ++column) {
                text += rows_[point][column] ? fmt::format(",{}", *rows_[point][column]) : ",";
            }
            text += "\n";
        }
        return text;
    }

    /// The page leaves out what the CSV repeats for each step and agent, but for times and rates.
    SavedRun::Json page_data() const {
        SavedRun::Json data{{"version", 1},
                            {"scenario", scenario_},
                            {"goal", goal_},
                            {"axes", axis_names()},
                            {"metrics", SavedRun::Json::array()}};
        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < metrics_.size(); ++column) {
            const std::string& name = metrics_[column];
            const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
            if (name == goal_ || !(has("steps.") || has("agents.")) || has("time_ns") || has("_ns.mean") ||
                has("gb_per_s")) {
                columns.push_back(column);
                data["metrics"].push_back(name);
            }
        }
        for (std::size_t point = 0; point < rows_.size(); ++point) {
            const Row& row = rows_[point];
            SavedRun::Json metrics;
            for (const std::size_t column : row.file.empty() ? std::vector<std::size_t>{} : columns) {
                metrics.push_back(row[column] ? SavedRun::Json(*row[column]) : SavedRun::Json());
            }
            data["points"].push_back({{"values", axis_values(point)},
                                      {"status", row.status},
                                      {"limit", row.limit},
                                      {"metrics", metrics}});
        }
        return data;
    }

    std::string text() const {
        std::vector<std::string> headings = axis_names();
        headings.insert(headings.end(), {"status", goal_, "limit"});
        Table table(std::string(headings.size() - 2, '<') + "><", headings);
        for (std::size_t point = 0; point < std::min(rows_.size(), most_points_printed); ++point) {
            const Row& row = rows_[point];
            std::vector<std::string> cells = axis_values(point);
            cells.insert(cells.end(), {row.status,
                                       quantity_of(goal_, columns_.count(goal_) > 0 ? row[columns_.at(goal_)]
                                                                                    : std::nullopt),
                                       row.limit});
            table.add(cells);
        }
        return table.text() + (rows_.size() > most_points_printed
                                   ? fmt::format("and {} more\n", rows_.size() - most_points_printed)
                                   : "");
    }

    ExitStatus worst = success;
    std::string failures;

private:
    struct Row {
        std::string status;
        std::string limit;
        std::string file;
        std::vector<double> values;

        std::optional<double> operator[](std::size_t column) const {
            return column < values.size() && !std::isnan(values[column]) ? std::optional(values[column])
                                                                         : std::nullopt;
        }
    };

    void take(const SavedRun& run, Row& row) {
        scenario_ = run.json.at("scenario");
        goal_ = run.goal_name();
        row.limit = run.limit();
        const auto add = [&](const std::string& prefix, const SavedRun::Json& part) {
            for (const auto& metric : part.at("metrics").items()) {
                const auto [column, is_new] = columns_.try_emplace(prefix + metric.key(), metrics_.size());
                if (is_new) {
                    metrics_.push_back(column->first);
                }
                row.values.resize(metrics_.size(), NAN);
                row.values[column->second] = metric.value().is_number() ? metric.value().get<double>() : NAN;
            }
        };
        add("", run.json);
        for (const auto& step : run.json.at("steps").items()) {
            add("steps." + step.key() + ".", step.value());
        }
    }

    std::vector<std::string> axis_names() const {
        std::vector<std::string> names;
        for (const SweepPlan::Axis& axis : plan_.axes()) {
            names.push_back(joined(axis.keys, ":"));
        }
        return names;
    }

    std::vector<std::string> axis_values(std::size_t point) const {
        std::vector<std::string> all;
        for (const std::vector<std::string>& values : plan_.values_at(point)) {
            all.push_back(joined(values, ":"));
        }
        return all;
    }

    const SweepPlan& plan_;
    std::string scenario_;
    std::string goal_ = "time_ns";
    std::vector<std::string> metrics_;
    std::unordered_map<std::string, std::size_t> columns_;
    std::vector<Row> rows_;
};

bool run_here(SweepFolder& folder, const std::vector<std::size_t>& points, unsigned jobs) {
    std::vector<Trial> trials;
    trials.reserve(points.size());
    for (const std::size_t point : points) {
        trials.push_back(folder.trial(point));
    }
    return run_trials(trials, jobs, [&](std::size_t index, TrialOutcome outcome) {
        if (!outcome.was_killed) {
            folder.stamp(points[index], outcome.status);
        }
    });
}

} // namespace

ExitStatus sweep(const Options& options) {
    const SweepPlan plan(options);
    SweepFolder folder(plan, options.out);
    if (options.point) {
        if (*options.point >= plan.size()) {
            throw InputError("--point",
                             "it is out of range; expected less than " + std::to_string(plan.size()));
        }
        return folder.status_of(*options.point) || run_here(folder, {*options.point}, 1) ? success
                                                                                         : interrupted;
    }
    StudyOutput output(options);
    const OutputFile csv = output.open("--out", folder.path() / "results.csv");
    const OutputFile page = output.open("--out", folder.path() / "index.html");

    std::vector<std::size_t> missing;
    std::size_t outdated = 0;
    for (std::size_t point = 0; point < plan.size(); ++point) {
        if (!folder.status_of(point)) {
            outdated += folder.has_stamp(point) ? 1U : 0U;
            folder.clear(point);
            missing.push_back(point);
        }
    }
    std::cerr << fmt::format(
        "Running {} of {} points{}\n", missing.size(), plan.size(),
        outdated > 0
            ? fmt::format("; for {} of them, the scenario, the program or the results have changed", outdated)
            : "");
    const bool is_complete =
        missing.empty() || (options.uses_slurm ? run_on_slurm(options, folder, missing)
                                               : run_here(folder, missing, options.jobs));

    const SweepResults results(plan, folder);
    csv.write(results.csv());
    page.write(html_sweep(results.page_data()));
    std::cerr << results.failures;
    output.write(results.text() + "results.csv and index.html are in " + options.out + "\n",
                 results.page_data());
    return is_complete ? results.worst : interrupted;
}

} // namespace durango::detail
