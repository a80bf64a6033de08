#include <durango/cli/commands.hpp>

#include <durango/analysis/expectations.hpp>
#include <durango/cli/progress_line.hpp>
#include <durango/report/json_report.hpp>
#include <durango/report/output_file.hpp>
#include <durango/report/text_report.hpp>
#include <durango/run/replay_run.hpp>
#include <durango/run/scenario_run.hpp>

#include <iostream>

namespace durango::detail {
namespace {

std::optional<OutputFile> open_json(const Options& options) {
    if (!options.json) {
        return std::nullopt;
    }
    if (options.dry_run) {
        throw InputError("--json", "a dry run has no results to write");
    }
    if (std::error_code error; std::filesystem::equivalent(*options.json, options.operand, error)) {
        throw InputError("--json", in_quotes(*options.json) + " is the input; expected another file");
    }
    return OutputFile(*options.json);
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

} // namespace

ExitStatus run_scenario(const Options& options) {
    const Scenario scenario = load_scenario(options.operand, options.variables);
    const SocConfig config = configure(options, scenario);
    const std::optional<OutputFile> json = open_json(options);
    ScenarioRun workload("durango", scenario, config, options.seed, options.check);
    std::vector<Expectation> expectations = workload.implied_expectations();
    expectations.insert(expectations.end(), scenario.expectations.begin(), scenario.expectations.end());
    evaluate(expectations, workload.measurements());
    if (options.dry_run) {
        return declare_valid(options);
    }

    Results results = run(workload, options, config);
    results.scenario = scenario.name;
    results.preset = preset_name(options, scenario);
    results.variables = scenario.variables;
    if (results.status == Status::passed) {
        results.expectations = evaluate(expectations, results);
        const bool all_met = std::all_of(results.expectations.begin(), results.expectations.end(),
                                         [](const ExpectationResult& one) { return one.passed(); });
        results.status = all_met ? Status::passed : Status::failed;
    }
    return publish(results, json);
}

ExitStatus replay_trace(const Options& options) {
    using Target = Replay::Target;
    const Choices<Target> targets{
        {"dct", Target::dct}, {"garlic", Target::garlic}, {"onion", Target::onion}, {"esram", Target::esram}};
    if (options.into.empty()) {
        throw InputError("expected --into, with one of: " + joined(names_of(targets)));
    }
    Replay replay{options.operand,
                  at_place("--into", [&] { return choose("target", options.into, targets); }), std::nullopt,
                  options.trace_clock};
    if (options.format) {
        replay.format =
            at_place("--format", [&] { return choose("format", *options.format, trace_formats()); });
    }
    const SocConfig config = configure(options);
    const std::optional<OutputFile> json = open_json(options);
    ReplayRun workload("durango", replay, config, options.check);
    if (options.dry_run) {
        workload.validate();
        return declare_valid(options);
    }

    Results results = run(workload, options, config);
    results.scenario = options.operand == "-" ? standard_input_name
                                              : std::filesystem::path(options.operand).filename().string();
    results.preset = preset_name(options);
    return publish(results, json);
}

} // namespace durango::detail
