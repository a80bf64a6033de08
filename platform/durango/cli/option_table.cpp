#include <durango/cli/option_table.hpp>

#include <durango/cli/option_values.hpp>
#include <durango/core/quantity.hpp>
#include <durango/input/machine_file.hpp>
#include <durango/isa/stage_names.hpp>
#include <durango/results/run_results.hpp>

namespace durango::detail {
namespace {

using Values = OptionSpec::Values;

constexpr CommandSet for_one_run = for_run | for_replay;
constexpr CommandSet for_goals = for_run | for_sweep | for_sensitivity | for_place;
constexpr CommandSet for_many_runs = for_regress | for_sweep | for_sensitivity | for_place;
constexpr CommandSet for_any_run = for_one_run | for_many_runs;
constexpr CommandSet for_machines = for_any_run | for_params | for_metrics | for_compile;
constexpr CommandSet for_all = ~CommandSet{0};

const std::string variable_prefix = "vars.";

template <class Parser>
auto parsed(const Setting& given, Parser parser) {
    return at_place(given.place, [&] { return parser(given.value); });
}

template <unsigned most = UINT32_MAX>
unsigned parse_positive(const std::string& text) {
    const std::uint64_t count = parse_count(text);
    if (count == 0 || count > most) {
        throw InputError("it is out of range; expected 1 to " + std::to_string(most));
    }
    return static_cast<unsigned>(count);
}

/// Splits `KEY=VALUE`.
Setting assignment_in(const Setting& given, const std::string& form) {
    const std::size_t equals = given.value.find('=');
    if (equals == std::string::npos) {
        throw InputError(given.place, "expected " + form + ", got " + in_quotes(given.value));
    }
    return {std::string(trimmed(given.value.substr(0, equals))),
            std::string(trimmed(given.value.substr(equals + 1))), given.place};
}

/// An option whose text is kept for its command to use.
OptionSpec kept_in(std::optional<Setting> Options::*member, const char* name, const char* value,
                   CommandSet commands, const char* help, const char* required_as = nullptr) {
    return {name,
            value,
            commands,
            help,
            [member](Options& options, const Setting& given) { options.*member = given; },
            {},
            false,
            required_as};
}

/// An option that may be repeated, each time with a key and a value.
OptionSpec listed_in(std::vector<Setting> Options::*member, const char* name, const char* form,
                     CommandSet commands, const char* help) {
    const auto take = [=](Options& options, const Setting& given) {
        (options.*member).push_back(assignment_in(given, form));
    };
    return {name, form, commands, help, take, {}, true};
}

/// A flag that gives a member of `RunOptions` the opposite of its default.
OptionSpec run_flag(bool RunOptions::*member, const char* name, CommandSet commands, const char* help) {
    const bool given = !(RunOptions{}.*member);
    return {name,
            "",
            commands,
            help,
            [=](Options& options, const Setting&) { options.run.options.*member = given; },
            [=](const RunRequest& run) { return Values(run.options.*member == given ? 1 : 0); }};
}

OptionSpec run_setting(std::optional<Setting> RunRequest::*member, const char* name, const char* value,
                       CommandSet commands, const char* help) {
    return {
        name,
        value,
        commands,
        help,
        [member](Options& options, const Setting& given) { options.run.*member = given; },
        [member](const RunRequest& run) { return run.*member ? Values{(run.*member)->value} : Values{}; }};
}

OptionSpec completed(Suggester suggest, OptionSpec option) {
    option.suggest = std::move(suggest);
    return option;
}

void take_seed(Options& options, const Setting& given) {
    options.run.options.seed = parsed(given, parse_count);
    options.has_seed = true;
}

/// A config has the rank of the command line, so it overrides the scenario.
void take_config(Options& options, const Setting& given) {
    const MachineFile config = load_machine_file(given.value);
    const auto names_preset = [](const Setting& varied) {
        return (":" + varied.name + ":").find(":preset:") != std::string::npos;
    };
    RunRequest& run = options.run;
    if (run.preset || std::any_of(options.varied.begin(), options.varied.end(), names_preset)) {
        throw InputError(given.place, "it sets every parameter, so a preset would have no effect");
    }
    run.preset = {"preset", names_file(given.value) ? given.value : "./" + given.value, given.place};
    run.settings = config.settings;
    run.variables = config.variables;
    run.options.seed = options.has_seed ? run.options.seed : config.seed.value_or(run.options.seed);
}

void take_setting(Options& options, const Setting& given) {
    const Setting setting = assignment_in(given, "KEY=VALUE");
    if (setting.name.rfind(variable_prefix, 0) != 0) {
        options.run.settings.push_back(setting);
    } else if (options.takes_variables) {
        options.run.variables.push_back(
            {setting.name.substr(variable_prefix.size()), setting.value, setting.place});
    } else {
        throw InputError(given.place,
                         in_quotes(setting.name) + " is a scenario's variable; expected a parameter");
    }
}

Values settings_in(const RunRequest& run) {
    Values values;
    for (const Setting& setting : run.settings) {
        values.push_back(setting.name + "=" + setting.value);
    }
    for (const Setting& variable : run.variables) {
        values.push_back(variable_prefix + variable.name + "=" + variable.value);
    }
    return values;
}

void take_array(Options& options, const Setting& given) {
    options.run.arrays.push_back(assignment_in(given, "RESOURCE=FILE"));
}

Values arrays_in(const RunRequest& run) {
    Values values;
    for (const Setting& array : run.arrays) {
        values.push_back(array.name + "=" + array.value);
    }
    return values;
}

void take_max_time(Options& options, const Setting& given) {
    options.run.options.max_time = parsed(given, parse_duration);
    if (options.run.options.max_time.seconds > longest_run.seconds) {
        throw InputError(given.place, "it is out of range; expected at most " + to_text(longest_run));
    }
}

Values max_time_in(const RunRequest& run) {
    return run.options.max_time.seconds < longest_run.seconds ? Values{to_text(run.options.max_time)}
                                                              : Values{};
}

void take_timing(Options& options, const Setting& given) {
    options.run.options.timing =
        parsed(given, [](const std::string& text) { return choose("mode", text, timing_modes()); });
}

Values timing_in(const RunRequest& run) {
    return run.options.timing != Timing::full ? Values{name_of(run.options.timing, timing_modes())}
                                              : Values{};
}

void take_sbatch_option(Options& options, const Setting& given) {
    if (!options.uses_slurm) {
        throw InputError(given.place, "it has no effect without --slurm");
    }
    options.sbatch_options.push_back(given.value);
}

std::vector<OptionSpec> all_options() {
    return {
        completed(
            suggest_from(replay_targets),
            kept_in(
                &Options::into, "into", "TARGET", for_replay,
                "dct (one controller alone), garlic, onion, esram, cpu, or gpu for Accel-Sim's kernel traces",
                "one of: dct, garlic, onion, esram, cpu, gpu")),
        completed(
            suggest_from(trace_formats),
            kept_in(&Options::format, "format", "NAME", for_replay,
                    "stl, rstl, dramsim3, ramulator2, ramulator1 or ramulator_cpu (default: detect it)")),
        kept_in(&Options::trace_clock, "trace-clock", "FREQUENCY", for_replay,
                "the clock that the trace's times count (default: DRAM's; for ramulator_cpu, the CPU's)"),

        completed(
            suggest_variations,
            listed_in(
                &Options::varied, "vary", "KEY=A,B,C", for_sweep,
                "a parameter, vars.NAME, preset or seed; may be repeated. A value may be a range, 8..16+2 or "
                "1..64*2. KEY:KEY=A:B,C:D move together. KEY=[\"A\",\"B\"] takes its values as they are")),
        kept_in(&Options::out, "out", "DIR", for_sweep,
                "the folder for results.csv, index.html and the points; what it holds is not run again",
                "the folder to write"),
        {"slurm", "", for_sweep, "run the points as Slurm job arrays; the folder must be shared",
         [](Options& options, const Setting&) { options.uses_slurm = true; }},
        {"sbatch",
         "OPTION",
         for_sweep,
         "an option for sbatch, as in --sbatch=--time=10; may be repeated",
         take_sbatch_option,
         {},
         true},
        kept_in(&Options::point, "point", "N", for_sweep,
                "run only this point, from 0, and write no summary"),
        kept_in(&Options::out, "out", "FILE", for_place, "the scenario to write", "the file to write"),

        kept_in(&Options::record, "record", "DIR", for_exec,
                "also write DIR/scenario.yaml, which repeats the run without the program"),
        completed(
            suggest_memories,
            listed_in(&Options::memories, "memory", "BUFFER=TYPE", for_exec,
                      "the memory of buffer0, buffer1, ... or all: esram, write_combined, cached_coherent or "
                      "cached_noncoherent; may be repeated")),

        kept_in(&Options::out, "out", "FILE", for_compile, "write the code object, as a .hsaco file"),
        kept_in(&Options::entry, "entry", "NAME", for_compile,
                "the entry point (default: all of OpenCL C, else the only one or main)"),
        completed(suggest_from(stage_names),
                  kept_in(&Options::stage, "stage", "STAGE", for_compile,
                          "of HLSL: compute (default), vertex, hull, domain, geometry or pixel")),
        kept_in(&Options::threads, "threads", "N", for_compile,
                "the group's size for the occupancy, if the source declares none (default: 256)"),
        {"define",
         "NAME=VALUE",
         for_compile,
         "define a macro; may be repeated",
         [](Options& options, const Setting& given) {
             options.compiler_options.push_back("-D" + given.value);
         },
         {},
         true,
         nullptr,
         "D"},
        {"option",
         "OPTION",
         for_compile,
         "an option for the compiler, as in --option=-O1; may be repeated",
         [](Options& options, const Setting& given) { options.compiler_options.push_back(given.value); },
         {},
         true},

        {"seed", "N", for_any_run, "seed of the stimulus (default: 1)", take_seed,
         [](const RunRequest& run) { return Values{std::to_string(run.options.seed)}; }},
        completed(suggest_presets,
                  run_setting(&RunRequest::preset, "preset", "NAME", for_machines,
                              "the machine, or a YAML file with one (default: the scenario's, or xbox-one)")),
        {"config", "FILE", for_machines, "take the parameters, variables and seed that --dump-config wrote",
         take_config},
        completed(suggest_settings, {"set", "KEY=VALUE", for_machines,
                                     "set a parameter, or a variable as vars.NAME; may be repeated",
                                     take_setting, settings_in, true}),
        {"max-time", "T", for_any_run, "fail if the run has not ended after this much simulated time",
         take_max_time, max_time_in},
        completed(suggest_metrics,
                  run_setting(&RunRequest::goal, "goal", "METRIC", for_goals,
                              "what studies try to lower (default: the scenario's, or time_ns)")),
        completed(suggest_from(timing_modes),
                  {"timing", "MODE", for_run | for_many_runs,
                   "full (default); sampled: time a part, estimate the rest; off: only the data", take_timing,
                   timing_in}),
        {"threads", "N", for_run, "host threads for --timing off (default: one for each processor, up to 8)",
         [](Options& options, const Setting& given) {
             options.run.options.threads = parsed(given, parse_positive<256>);
         }},
        run_flag(&RunOptions::check, "check", for_any_run, "turn on the protocol and DRAM timing checkers"),
        run_flag(&RunOptions::perturb, "perturb", for_any_run,
                 "jitter latencies and shrink queues, by the seed; skips expectations on metrics"),
        run_flag(&RunOptions::detect_hazards, "no-hazards", for_run | for_sweep,
                 "do not look for hazards, races or needless flushes"),
        run_flag(&RunOptions::fail_on_races, "fail-on-races", for_run | for_regress | for_sweep,
                 "any race gives exit status 1"),

        {"dry-run", "", for_one_run, "validate the input without simulating",
         [](Options& options, const Setting&) { options.dry_run = true; }},
        kept_in(&Options::html, "html", "FILE", for_one_run | for_compare,
                "write the report as one page that needs no network"),
        kept_in(&Options::timeline, "timeline", "FILE", for_one_run,
                "write steps, queues and counters as a trace for Perfetto"),
        kept_in(&Options::vcd, "vcd", "FILE", for_one_run,
                "write the memory links' depths and busy flags as waveforms"),
        kept_in(&Options::requests, "requests", "FILE", for_one_run,
                "write every request on the memory links as CSV"),
        kept_in(&Options::window, "window", "FROM..TO", for_one_run,
                "the time for which requests are recorded; it adds them to the timeline"),
        kept_in(&Options::links, "links", "PART", for_one_run,
                "record only the links with this in their names"),
        kept_in(&Options::dram_commands, "dram-commands", "FILE", for_one_run,
                "write DRAM's commands for DRAMPower; with several channels, each file gets its channel's "
                "number"),
        completed(suggest_from(dram_command_formats),
                  kept_in(&Options::dram_format, "dram-format", "NAME", for_one_run,
                          "of those files: drampower5 (default; also for later versions) or drampower4")),
        kept_in(&Options::dump_config, "dump-config", "FILE", for_one_run,
                "write every parameter, variable and the seed as YAML"),
        kept_in(&Options::screenshot, "screenshot", "FILE", for_run,
                "write the last frame that the display scanned out, as PNG"),
        completed(
            suggest_resource_files,
            listed_in(&Options::dumps, "dump", "RESOURCE=FILE", for_run,
                      "write a resource's bytes after the run, or a surface as FILE.png; may be repeated")),
        completed(
            suggest_resource_files,
            listed_in(&Options::array_dumps, "dump-npy", "RESOURCE=FILE", for_run_alone,
                      "write a resource after the run as a NumPy array, a surface untiled; may be repeated")),
        completed(suggest_resource_files,
                  {"load-npy", "RESOURCE=FILE", for_run_alone | for_sweep,
                   "start with this NumPy array in a resource, in place of its init; may be repeated",
                   take_array, arrays_in, true}),

        {"seeds", "N", for_regress, "run each scenario with so many seeds (default: 1)",
         [](Options& options, const Setting& given) { options.seeds = parsed(given, parse_positive<>); }},
        kept_in(&Options::junit, "junit", "FILE", for_regress, "write the outcomes as JUnit XML"),
        {"jobs",
         "N",
         for_many_runs,
         "simulations at a time (default: one for each processor)",
         [](Options& options, const Setting& given) { options.jobs = parsed(given, parse_positive<>); },
         {},
         false,
         nullptr,
         "j"},
        kept_in(&Options::json, "json", "FILE", for_all,
                "write the results as JSON; '-' is standard output")};
}

} // namespace

std::vector<OptionSpec> options_of(CommandSet command) {
    std::vector<OptionSpec> options = all_options();
    const auto is_for_another = [command](const OptionSpec& option) {
        return (option.commands & command) == 0;
    };
    options.erase(std::remove_if(options.begin(), options.end(), is_for_another), options.end());
    return options;
}

std::vector<std::string> run_options_of(const RunRequest& run) {
    static const std::vector<OptionSpec> options = options_of(for_run | for_run_alone);
    std::vector<std::string> words;
    for (const OptionSpec& option : options) {
        for (const std::string& value : option.values_in ? option.values_in(run) : Values{}) {
            words.push_back("--" + option.name);
            if (!option.value.empty()) {
                words.push_back(value);
            }
        }
    }
    return words;
}

} // namespace durango::detail
