#include <durango/cli/commands.hpp>

#include <durango/analysis/expectations.hpp>
#include <durango/cli/progress_line.hpp>
#include <durango/report/json_report.hpp>
#include <durango/report/output_file.hpp>
#include <durango/report/png.hpp>
#include <durango/report/text_report.hpp>
#include <durango/run/replay_run.hpp>
#include <durango/run/scenario_run.hpp>

#include "durango/run/kernel_replay_run.hpp"
#include <iostream>

namespace durango::detail {
namespace {

OutputFile open_output(const Options& options, const std::string& option, const std::string& path) {
    if (options.dry_run) {
        throw InputError(option, "a dry run has no results to write");
    }
    if (std::error_code error; std::filesystem::equivalent(path, options.operand, error)) {
        throw InputError(option, in_quotes(path) + " is the input; expected another file");
    }
    return OutputFile(path);
}

std::optional<OutputFile> open_json(const Options& options) {
    return options.json ? std::optional(open_output(options, "--json", *options.json)) : std::nullopt;
}

/// Resources, by index, and their files.
std::vector<std::pair<std::size_t, OutputFile>> open_dumps(const Options& options, const Scenario& scenario) {
    std::vector<std::string> names;
    for (const Resource& resource : scenario.resources) {
        names.push_back(resource.name);
    }
    std::vector<std::pair<std::size_t, OutputFile>> dumps;
    for (const Setting& dump : options.dumps) {
        const auto found = std::find(names.begin(), names.end(), dump.name);
        if (found == names.end() || dump.value == "-") {
            throw InputError(dump.place, found == names.end() ? unknown_name("resource", dump.name, names)
                                                              : "expected a file, not '-'");
        }
        dumps.emplace_back(found - names.begin(), open_output(options, dump.place, dump.value));
    }
    return dumps;
}

Results run(Workload& workload, const Options& options, SocConfig config) {
    Results results;
    results.seed = options.seed;
    Parameters parameters;
    config.declare(parameters);
    for (const Parameter& parameter : parameters.all()) {
        results.config.emplace_back(parameter.name, parameter.value());
    }
    ProgressLine line;
    simulate(
        workload, options.max_time, [&](const Progress& progress) { return line.update(progress); }, results);
    return results;
}

ExitStatus publish(const Results& results, const std::optional<OutputFile>& json) {
    if (!json || !json->is_standard_output()) {
        std::cout << text_report(results) << std::flush;
    }
    std::cerr << complaints(results);
    if (json) {
        json->write(json_report(results));
    }
    const std::map<Status, ExitStatus> statuses{{Status::passed, success},
                                                {Status::failed, expectation_failed},
                                                {Status::error, simulation_failed},
                                                {Status::interrupted, interrupted}};
    return statuses.at(results.status);
}

ExitStatus declare_valid(const Options& options) {
    std::cout << options.operand << " is valid\n";
    return success;
}

template <class Run, class Trace>
ExitStatus play(const Trace& trace, const Options& options) {
    const SocConfig config = configure(options);
    const std::optional<OutputFile> json = open_json(options);
    Run workload("durango", trace, config, options.check);
    if (options.dry_run) {
        workload.validate();
        return declare_valid(options);
    }
    Results results = run(workload, options, config);
    const std::filesystem::path path(options.operand);
    results.scenario = path == "-" ? standard_input_name
                                   : (path.has_filename() ? path : path.parent_path()).filename().string();
    results.preset = preset_name(options);
    return publish(results, json);
}

} // namespace

ExitStatus run_scenario(const Options& options) {
    const Scenario scenario = load_scenario(options.operand, options.variables);
    const SocConfig config = configure(options, scenario);
    const std::optional<OutputFile> json = open_json(options);
    const auto dumps = open_dumps(options, scenario);
    const auto screenshot = options.screenshot
                                ? std::optional(open_output(options, "--screenshot", *options.screenshot))
                                : std::nullopt;
    ScenarioRun workload("durango", scenario, config,
                         {options.seed, options.check, options.detect_hazards, options.perturb});
    std::vector<Expectation> expectations = workload.implied_expectations();
    evaluate(scenario.expectations, workload.measurements());
    if (!options.perturb) {
        expectations.insert(expectations.end(), scenario.expectations.begin(), scenario.expectations.end());
    }
    if (options.dry_run) {
        return declare_valid(options);
    }

    if (screenshot) {
        workload.soc().display().keep_pictures();
    }
    Results results = run(workload, options, config);
    results.scenario = scenario.name;
    results.preset = preset_name(options, scenario);
    results.variables = scenario.variables;
    if (results.status == Status::passed) {
        results.expectations = evaluate(expectations, results);
        const bool all_met = std::all_of(results.expectations.begin(), results.expectations.end(),
                                         [](const ExpectationResult& one) { return one.passed(); });
        const bool hazards_match =
            results.missing_hazards.empty() && std::all_of(results.hazards.begin(), results.hazards.end(),
                                                           [](const Hazard& one) { return one.expected; });
        results.status = all_met && hazards_match ? Status::passed : Status::failed;
    }
    for (const auto& [resource, file] : dumps) {
        file.write(workload.bytes_of(resource));
    }
    if (const Display::Picture& picture = workload.soc().display().picture(); !picture.pixels.empty()) {
        screenshot->write(png_of(picture));
    } else if (screenshot) {
        results.warnings.emplace_back(
            "there is no screenshot, since the display ended no frame; expected 'flip' and 'scan_out'");
    }
    return publish(results, json);
}

ExitStatus replay_trace(const Options& options) {
    using Target = Replay::Target;
    const Choices<std::optional<Target>> targets{{"dct", Target::dct},     {"garlic", Target::garlic},
                                                 {"onion", Target::onion}, {"esram", Target::esram},
                                                 {"cpu", Target::cpu},     {"gpu", std::nullopt}};
    if (options.into.empty()) {
        throw InputError("expected --into, with one of: " + joined(names_of(targets)));
    }
    const std::optional<Target> target =
        at_place("--into", [&] { return choose("target", options.into, targets); });
    if (!target) {
        if (options.format || options.trace_clock) {
            throw InputError(options.format ? "--format" : "--trace-clock",
                             "it has no effect on a kernel trace");
        }
        return play<KernelReplayRun>(options.operand, options);
    }
    Replay replay{options.operand, *target, std::nullopt, options.trace_clock};
    if (options.format) {
        replay.format =
            at_place("--format", [&] { return choose("format", *options.format, trace_formats()); });
    }
    return play<ReplayRun>(replay, options);
}

} // namespace durango::detail
