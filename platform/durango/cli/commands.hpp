/// The program's commands. Each returns its exit status, and throws `InputError` for bad input.
#pragma once

#include <durango/cli/options.hpp>
#include <durango/report/exit_status.hpp>

namespace durango::detail {

ExitStatus run_scenario(const Options& options);
ExitStatus exec_program(const Options& options);
ExitStatus serve_driver(const Options& options);
ExitStatus replay_trace(const Options& options);
ExitStatus compile_shader(const Options& options);
ExitStatus regress(const Options& options);
ExitStatus sweep(const Options& options);
ExitStatus compare(const Options& options);
ExitStatus sensitivity(const Options& options);
ExitStatus place(const Options& options);
ExitStatus list_parameters(const Options& options);
ExitStatus list_metrics(const Options& options);
ExitStatus list_presets(const Options& options);
ExitStatus write_schema(const Options& options);
ExitStatus complete_command_line(const Options& options);

} // namespace durango::detail
