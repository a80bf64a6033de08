#include <durango/cli/commands.hpp>

#include <durango/analysis/expectations.hpp>
#include <durango/cli/run_outputs.hpp>
#include <durango/report/png.hpp>
#include <durango/run/kernel_replay_run.hpp>
#include <durango/run/replay_run.hpp>
#include <durango/run/scenario_run.hpp>

#include <iostream>

namespace durango::detail {
namespace {

/// Resources, by index, and their files.
std::vector<std::pair<std::size_t, OutputFile>> open_dumps(const Options& options, const Scenario& scenario,
                                                           RunOutputs& outputs) {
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
        dumps.emplace_back(found - names.begin(), outputs.open(dump.place, dump.value));
    }
    return dumps;
}

ExitStatus declare_valid(const Options& options) {
    std::cout << options.operand << " is valid\n";
    return success;
}

template <class Run, class Trace>
ExitStatus play(const Trace& trace, const Options& options) {
    const SocConfig config = configure(options);
    RunOutputs outputs(options);
    Run workload("durango", trace, config, outputs.oversight());
    if (options.dry_run) {
        workload.validate();
        return declare_valid(options);
    }
    Results results = outputs.run(workload, config);
    const std::filesystem::path path(options.operand);
    results.scenario = path == "-" ? standard_input_name
                                   : (path.has_filename() ? path : path.parent_path()).filename().string();
    results.preset = preset_name(options);
    return outputs.publish(results, config);
}

} // namespace

ExitStatus run_scenario(const Options& options) {
    Scenario scenario = load_scenario(options.operand, options.variables);
    const SocConfig config = configure(options, scenario);
    const std::vector<std::string> displaced =
        config.esram.size == Bytes{} ? move_out_of_esram(scenario) : std::vector<std::string>{};
    RunOutputs outputs(options, scenario);
    const auto dumps = open_dumps(options, scenario, outputs);
    const auto screenshot =
        options.screenshot ? std::optional(outputs.open("--screenshot", *options.screenshot)) : std::nullopt;
    ScenarioRun workload("durango", scenario, config,
                         {options.seed, outputs.oversight(), options.detect_hazards, options.perturb,
                          outputs.wants_resources()});
    std::vector<Expectation> expectations = workload.implied_expectations();
    const Setting goal = options.goal.value_or(scenario.goal);
    std::vector<Expectation> named = scenario.expectations;
    named.push_back({goal.value, goal.place, "0", {}});
    evaluate(named, workload.measurements());
    if (!options.perturb) {
        expectations.insert(expectations.end(), scenario.expectations.begin(), scenario.expectations.end());
    }
    if (options.dry_run) {
        return declare_valid(options);
    }

    if (screenshot) {
        workload.soc().display().keep_pictures();
    }
    Results results = outputs.run(workload, config);
    results.scenario = scenario.name;
    results.preset = preset_name(options, scenario);
    results.variables = scenario.variables;
    results.goal = goal.value;
    if (!displaced.empty()) {
        results.warnings.push_back("this machine has no ESRAM, so these run from DRAM: " + joined(displaced));
    }
    outputs.recording.resources =
        outputs.wants_resources() ? workload.resources() : std::vector<ResourceUse>{};
    for (const Resource& resource : scenario.resources) {
        outputs.recording.resource_names.push_back(resource.name);
    }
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
    return outputs.publish(results, config);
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
