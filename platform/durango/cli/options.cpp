#include <durango/cli/options.hpp>

#include <durango/cli/option_table.hpp>
#include <durango/core/names.hpp>
#include <durango/core/quantity.hpp>
#include <durango/scenario/machine_file.hpp>

#include <filesystem>
#include <sstream>
#include <thread>

namespace durango::detail {

namespace po = boost::program_options;
using Command = Options::Command;

namespace {

po::variables_map read(const std::vector<std::string>& arguments, const po::options_description& visible,
                       std::vector<std::string>& operands) {
    try {
        const po::parsed_options parsed =
            po::command_line_parser(arguments)
                .options(visible)
                .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
                .run();
        operands = po::collect_unrecognized(parsed.options, po::include_positional);
        po::variables_map values;
        po::store(parsed, values);
        return values;
    } catch (const po::unknown_option& error) {
        std::vector<std::string> names;
        for (const auto& option : visible.options()) {
            names.push_back("--" + option->long_name());
        }
        throw InputError(unknown_name("option", error.get_option_name(), names));
    } catch (const po::error& error) {
        throw InputError(error.what());
    }
}

std::vector<Setting> assignments(const po::variables_map& values, const std::string& option,
                                 const std::string& form) {
    std::vector<Setting> all;
    if (values.count(option) == 0) {
        return all;
    }
    for (const std::string& text : values[option].as<std::vector<std::string>>()) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos) {
            throw InputError("--" + option, "expected " + form + ", got " + in_quotes(text));
        }
        all.push_back({std::string(trimmed(text.substr(0, equals))),
                       std::string(trimmed(text.substr(equals + 1))), "--" + option});
    }
    return all;
}

void add_setting(const Setting& setting, Options& options) {
    const auto& [key, value, place] = setting;
    if (const std::string prefix = "vars."; key.rfind(prefix, 0) != 0) {
        options.settings.push_back(setting);
    } else if (simulates(options.command) && options.command != Command::replay) {
        options.variables.push_back({key.substr(prefix.size()), value, place});
    } else {
        throw InputError(place, in_quotes(key) + " is a scenario's variable; expected a parameter");
    }
}

/// A config has the rank of the command line, so it overrides the scenario.
void take_config(const std::string& path, Options& options) {
    const MachineFile config = load_machine_file(path);
    options.preset = {"preset", names_file(path) ? path : "./" + path, "--config"};
    options.settings = config.settings;
    options.variables = config.variables;
    options.seed = config.seed.value_or(options.seed);
}

std::pair<Duration, Duration> parse_window(const std::string& text) {
    const std::size_t dots = text.find("..");
    if (dots == std::string::npos) {
        throw InputError("expected FROM..TO, such as 10us..12us, got " + in_quotes(text));
    }
    const std::pair window{parse_duration(text.substr(0, dots)), parse_duration(text.substr(dots + 2))};
    if (window.first.seconds >= window.second.seconds) {
        throw InputError("expected it to end after it begins");
    }
    return window;
}

void take_values(const po::variables_map& values, Options& options) {
    const auto parsed = [&](const std::string& name, auto parser) -> std::optional<decltype(parser(name))> {
        if (values.count(name) == 0) {
            return std::nullopt;
        }
        return at_place("--" + name, [&] { return parser(values[name].as<std::string>()); });
    };
    const auto as_text = [](const std::string& text) { return text; };
    if (const auto config = parsed("config", as_text)) {
        take_config(*config, options);
    }
    if (const auto preset = parsed("preset", as_text)) {
        options.preset = {"preset", *preset, "--preset"};
    }
    options.goal = parsed("goal", [](const std::string& metric) {
        return Setting{"goal", metric, "--goal"};
    });
    options.varied = assignments(values, "vary", "KEY=A,B,C");
    const auto names_preset = [](const Setting& varied) {
        return (":" + varied.name + ":").find(":preset:") != std::string::npos;
    };
    if (values.count("config") > 0 &&
        (values.count("preset") > 0 ||
         std::any_of(options.varied.begin(), options.varied.end(), names_preset))) {
        throw InputError("--config", "it sets every parameter, so a preset would have no effect");
    }
    options.out = parsed("out", as_text).value_or("");
    options.point = parsed("point", parse_count);
    options.uses_slurm = values.count("slurm") > 0;
    if (values.count("sbatch") > 0) {
        options.sbatch_options = values["sbatch"].as<std::vector<std::string>>();
    }
    if (!options.sbatch_options.empty() && !options.uses_slurm) {
        throw InputError("--sbatch", "it has no effect without --slurm");
    }
    if (options.out.empty() && (options.command == Command::sweep || options.command == Command::place)) {
        throw InputError(std::string("expected --out, with the ") +
                         (options.command == Command::sweep ? "folder" : "file") + " to write");
    }
    for (const Setting& setting : assignments(values, "set", "KEY=VALUE")) {
        add_setting(setting, options);
    }
    options.dumps = assignments(values, "dump", "RESOURCE=FILE");
    options.seed = parsed("seed", parse_count).value_or(options.seed);
    options.max_time = parsed("max-time", parse_duration).value_or(options.max_time);
    if (options.max_time.seconds > longest_run.seconds) {
        throw InputError("--max-time", "it is out of range; expected at most " + to_text(longest_run));
    }
    options.check = values.count("check") > 0;
    options.detect_hazards = values.count("no-hazards") == 0;
    options.dry_run = values.count("dry-run") > 0;
    options.perturb = values.count("perturb") > 0;
    const auto positive = [](const std::string& text) {
        const std::uint64_t count = parse_count(text);
        if (count == 0 || count > UINT32_MAX) {
            throw InputError("it is out of range; expected at least 1");
        }
        return static_cast<unsigned>(count);
    };
    options.jobs = parsed("jobs", positive).value_or(std::max(std::thread::hardware_concurrency(), 1U));
    options.seeds = parsed("seeds", positive).value_or(1);
    options.junit = parsed("junit", as_text);
    options.json = parsed("json", as_text);
    options.html = parsed("html", as_text);
    options.timeline = parsed("timeline", as_text);
    options.vcd = parsed("vcd", as_text);
    options.requests = parsed("requests", as_text);
    options.dump_config = parsed("dump-config", as_text);
    options.window = parsed("window", parse_window);
    options.links = parsed("links", as_text).value_or("");
    options.screenshot = parsed("screenshot", as_text);
    options.into = parsed("into", as_text).value_or("");
    options.format = parsed("format", as_text);
    options.trace_clock = parsed("trace-clock", parse_frequency);
}

Options printing(std::string text) {
    Options options;
    options.text = std::move(text);
    return options;
}

} // namespace

Options parse_options(const std::vector<std::string>& arguments) {
    if (arguments.empty()) {
        throw InputError(std::string("expected a command\n\n") + overview);
    }
    const std::string& name = arguments.front();
    if (name == "--help" || name == "-h" || name == "help") {
        return printing(overview);
    }
    if (name == "--version") {
        return printing("durango " DURANGO_VERSION "\n");
    }
    Options options;
    options.command = choose<Command>("command", name,
                                      {{"run", Command::run},
                                       {"replay", Command::replay},
                                       {"regress", Command::regress},
                                       {"sweep", Command::sweep},
                                       {"compare", Command::compare},
                                       {"sensitivity", Command::sensitivity},
                                       {"place", Command::place},
                                       {"params", Command::params},
                                       {"metrics", Command::metrics},
                                       {"presets", Command::presets}});
    const std::string operand = options.command == Command::replay    ? "TRACE"
                                : options.command == Command::regress ? "PATH..."
                                : options.command == Command::compare ? "A.json B.json"
                                : simulates(options.command)          ? "SCENARIO"
                                                                      : "[PART]";
    const po::options_description visible = options_of(options.command);
    std::vector<std::string> operands;
    const po::variables_map values = read({arguments.begin() + 1, arguments.end()}, visible, operands);
    if (values.count("help") > 0) {
        std::ostringstream help;
        help << "Usage: durango " << name << " " << operand << " [OPTIONS]\n\n" << visible;
        return printing(help.str());
    }
    const std::size_t wanted = options.command == Command::compare ? 2 : 1;
    if (operands.size() > wanted && options.command != Command::regress) {
        throw InputError("unexpected argument " + in_quotes(operands[wanted]) +
                         "; a value with a space needs quotes");
    }
    if (operands.size() < wanted && options.command < Command::params) {
        throw InputError("expected a file: durango " + name + " " + operand);
    }
    options.operand = operands.empty() ? "" : operands.front();
    options.operands = operands;
    options.arguments = arguments;
    if (operand == "SCENARIO" && options.command != Command::run &&
        !std::filesystem::is_regular_file(find_scenario(options.operand))) {
        throw InputError(options.operand, "cannot be read; expected a file, since it is read more than once");
    }
    if (operand == "SCENARIO") {
        options.operand = find_scenario(options.operand);
    }
    take_values(values, options);
    return options;
}

std::string find_scenario(const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path shipped =
        fs::read_symlink("/proc/self/exe", error).parent_path().parent_path() / "share/durango";
    for (const fs::path& candidate : {fs::path(path), shipped / "scenarios" / (path + ".yaml"),
                                      shipped / "scenarios" / path, shipped / path}) {
        if (fs::exists(candidate, error)) {
            return candidate;
        }
    }
    return path;
}

} // namespace durango::detail
