/// `durango run` and `replay`.
#include <durango/cli/commands.hpp>

#include <durango/cli/option_values.hpp>
#include <durango/cli/run_outputs.hpp>
#include <durango/replay/kernel_replay_run.hpp>
#include <durango/replay/replay_run.hpp>
#include <durango/report/png.hpp>
#include <durango/run/resource_arrays.hpp>
#include <durango/run/scenario_run.hpp>

#include <iostream>
#include <sstream>

namespace durango::detail {
namespace {

struct Dump {
    enum class Kind { bytes, png, array };

    std::size_t resource;
    OutputFile file;
    const Setting* option;
    Kind kind;
    bool is_untiled;
};

/// The untiled ones come last, since untiling may decompress a surface.
std::vector<Dump> open_dumps(const Options& options, const ScenarioData& scenario, RunOutputs& outputs) {
    std::vector<Dump> dumps;
    const auto add = [&](const Setting& dump, bool is_array) {
        const std::optional<std::size_t> resource = scenario.resources.index_of(dump.name);
        if (!resource || dump.value == "-") {
            throw InputError(dump.place,
                             resource ? "expected a file, not '-'"
                                      : unknown_name("resource", dump.name, scenario.resources.names()));
        }
        const bool is_untiled =
            scenario.resources[*resource].surface && (is_array || is_png_name(dump.value));
        const Dump::Kind kind = is_array     ? Dump::Kind::array
                                : is_untiled ? Dump::Kind::png
                                             : Dump::Kind::bytes;
        dumps.push_back({*resource, outputs.open(dump), &dump, kind, is_untiled});
    };
    for (const Setting& dump : options.dumps) {
        add(dump, false);
    }
    for (const Setting& dump : options.array_dumps) {
        add(dump, true);
    }
    std::stable_partition(dumps.begin(), dumps.end(), [](const Dump& dump) { return !dump.is_untiled; });
    return dumps;
}

NumberArray dumped_array(const Dump& dump, ScenarioRun& workload, RunResults& results) {
    if (dump.is_untiled) {
        return texel_array_of(workload.picture_of(dump.resource, results));
    }
    std::ostringstream stream;
    workload.dump(dump.resource, stream);
    NumberArray array{"u1", {}, stream.str()};
    array.shape = {array.bytes.size()};
    return array;
}

void write_dump(const Dump& dump, ScenarioRun& workload, RunResults& results) {
    if (dump.kind == Dump::Kind::array) {
        const NumberArray array =
            at_place(dump.option->place, [&] { return dumped_array(dump, workload, results); });
        dump.file.write([&](std::ostream& file) { write_npy(array, file); });
        return;
    }
    if (dump.kind == Dump::Kind::png) {
        dump.file.write(at_place(dump.option->place,
                                 [&] { return png_of(workload.picture_of(dump.resource, results)); }));
        return;
    }
    if (is_png_name(dump.option->value)) {
        results.warnings.push_back(in_quotes(dump.option->name) + " is no surface, so " + dump.option->value +
                                   " has its raw bytes");
    }
    dump.file.write([&](std::ostream& file) { workload.dump(dump.resource, file); });
}

ExitStatus declare_valid(const Options& options) {
    std::cout << options.run.path << " is valid\n";
    return success;
}

template <class Run, class Trace>
ExitStatus play(const Trace& trace, const Options& options) {
    const SocConfig config = options.run.config_for();
    const RunOutputs outputs(options, config);
    Run workload(trace, config, outputs.setup());
    if (options.dry_run) {
        workload.validate();
        return declare_valid(options);
    }
    RunResults results = outputs.run(workload);
    const std::filesystem::path path(options.run.path);
    results.scenario = path == "-" ? standard_input_name
                                   : (path.has_filename() ? path : path.parent_path()).filename().string();
    results.preset = options.run.preset_name_for();
    return outputs.publish(results);
}

} // namespace

ExitStatus run_scenario(const Options& options) {
    const ScenarioData scenario = options.run.load_scenario();
    const SocConfig config = options.run.config_for(scenario);
    RunOutputs outputs(options, config, scenario);
    const auto dumps = open_dumps(options, scenario, outputs);
    const auto screenshot =
        options.screenshot ? std::optional(outputs.open(*options.screenshot)) : std::nullopt;
    ScenarioRun workload(scenario, config, options.run.preset_name_for(scenario), outputs.setup());
    if (options.dry_run) {
        return declare_valid(options);
    }
    RunResults results = outputs.run(workload);
    for (const Dump& dump : dumps) {
        write_dump(dump, workload, results);
    }
    if (!workload.picture().pixels.empty()) {
        screenshot->write(png_of(workload.picture()));
    } else if (screenshot) {
        results.warnings.emplace_back(
            "there is no screenshot, since the display ended no frame; expected 'flip' and 'scan_out'");
    }
    if (options.html) {
        results.recording.pictures = workload.target_pictures();
    }
    return outputs.publish(results);
}

ExitStatus replay_trace(const Options& options) {
    const std::optional<Replay::Target> target = at_place(
        options.into->place, [&] { return choose("target", options.into->value, replay_targets()); });
    if (!target) {
        if (const std::optional<Setting>& given = options.format ? options.format : options.trace_clock) {
            throw InputError(given->place, "it has no effect on a kernel trace");
        }
        return play<KernelReplayRun>(options.run.path, options);
    }
    Replay replay{options.run.path, *target, std::nullopt, std::nullopt};
    if (const std::optional<Setting>& format = options.format) {
        replay.format =
            at_place(format->place, [&] { return choose("format", format->value, trace_formats()); });
    }
    if (const std::optional<Setting>& clock = options.trace_clock) {
        replay.clock = at_place(clock->place, [&] { return parse_frequency(clock->value); });
    }
    return play<ReplayRun>(replay, options);
}

} // namespace durango::detail
