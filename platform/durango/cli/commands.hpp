/// The program's commands. Each returns its exit status, and throws `InputError` for bad input.
#pragma once

#include <durango/cli/options.hpp>

namespace durango {
struct SocConfig;
}

namespace durango::detail {

enum ExitStatus {
    success = 0,
    expectation_failed = 1,
    bad_input = 2,
    simulation_failed = 3,
    interrupted = 130
};

/// Ends a command with the status of a run that it needed, and that has already said why.
struct FailedRun {
    ExitStatus status;
};

ExitStatus run_scenario(const Options& options);
ExitStatus replay_trace(const Options& options);
ExitStatus regress(const Options& options);
ExitStatus sweep(const Options& options);
ExitStatus compare(const Options& options);
ExitStatus sensitivity(const Options& options);
ExitStatus place(const Options& options);
ExitStatus list_parameters(const Options& options);
ExitStatus list_metrics(const Options& options);
ExitStatus list_presets(const Options& options);

/// Runs a command, and turns what it throws into a message and a status.
ExitStatus guarded(const std::function<ExitStatus()>& command);

/// The name of the preset in force.
std::string preset_name(const Options& options, const Scenario& scenario = {});

/// The preset, then the scenario's settings, then the command line's.
SocConfig configure(const Options& options, const Scenario& scenario = {});

} // namespace durango::detail
