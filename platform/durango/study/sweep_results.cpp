#include <durango/study/sweep_results.hpp>

#include <durango/report/csv.hpp>
#include <durango/report/format.hpp>
#include <durango/report/table.hpp>

#include <fmt/format.h>

namespace durango::detail {

SweepResults::SweepResults(const SweepPlan& plan, SweepFolder& folder) : plan_(plan) {
    constexpr std::size_t most_message_bytes = 4000;
    for (std::size_t point = 0; point < plan.size(); ++point) {
        const std::optional<ExitStatus> status = folder.status_of(point);
        const std::array<const char*, 4> words{"passed", "failed", "bad input", "error"};
        Row& row = rows_.emplace_back(Row{status ? words.at(*status) : "not run", "", "", {}});
        const Trial trial = folder.trial(point);
        row.messages = contents_of(trial.log).substr(0, most_message_bytes);
        row.page = status && std::filesystem::exists(trial.page) ? folder.name_of(point, ".html") : "";
        worst = std::max(worst, status.value_or(simulation_failed));
        if (status > success) {
            failed_points.push_back(point);
        }
        if (status && status <= expectation_failed) {
            row.file = folder.name_of(point, ".json");
            take(SavedRun(folder.path() / row.file), row);
        }
    }
}

std::string SweepResults::csv() const {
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

SavedRun::Json SweepResults::page_data() const {
    SavedRun::Json data{{"version", 1},        {"scenario", scenario_},
                        {"goal", goal_},       {"axes", axis_names()},
                        {"checked", checked_}, {"timing_mode", timing_mode_},
                        {"excused", excused_}, {"metrics", SavedRun::Json::array()}};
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
                                  {"verdict", row.verdict},
                                  {"messages", row.messages},
                                  {"page", row.page},
                                  {"metrics", metrics}});
    }
    return data;
}

std::string SweepResults::text() const {
    constexpr std::size_t most_points_printed = 40;
    std::vector<std::string> headings = axis_names();
    headings.insert(headings.end(), {"status", goal_, "limit"});
    Table table(std::string(headings.size() - 2, '<') + "><", headings);
    for (std::size_t point = 0; point < std::min(rows_.size(), most_points_printed); ++point) {
        const Row& row = rows_[point];
        std::vector<std::string> cells = axis_values(point);
        cells.insert(cells.end(),
                     {row.status,
                      quantity_of(goal_, columns_.count(goal_) > 0 ? row[columns_.at(goal_)] : std::nullopt),
                      row.limit});
        table.add(cells);
    }
    std::string text = table.text() + (rows_.size() > most_points_printed
                                           ? fmt::format("and {} more\n", rows_.size() - most_points_printed)
                                           : "");
    std::vector<std::string> missed;
    for (const auto& [metric, points] : excused_) {
        missed.push_back(fmt::format("{} at {} of {} points", metric, points, rows_.size()));
    }
    return missed.empty() ? text
                          : text + wrapped("Expectations on timing belong to the scenario's own machine, so "
                                           "on others it is no failure that these are missed: " +
                                           joined(missed) + ".");
}

void SweepResults::take(const SavedRun& run, Row& row) {
    scenario_ = run.json.at("scenario");
    goal_ = run.goal_name();
    checked_ = run.json.at("checked");
    timing_mode_ = run.json.at("timing").at("mode");
    row.limit = run.limit();
    row.verdict = run.verdict();
    for (const SavedRun::Json& expectation : run.json.at("expectations")) {
        if (run.json.at("status") == "passed" && expectation.at("passed") == false) {
            ++excused_[expectation.at("metric")];
        }
    }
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

std::vector<std::string> SweepResults::axis_names() const {
    std::vector<std::string> names;
    for (const SweepPlan::Axis& axis : plan_.axes()) {
        names.push_back(joined(axis.keys, ":"));
    }
    return names;
}

std::vector<std::string> SweepResults::axis_values(std::size_t point) const {
    std::vector<std::string> all;
    for (const std::vector<std::string>& values : plan_.values_at(point)) {
        all.push_back(joined(values, ":"));
    }
    return all;
}

} // namespace durango::detail
