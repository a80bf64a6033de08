#include <durango/cli/run_cli.hpp>

#include <durango/cli/commands.hpp>
#include <durango/core/input_error.hpp>

#include <systemc>

#include <iostream>

namespace durango {
namespace {

detail::ExitStatus dispatch(const detail::Options& options) {
    using Command = detail::Options::Command;
    switch (options.command) {
    case Command::run:
        return run_scenario(options);
    case Command::replay:
        return replay_trace(options);
    case Command::params:
        return list_parameters(options);
    case Command::metrics:
        return list_metrics(options);
    case Command::presets:
        return list_presets(options);
    case Command::print:
        break;
    }
    std::cout << options.text;
    return detail::success;
}

} // namespace

int run_cli(int argc, const char* const* argv) {
    try {
        sc_core::sc_set_time_resolution(1, sc_core::SC_FS);
        return dispatch(detail::parse_options({argv + 1, argv + argc}));
    } catch (const InputError& error) {
        std::cerr << "error: " << error.what() << '\n';
        return detail::bad_input;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return detail::simulation_failed;
    }
}

} // namespace durango
