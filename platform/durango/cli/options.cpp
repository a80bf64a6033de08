#include <durango/cli/options.hpp>

#include <durango/core/names.hpp>
#include <durango/core/quantity.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <boost/program_options.hpp>

#include <filesystem>
#include <sstream>
#include <thread>

namespace durango::detail {
namespace {

namespace po = boost::program_options;
using Command = Options::Command;

constexpr const char* overview = R"(Durango, a SystemC/TLM-2.0 model of the Xbox One SoC.

  durango run SCENARIO           Simulate a scenario and report
  durango replay TRACE --into T  Play a trace into dct, garlic, onion, esram, cpu or gpu
  durango regress PATH...        Run folders of scenarios with all checkers on
  durango params [PART]          List the parameters, or those with PART in their names
  durango metrics [PART]         List the metrics
  durango presets                List the machines

'durango COMMAND --help' lists a command's options.
Exit status: 0 success, 1 a failed expectation or a hazard, 2 bad input, 3 the simulation failed.
)";

bool simulates(Command command) {
    return command < Command::params && command != Command::compare;
}

po::options_description options_of(Command command) {
    const auto text = [](const char* name) { return po::value<std::string>()->value_name(name); };
    po::options_description options("Options", 100);
    auto add = options.add_options();
    if (command == Command::replay) {
        add("into", text("TARGET"),
            "dct (one controller alone), garlic, onion, esram, cpu, or gpu for Accel-Sim's kernel traces");
        add("format", text("NAME"), "stl, rstl, dramsim3, ramulator2 or ramulator1 (default: detect it)");
        add("trace-clock", text("FREQUENCY"), "the clock that the trace's times count (default: DRAM's)");
    }
    if (command != Command::presets) {
        add("preset", text("NAME"), "the machine (default: the scenario's, or xbox-one)");
        add("set", po::value<std::vector<std::string>>()->value_name("KEY=VALUE"),
            "set a parameter, or a variable as vars.NAME; may be repeated");
    }
    if (simulates(command)) {
        add("seed", text("N"), "seed of the stimulus (default: 1)");
        add("check", "turn on the protocol and DRAM timing checkers");
        add("max-time", text("T"), "fail if the run has not ended after this much simulated time");
        add("perturb", "jitter latencies and shrink queues, by the seed; skips expectations on metrics");
    }
    if (command == Command::run || command == Command::replay) {
        add("dry-run", "validate the input without simulating");
    }
    if (command == Command::regress) {
        add("seeds", text("N"), "run each scenario with so many seeds (default: 1)");
        add("junit", text("FILE"), "write the outcomes as JUnit XML");
    }
    if (simulates(command) && command != Command::run && command != Command::replay) {
        add("jobs,j", text("N"), "simulations at a time (default: one for each processor)");
    }
    if (command == Command::run) {
        add("screenshot", text("FILE"), "write the last frame that the display scanned out, as PNG");
        add("no-hazards", "do not look for hazards or needless flushes");
        add("dump", po::value<std::vector<std::string>>()->value_name("RESOURCE=FILE"),
            "write a resource's bytes after the run; may be repeated");
    }
    add("json", text("FILE"), "write the results as JSON; '-' is standard output");
    add("help,h", "show this text");
    return options;
}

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

void take_values(const po::variables_map& values, Options& options) {
    const auto parsed = [&](const std::string& name, auto parser) -> std::optional<decltype(parser(name))> {
        if (values.count(name) == 0) {
            return std::nullopt;
        }
        return at_place("--" + name, [&] { return parser(values[name].as<std::string>()); });
    };
    const auto as_text = [](const std::string& text) { return text; };
    options.preset = parsed("preset", [](const std::string& name) {
        return Setting{"preset", name, "--preset"};
    });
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
    if (operand == "SCENARIO") {
        options.operand = find_scenario(options.operand);
    }
    take_values(values, options);
    return options;
}

std::string shell_quoted(const std::string& word) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::strchr("-_./=,:%+", letter) != nullptr;
    };
    return !word.empty() && std::all_of(word.begin(), word.end(), is_plain)
               ? word
               : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

std::string command_line_of(const Options& run) {
    std::vector<std::string> words{run.program, "run", run.operand, "--seed", std::to_string(run.seed)};
    const auto add = [&](bool is_given, std::initializer_list<std::string> more) {
        if (is_given) {
            words.insert(words.end(), more);
        }
    };
    add(run.preset.has_value(), {"--preset", run.preset ? run.preset->value : ""});
    for (const Setting& setting : run.settings) {
        add(true, {"--set", setting.name + "=" + setting.value});
    }
    for (const Setting& variable : run.variables) {
        add(true, {"--set", "vars." + variable.name + "=" + variable.value});
    }
    add(run.max_time.seconds < longest_run.seconds, {"--max-time", to_text(run.max_time)});
    add(run.check, {"--check"});
    add(run.perturb, {"--perturb"});
    std::transform(words.begin(), words.end(), words.begin(), shell_quoted);
    return joined(words, " ");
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
