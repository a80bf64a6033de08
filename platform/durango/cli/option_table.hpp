/// Every option of the program, declared once: its name and help, the commands that take it, what it does to
/// `Options`, and how to write it again on a command line.
#pragma once

#include <durango/cli/options.hpp>
#include <durango/cli/suggestions.hpp>

namespace durango::detail {

/// A bit for each command.
using CommandSet = unsigned;
constexpr CommandSet for_run = 1U << 0;
constexpr CommandSet for_replay = 1U << 1;
constexpr CommandSet for_regress = 1U << 2;
constexpr CommandSet for_sweep = 1U << 3;
constexpr CommandSet for_compare = 1U << 4;
constexpr CommandSet for_sensitivity = 1U << 5;
constexpr CommandSet for_place = 1U << 6;
constexpr CommandSet for_params = 1U << 7;
constexpr CommandSet for_metrics = 1U << 8;
constexpr CommandSet for_presets = 1U << 9;
constexpr CommandSet for_compile = 1U << 10;
constexpr CommandSet for_exec = 1U << 11; // it also takes every option of `for_run`
constexpr CommandSet for_run_alone = 1U << 12;
constexpr CommandSet for_schema = 1U << 13;

struct OptionSpec {
    using Values = std::vector<std::string>;

    std::string name;
    std::string value; // its name in the help; empty for a flag
    CommandSet commands;
    const char* help;
    /// Stores one use of it. Throws `InputError`.
    std::function<void(Options&, const Setting&)> take;
    /// For an option that chooses a run's machine or stimulus: a value for each use that would give this run.
    std::function<Values(const RunRequest&)> values_in = {};
    bool may_repeat = false;
    const char* required_as = nullptr; // if it has to be given, what it gives
    std::string letter = {};
    /// For completing its value. One that is called FILE or DIR needs none.
    Suggester suggest = {};
};

/// In the order in which they are taken, and shown in the help.
std::vector<OptionSpec> options_of(CommandSet command);

/// The options of `run` that choose this machine and stimulus. Sweep folders name their files after these
/// words, so their order must not change.
std::vector<std::string> run_options_of(const RunRequest& run);

} // namespace durango::detail
