/// Command lines as text for a shell.
#pragma once

#include <durango/cli/option_table.hpp>

namespace durango::detail {

std::string shell_quoted(const std::string& word);
std::string shell_line(const std::vector<std::string>& words);

/// The `run` command for the same run.
std::string run_command_of(const std::string& program, const RunRequest& run);
/// A line that gives that command.
std::string reproduction_of(const std::string& program, const RunRequest& run);

} // namespace durango::detail
