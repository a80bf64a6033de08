#include <durango/cli/command_line.hpp>

#include <durango/cli/option_values.hpp>
#include <durango/core/names.hpp>

#include <boost/program_options.hpp>
#include <fmt/format.h>

#include <filesystem>
#include <iostream>
#include <thread>

namespace durango::detail {
namespace {

namespace po = boost::program_options;

std::string overview() {
    std::string text = "Durango, a SystemC/TLM-2.0 model of the Xbox One SoC.\n\n";
    for (const CliCommand& command : cli_commands()) {
        text += fmt::format("  durango {:<26} {}\n",
                            command.name + (" " + command.operands) + command.main_option, command.summary);
    }
    return text + "\n'durango COMMAND --help' lists a command's options.\n"
                  "Exit status: 0 success, 1 a failed expectation or a hazard, 2 bad input, 3 the simulation "
                  "failed\n"
                  "or its results could not be written.\n";
}

po::options_description description_of(const CliCommand& command) {
    po::options_description description("Options", 100);
    for (const OptionSpec& option : options_of(command.bit)) {
        const std::string names = option.name + (option.letter.empty() ? "" : "," + option.letter);
        if (option.value.empty()) {
            description.add_options()(names.c_str(), option.help);
        } else if (option.may_repeat) {
            description.add_options()(
                names.c_str(), po::value<std::vector<std::string>>()->value_name(option.value), option.help);
        } else {
            description.add_options()(names.c_str(), po::value<std::string>()->value_name(option.value),
                                      option.help);
        }
    }
    description.add_options()("help,h", "show this text");
    return description;
}

/// Also sets the operands.
po::variables_map read_arguments(const po::options_description& description, Options& options) {
    try {
        const po::parsed_options parsed =
            po::command_line_parser(std::vector(options.arguments.begin() + 1, options.arguments.end()))
                .options(description)
                .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
                .run();
        options.operands = po::collect_unrecognized(parsed.options, po::include_positional);
        po::variables_map values;
        po::store(parsed, values);
        return values;
    } catch (const po::unknown_option& error) {
        std::vector<std::string> names;
        for (const auto& option : description.options()) {
            names.push_back("--" + option->long_name());
        }
        throw InputError(unknown_name("option", error.get_option_name(), names));
    } catch (const po::error& error) {
        throw InputError(error.what());
    }
}

void take_operands(const CliCommand& command, Options& options) {
    if (options.operands.size() > command.most_operands) {
        throw InputError("unexpected argument " + in_quotes(options.operands[command.most_operands]) +
                         "; a value with a space needs quotes");
    }
    if (options.operands.size() < command.least_operands) {
        throw InputError(fmt::format("expected a file: durango {} {}", command.name, command.operands));
    }
    const std::string first = options.operands.empty() ? "" : options.operands.front();
    const bool is_scenario = command.operands == "SCENARIO";
    options.run.path = is_scenario ? find_scenario(first) : first;
    options.takes_variables = is_scenario || command.bit == for_regress;
    if (is_scenario && (command.bit & for_run) == 0 && !std::filesystem::is_regular_file(options.run.path)) {
        throw InputError(first, "cannot be read; expected a file, since it is read more than once");
    }
}

void take_values(const CliCommand& command, const po::variables_map& values, Options& options) {
    options.jobs = std::max(std::thread::hardware_concurrency(), 1U);
    // A study's runs already use all processors. In one run, the part that is serial outweighs further
    // threads.
    constexpr unsigned most_useful_threads = 8;
    options.run.options.threads =
        (command.bit & for_run) != 0 ? std::min(options.jobs, most_useful_threads) : 1;
    for (const OptionSpec& option : options_of(command.bit)) {
        const std::string flag = "--" + option.name;
        const po::variable_value& given = values[option.name];
        const bool is_given = values.count(option.name) > 0;
        if (option.required_as != nullptr && (!is_given || given.as<std::string>().empty())) {
            throw InputError("expected " + flag + ", with " + option.required_as);
        }
        if (!is_given) {
            continue;
        }
        for (const std::string& value :
             option.may_repeat ? given.as<std::vector<std::string>>()
                               : std::vector{option.value.empty() ? "" : given.as<std::string>()}) {
            option.take(options, {option.name, value, flag});
        }
    }
}

} // namespace

const std::vector<CliCommand>& cli_commands() {
    static const std::vector<CliCommand> all{
        {"run", for_run | for_run_alone, "SCENARIO", 1, 1, "", "Simulate a scenario and report", run_scenario,
         suggest_scenarios},
        {"exec", for_exec | for_run, "-- PROGRAM [ARGS]", 1, SIZE_MAX, "",
         "Run an OpenCL program on the simulated machine", exec_program},
        {"replay", for_replay, "TRACE", 1, 1, " --into T",
         "Play a trace into dct, garlic, onion, esram, cpu or gpu", replay_trace},
        {"compile", for_compile, "SOURCE", 1, 1, "", "Show a shader's instructions, registers and occupancy",
         compile_shader},
        {"regress", for_regress, "PATH...", 1, SIZE_MAX, "", "Run folders of scenarios with all checkers on",
         regress, suggest_scenarios},
        {"sweep", for_sweep, "SCENARIO", 1, 1, " --vary ...",
         "Run every combination of some values, and plot them", sweep, suggest_scenarios},
        {"compare", for_compare, "A.json B.json...", 2, 8, "",
         "Say what changed from the first run to the others, and why", compare},
        {"sensitivity", for_sensitivity, "SCENARIO", 1, 1, "",
         "Rank hardware changes by the time that they save", sensitivity, suggest_scenarios},
        {"place", for_place, "SCENARIO", 1, 1, " --out FILE", "Choose what goes into ESRAM", place,
         suggest_scenarios},
        {"params", for_params, "[PART]", 0, 1, "", "List the parameters, or those with PART in their names",
         list_parameters, suggest_parameters},
        {"metrics", for_metrics, "[PART]", 0, 1, "", "List the metrics", list_metrics, suggest_metrics},
        {"presets", for_presets, "[PART]", 0, 1, "", "List the machines", list_presets, suggest_presets},
        {"schema", for_schema, "[scenario|machine]", 0, 1, "",
         "Print a JSON Schema, with which editors check files", write_schema, suggest_from(schema_kinds)}};
    return all;
}

ExitStatus run_command_line(Options options) {
    if (options.arguments.empty()) {
        throw InputError("expected a command\n\n" + overview());
    }
    const std::string name = options.arguments.front();
    if (name == "--help" || name == "-h" || name == "help" || name == "--version") {
        std::cout << (name == "--version" ? "durango " DURANGO_VERSION "\n" : overview());
        return success;
    }
    if (name == "serve") { // only for the OpenCL driver, so it is not listed
        return serve_driver(options);
    }
    if (name == "complete") { // likewise, for the shells
        return complete_command_line(options);
    }
    Choices<const CliCommand*> commands;
    for (const CliCommand& command : cli_commands()) {
        commands.emplace_back(command.name, &command);
    }
    const CliCommand& command = *choose("command", name, commands);
    const po::options_description description = description_of(command);
    const po::variables_map values = read_arguments(description, options);
    if (values.count("help") > 0) {
        const bool takes_rest = command.operands.rfind("--", 0) == 0;
        std::cout << "Usage: durango " << name << " "
                  << (takes_rest ? "[OPTIONS] " + command.operands : command.operands + " [OPTIONS]")
                  << "\n\n"
                  << description;
        return success;
    }
    take_operands(command, options);
    take_values(command, values, options);
    return command.run(options);
}

std::filesystem::path shipped_folder() {
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/exe", error).parent_path().parent_path() /
           "share/durango";
}

std::string find_scenario(const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path shipped = shipped_folder();
    for (const fs::path& candidate : {fs::path(path), shipped / "scenarios" / (path + ".yaml"),
                                      shipped / "scenarios" / path, shipped / path}) {
        if (fs::exists(candidate, error)) {
            return candidate;
        }
    }
    return path;
}

} // namespace durango::detail
