#pragma once

#include <durango/study/saved_run.hpp>
#include <durango/study/sweep_folder.hpp>

#include <unordered_map>

namespace durango::detail {

/// The points of a sweep, read back: a row for each, and a column for each metric that any of them has.
class SweepResults {
public:
    SweepResults(const SweepPlan& plan, SweepFolder& folder);

    std::string csv() const;
    /// The page leaves out the metrics that the CSV repeats for each step and agent, except times and rates.
    SavedRun::Json page_data() const;
    std::string text() const;

    ExitStatus worst = success;
    std::vector<std::size_t> failed_points;

private:
    struct Row {
        std::string status;
        std::string limit;
        std::string file;
        std::vector<double> values;
        std::string page = {};
        std::string messages = {};
        SavedRun::Json verdict = {};

        std::optional<double> operator[](std::size_t column) const {
            return column < values.size() && !std::isnan(values[column]) ? std::optional(values[column])
                                                                         : std::nullopt;
        }
    };

    void take(const SavedRun& run, Row& row);
    std::vector<std::string> axis_names() const;
    std::vector<std::string> axis_values(std::size_t point) const;

    const SweepPlan& plan_;
    std::string scenario_;
    SavedRun::Json checked_;
    SavedRun::Json timing_mode_;
    std::string goal_ = "time_ns";
    std::vector<std::string> metrics_;
    std::unordered_map<std::string, std::size_t> columns_;
    std::vector<Row> rows_;
    std::map<std::string, std::size_t>
        excused_; // by metric, the points that passed but missed its expectation
};

} // namespace durango::detail
