/// `durango sweep`: runs the points that the folder lacks, here or on Slurm, and writes the summaries.
#include <durango/cli/commands.hpp>

#include <durango/cli/command_text.hpp>
#include <durango/cli/output_guard.hpp>
#include <durango/cli/slurm.hpp>
#include <durango/report/html_report.hpp>
#include <durango/report/page_tables.hpp>
#include <durango/simulation/config_notes.hpp>
#include <durango/study/metric_catalogue.hpp>
#include <durango/study/sweep_results.hpp>

#include <fmt/format.h>

#include <iostream>

namespace durango::detail {
namespace {

/// Returns false if the user has interrupted it.
bool run_here(SweepFolder& folder, const std::vector<std::size_t>& points, unsigned jobs) {
    std::vector<Trial> trials;
    trials.reserve(points.size());
    for (const std::size_t point : points) {
        trials.push_back(folder.trial(point));
    }
    return run_trials(trials, jobs, [&](std::size_t index, TrialOutcome outcome) {
        if (!outcome.may_retry) {
            folder.stamp(points[index], outcome.status);
            return;
        }
        std::cerr << contents_of(trials[index].log)
                  << fmt::format(
                         "error: point {} was killed, or the disk or the memory was full; the next sweep "
                         "will run it again\n",
                         points[index]);
    });
}

ExitStatus run_one_point(const Setting& point, const SweepPlan& plan, SweepFolder& folder) {
    const std::uint64_t index = at_place(point.place, [&] { return parse_count(point.value); });
    if (index >= plan.size()) {
        throw InputError(point.place,
                         "it is out of range; expected less than " + std::to_string(plan.size()));
    }
    if (!folder.status_of(index) && !run_here(folder, {index}, 1)) {
        return interrupted;
    }
    return folder.status_of(index) ? success : simulation_failed;
}

/// A sweep does not show the warnings of points that pass, and this one changes what its results mean.
void warn_of_dram_clock(const SweepPlan& plan, SweepFolder& folder) {
    const auto varies_clock = [](const SweepPlan::Axis& axis) {
        return std::count(axis.keys.begin(), axis.keys.end(), "dram.clock") > 0;
    };
    if (std::none_of(plan.axes().begin(), plan.axes().end(), varies_clock)) {
        return;
    }
    for (std::size_t point = 0; point < plan.size(); ++point) {
        const RunRequest run = folder.trial(point).request;
        const std::optional<std::string> note = folder.status_of(point) == success
                                                    ? dram_clock_note(run.config_for(run.load_scenario()))
                                                    : std::nullopt;
        if (note) {
            std::cerr << "warning: " << *note << "\n";
            return;
        }
    }
}

/// Also writes the files that the points' own pages share.
void write_sweep_page(const OutputFile& page, PageData data, const SweepFolder& folder,
                      const Options& options) {
    for (std::size_t point = 0; point < data["points"].size(); ++point) {
        data["points"][point]["command"] = run_command_of(options.program, folder.trial(point).request);
    }
    Glossary glossary;
    glossary.add(metric_catalogue());
    data["glossary"] = glossary.json();
    page.write(html_sweep(data));
    for (const auto& [name, content] : files_of_point_reports()) {
        OutputFile(folder.path() / "points" / name).write(content);
    }
}

/// A JSON list with what each point printed, in the order of the CSV's rows.
std::string messages_of_points(const SweepPlan& plan, const SweepFolder& folder) {
    SavedRun::Json messages = SavedRun::Json::array();
    for (std::size_t point = 0; point < plan.size(); ++point) {
        messages.push_back(contents_of(folder.trial(point).log));
    }
    return messages.dump(2, ' ', false, SavedRun::Json::error_handler_t::replace) + "\n";
}

} // namespace

ExitStatus sweep(const Options& options) {
    require_timing(options.run);
    const SweepPlan plan(options.run, options.varied);
    const Setting& out = *options.out;
    SweepFolder folder(plan, out.value,
                       [](const RunRequest& run) { return shell_line(run_options_of(run)); });
    if (options.point) {
        return run_one_point(*options.point, plan, folder);
    }
    StudyOutput output(options);
    const OutputFile messages = output.open({"", folder.path() / "messages.json", out.place});
    const OutputFile csv = output.open({"", folder.path() / "results.csv", out.place});
    const OutputFile page = output.open({"", folder.path() / "index.html", out.place});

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

    messages.write(messages_of_points(plan, folder));
    const SweepResults results(plan, folder);
    csv.write(results.csv());
    write_sweep_page(page, results.page_data(), folder, options);
    for (const std::size_t point : results.failed_points) {
        const Trial trial = folder.trial(point);
        std::cerr << contents_of(trial.log) << reproduction_of(options.program, trial.request);
    }
    warn_of_dram_clock(plan, folder);
    output.write(
        {results.text() + "results.csv and index.html are in " + out.value + "\n", results.page_data()});
    return is_complete ? results.worst : interrupted;
}

} // namespace durango::detail
