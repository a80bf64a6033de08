#pragma once

#include <durango/scenario/scenario.hpp>

namespace durango {
struct SocConfig;
}

namespace durango::detail {

/// A parsed command line.
struct Options {
    enum class Command {
        print,
        run,
        replay,
        regress,
        sweep,
        compare,
        sensitivity,
        place,
        params,
        metrics,
        presets
    };

    Command command = Command::print;
    std::string text;    // what `print` prints: the help or the version
    std::string operand; // the scenario or the trace; for a listing, a part of the names to show

    std::optional<Setting> preset;
    std::vector<std::string> operands; // all of them
    std::string program = "durango";
    std::function<void(SocConfig&)> customise;
    std::vector<Setting> settings;
    std::vector<Setting> variables;
    std::uint64_t seed = 1;
    Duration max_time = longest_run;
    bool check = false;
    bool detect_hazards = true;
    bool dry_run = false;
    bool perturb = false;
    unsigned jobs = 1;
    std::uint64_t seeds = 1;
    std::optional<std::string> junit;
    std::optional<std::string> json;
    std::optional<std::string> screenshot;
    std::vector<Setting> dumps; // resources, and the files for them

    std::string into;
    std::optional<std::string> format;
    std::optional<Frequency> trace_clock;
};

/// `arguments` leaves out the program's name. Throws `InputError`.
Options parse_options(const std::vector<std::string>& arguments);

/// The shell command that does the same `run`.
std::string command_line_of(const Options& run);
std::string shell_quoted(const std::string& word);

/// The path itself if there is such a file or folder; or else that of a shipped scenario or folder of that
/// name.
std::string find_scenario(const std::string& path);

} // namespace durango::detail
