/// Command lines as text for a shell.
#pragma once

#include <durango/cli/options.hpp>

namespace durango::detail {

std::string shell_quoted(const std::string& word);
std::string shell_line(const std::vector<std::string>& words);

/// The options of `run` that choose its machine and stimulus.
std::vector<std::string> run_options_of(const Options& run);
/// The command that does the same `run`.
std::string command_line_of(const Options& run);

} // namespace durango::detail
