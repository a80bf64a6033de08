#include <durango/study/sweep_folder.hpp>

#include <durango/input/machine_file.hpp>
#include <durango/parse/scenario_parser.hpp>
#include <durango/report/output_file.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace durango::detail {
namespace {

/// The scenario, and the files that it and the options name.
std::string inputs_read_by(const RunRequest& run) {
    std::string inputs = contents_of(run.path) +
                         (run.preset && names_file(run.preset->value) ? contents_of(run.preset->value) : "");
    try {
        const ScenarioData scenario = run.load_scenario();
        inputs += scenario.name;
        for (const std::string& file : files_named_by(scenario)) {
            inputs += contents_of(file);
        }
    } catch (const InputError& error) {
        inputs += error.what(); // the point will fail the same way
    }
    return inputs;
}

} // namespace

SweepFolder::SweepFolder(const SweepPlan& plan, const std::string& path, OptionsText options_text)
    : plan_(plan), path_(path), options_text_(std::move(options_text)),
      program_(std::hash<std::string>()(contents_of("/proc/self/exe"))) {
    if (std::error_code error; !std::filesystem::create_directories(path_ / "points", error) && error) {
        throw InputError(path, "cannot be written: " + error.message());
    }
}

std::string SweepFolder::name_of(std::size_t point, const std::string& ending) const {
    return fmt::format("points/{:016x}{}", std::hash<std::string>()(options_text_(plan_.run_at(point))),
                       ending);
}

Trial SweepFolder::trial(std::size_t point) const {
    Trial trial{plan_.run_at(point), file_of(point, ".json"), file_of(point, ".log"),
                file_of(point, ".html")};
    trial.excuses_timing = true;
    return trial;
}

std::size_t SweepFolder::fingerprint(std::size_t point) {
    RunRequest run = plan_.run_at(point);
    run.settings.clear();
    run.options.seed = 0;
    const auto [known, is_new] = fingerprints_.try_emplace(options_text_(run));
    if (is_new) {
        known->second = std::hash<std::string>()(std::to_string(program_) + inputs_read_by(run));
    }
    return known->second;
}

std::optional<ExitStatus> SweepFolder::status_of(std::size_t point) {
    const std::size_t wanted = fingerprint(point);
    std::size_t found = 0;
    int status = 0;
    const bool is_current = std::ifstream(file_of(point, ".done")) >> found >> status && found == wanted &&
                            status >= success && status <= simulation_failed;
    return is_current && (status > expectation_failed ||
                          nlohmann::json::accept(contents_of(file_of(point, ".json"))))
               ? std::optional(static_cast<ExitStatus>(status))
               : std::nullopt;
}

void SweepFolder::clear(std::size_t point) const {
    for (const char* ending : {".done", ".json", ".log", ".html"}) {
        std::filesystem::remove(file_of(point, ending));
    }
}

void SweepFolder::stamp(std::size_t point, ExitStatus status) {
    OutputFile(file_of(point, ".done"))
        .write(fmt::format("{} {}\n", fingerprint(point), static_cast<int>(status)));
}

} // namespace durango::detail
