#pragma once

#include <durango/run/run_request.hpp>

namespace durango::detail {

/// A parsed command line. Where an option is kept as a `Setting`, its `place` is the option's name, for
/// messages.
struct Options {
    std::string program = "durango";
    std::vector<std::string> arguments; // as they were given
    std::vector<std::string> operands;
    bool takes_variables = false; // whether the command runs scenarios

    /// Its path is the first operand; for a listing, that is a part of the names to show.
    RunRequest run;
    bool has_seed = false;
    bool dry_run = false;

    // Files to write
    std::optional<Setting> json;
    std::optional<Setting> html;
    std::optional<Setting> timeline;
    std::optional<Setting> vcd;
    std::optional<Setting> requests;
    std::optional<Setting> dram_commands;
    std::optional<Setting> dram_format;
    std::optional<Setting> dump_config;
    std::optional<Setting> screenshot;
    std::optional<Setting> junit;
    std::optional<Setting> out;
    std::vector<Setting> dumps; // resources, and the files for them
    std::vector<Setting> array_dumps;

    // Which requests to record
    std::optional<Setting> window;
    std::optional<Setting> links;

    // Studies
    unsigned jobs = 1;
    std::uint64_t seeds = 1;
    std::vector<Setting> varied;
    std::optional<Setting> point;
    bool uses_slurm = false;
    std::vector<std::string> sbatch_options;

    // OpenCL programs
    std::optional<Setting> record;
    std::vector<Setting> memories; // buffers, and the types of memory for them

    // Compiling
    std::optional<Setting> entry;
    std::optional<Setting> stage;
    std::optional<Setting> threads;
    std::vector<std::string> compiler_options;

    // Replays
    std::optional<Setting> into;
    std::optional<Setting> format;
    std::optional<Setting> trace_clock;
};

/// It has the `scenarios` that come with the program.
std::filesystem::path shipped_folder();

/// The path itself if there is such a file or folder; or else that of a shipped scenario or folder of that
/// name.
std::string find_scenario(const std::string& path);

} // namespace durango::detail
