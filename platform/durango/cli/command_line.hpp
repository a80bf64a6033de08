/// The table of commands, and the parsing of a command line against it.
#pragma once

#include <durango/cli/commands.hpp>
#include <durango/cli/option_table.hpp>

namespace durango::detail {

struct CliCommand {
    const char* name;
    CommandSet bit;
    std::string operands; // as the help shows them
    std::size_t least_operands;
    std::size_t most_operands;
    const char* main_option;
    const char* summary;
    ExitStatus (*run)(const Options&);
    Suggester suggest = {}; // for completing an operand; without it, that is a file
};

const std::vector<CliCommand>& cli_commands();

/// Runs the command that `options.arguments` name, after filling in the other options from them.
/// Throws `InputError`.
ExitStatus run_command_line(Options options);

} // namespace durango::detail
