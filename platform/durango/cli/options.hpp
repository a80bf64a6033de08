#pragma once

#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// A parsed command line.
struct Options {
    enum class Command { print, run, replay, params, metrics, presets };

    Command command = Command::print;
    std::string text;    // what `print` prints: the help or the version
    std::string operand; // the scenario or the trace; for a listing, a part of the names to show

    std::optional<Setting> preset;
    std::vector<Setting> settings;
    std::vector<Setting> variables;
    std::uint64_t seed = 1;
    Duration max_time = longest_run;
    bool check = false;
    bool detect_hazards = true;
    bool dry_run = false;
    std::optional<std::string> json;
    std::optional<std::string> screenshot;
    std::vector<Setting> dumps; // resources, and the files for them

    std::string into;
    std::optional<std::string> format;
    std::optional<Frequency> trace_clock;
};

/// `arguments` leaves out the program's name. Throws `InputError`.
Options parse_options(const std::vector<std::string>& arguments);

} // namespace durango::detail
