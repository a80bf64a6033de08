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
    case Command::regress:
        return regress(options);
    case Command::sweep:
        return sweep(options);
    case Command::compare:
        return compare(options);
    case Command::sensitivity:
        return sensitivity(options);
    case Command::place:
        return place(options);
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

detail::ExitStatus detail::guarded(const std::function<ExitStatus()>& command) {
    try {
        return command();
    } catch (const FailedRun& run) {
        return run.status;
    } catch (const InputError& error) {
        std::cerr << "error: " << error.what() << '\n';
        return bad_input;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return simulation_failed;
    }
}

int run_cli(int argc, const char* const* argv, const std::function<void(SocConfig&)>& customise) {
    return detail::guarded([&] {
        sc_core::sc_set_time_resolution(1, sc_core::SC_FS);
        detail::Options options = detail::parse_options({argv + 1, argv + argc});
        options.program = argv[0];
        options.customise = customise;
        return dispatch(options);
    });
}

} // namespace durango
