/// `durango exec`, and `durango serve`, which the OpenCL driver starts when it is used without `exec`.
#include <durango/cli/commands.hpp>

#include <durango/cli/run_outputs.hpp>
#include <durango/exec/server.hpp>
#include <durango/report/png.hpp>

#include <iostream>

namespace durango::detail {
namespace {

void check_buffer_name(const Setting& given, const char* other = "") {
    if (!is_buffer_name(given.name)) {
        throw InputError(given.place, "expected buffer0, buffer1, ..." + std::string(other) + ", got " +
                                          in_quotes(given.name));
    }
}

MemoryObjects::TypeChoices memory_choices_of(const Options& options) {
    MemoryObjects::TypeChoices types;
    for (const Setting& choice : options.memories) {
        if (choice.name != "all") {
            check_buffer_name(choice, " or all");
        }
        at_place(choice.place, [&] { return choose("memory", choice.value, memory_types()); });
        types[choice.name] = choice.value;
    }
    return types;
}

void dump_buffer(Session& session, const Setting& dump, const OutputFile& file, RunResults& results) {
    const std::string& name = dump.name;
    const MemoryObject* memory = session.memories().find(name);
    if (memory == nullptr) {
        results.warnings.push_back("--dump names " + name +
                                   ", but the program did not create so many buffers");
        return;
    }
    std::string bytes(memory->buffer.size().value, '\0');
    session.device().read(memory->buffer, bytes.data());
    const Surface* const surface = is_png_name(dump.value) ? memory->buffer.surface : nullptr;
    file.write(surface == nullptr ? bytes : at_place(dump.place, [&] {
        return png_of(untile_picture(*surface, memory->layers, bytes));
    }));
}

/// The program's exit status is 0 if it had to be stopped.
std::pair<RunResults, int> run_program(Session& session, const std::vector<std::string>& arguments,
                                       Timing timing) {
    ProgressLine line(ProgressLine::Of::one_run);
    if (timing == Timing::full) {
        line.suggest_sampling();
    }
    GuestProgram program(arguments);
    Server(session, &program).run(&line);
    const bool was_interrupted = Stoppable::is_stop_requested();
    const int status = was_interrupted || session.has_failed() ? 0 : program.exit_status();
    program.stop();
    RunResults results = session.finish();
    results.status = was_interrupted ? RunStatus::interrupted : results.status;
    if (status != 0) {
        const std::string signal = program.signal_name();
        results.warnings.push_back(signal.empty()
                                       ? "the program ended with exit status " + std::to_string(status)
                                       : "a signal ended the program: " + signal);
    }
    return {std::move(results), status};
}

} // namespace

ExitStatus exec_program(const Options& options) {
    const SocConfig config = options.run.config_for();
    RunOutputs outputs(options, config);
    if (options.screenshot) {
        throw InputError(options.screenshot->place, "an OpenCL program shows nothing on the display");
    }
    if (options.record && options.dry_run) {
        throw InputError(options.record->place, "a dry run has no results to write");
    }
    const MemoryObjects::TypeChoices types = memory_choices_of(options);
    std::vector<std::pair<Setting, OutputFile>> dumps;
    for (const Setting& dump : options.dumps) {
        check_buffer_name(dump);
        dumps.emplace_back(dump, outputs.open(dump));
    }
    std::optional<Recorder> recorder;
    if (options.record) {
        at_place(options.record->place, [&] { recorder.emplace(options.record->value); });
    }
    Session session(config, outputs.setup(), types, recorder ? &*recorder : nullptr);
    outputs.check_links(session);
    if (options.dry_run) {
        std::cerr << "the options are valid\n";
        return success;
    }
    for (const auto& dump : dumps) {
        session.memories().keep(dump.first.name);
    }

    auto [results, status] = run_program(session, options.operands, options.run.options.timing);
    results.scenario = std::filesystem::path(options.operands.front()).filename();
    results.preset = options.run.preset_name_for();
    results.goal = options.run.goal ? options.run.goal->value : results.goal;
    for (const auto& [dump, file] : dumps) {
        dump_buffer(session, dump, file, results);
    }
    if (!session.was_used()) {
        results.warnings.push_back(in_quotes(results.scenario) +
                                   " did not use OpenCL, so nothing was simulated");
    }
    const ExitStatus own = outputs.publish(results, session.was_used() ? &std::cerr : nullptr);
    if (recorder) {
        recorder->finish(results.scenario, options.run, config);
    }
    return status != 0 ? static_cast<ExitStatus>(status) : own;
}

/// It leaves its parent, so that the program has no child that it does not know of.
ExitStatus serve_driver(const Options& options) {
    int type = 0;
    socklen_t size = sizeof(type);
    if (getsockopt(STDIN_FILENO, SOL_SOCKET, SO_TYPE, &type, &size) != 0) {
        throw InputError("only the OpenCL driver starts 'durango serve'; expected 'durango exec -- PROGRAM'");
    }
    if (daemon(1, 1) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    RunSetup setup{options.run.options};
    setup.options.detect_hazards = false; // there is no report
    Session session(options.run.config_for(), setup, {}, nullptr);
    Server server(session, nullptr);
    server.add_client(protocol::FileDescriptor(dup(STDIN_FILENO)));
    server.run(nullptr);
    return success;
}

} // namespace durango::detail
