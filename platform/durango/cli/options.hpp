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
    std::optional<std::string> html;
    std::optional<std::string> timeline;
    std::optional<std::string> vcd;
    std::optional<std::string> requests;
    std::optional<std::string> dump_config;
    std::optional<std::pair<Duration, Duration>> window;
    std::string links;
    bool lists_resources = false; // in the JSON, for `place`
    std::vector<Setting> dumps;   // resources, and the files for them

    std::optional<Setting> goal;
    std::string out;
    std::vector<Setting> varied;
    std::optional<std::uint64_t> point;
    bool uses_slurm = false;
    std::vector<std::string> sbatch_options;
    std::vector<std::string> arguments; // as they were given

    std::string into;
    std::optional<std::string> format;
    std::optional<Frequency> trace_clock;
};

/// `arguments` leaves out the program's name. Throws `InputError`.
Options parse_options(const std::vector<std::string>& arguments);

/// The path itself if there is such a file or folder; or else that of a shipped scenario or folder of that
/// name.
std::string find_scenario(const std::string& path);

} // namespace durango::detail
