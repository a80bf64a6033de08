#include <durango/study/process_pool.hpp>

#include <durango/picture/picture.hpp>
#include <durango/report/html_report.hpp>
#include <durango/report/json_report.hpp>
#include <durango/report/output_file.hpp>
#include <durango/report/progress_line.hpp>
#include <durango/report/text_report.hpp>
#include <durango/run/expectations.hpp>
#include <durango/run/scenario_run.hpp>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

namespace durango::detail {
namespace {

using PoolClock = std::chrono::steady_clock;

/// What a child exits with in place of `simulation_failed` if its outcome is `may_retry`.
constexpr int temporary_failure = EX_TEMPFAIL;

/// Of its final contents. The padding of a surface with one mip and one sample is left out.
std::uint32_t checksum_of(const ScenarioRun& workload, const Resource& resource, std::size_t index,
                          unsigned pipes) {
    std::ostringstream dump;
    workload.dump(index, dump);
    std::string bytes = dump.str();
    if (resource.surface && resource.surface->mips == 1 && resource.surface->samples == 1 &&
        resource.buffers == 1) {
        bytes = untile_picture(Surface(*resource.surface, pipes), resource.layers, bytes).mips.front();
    }
    return static_cast<std::uint32_t>(std::hash<std::string>{}(bytes));
}

std::vector<Parameter::Value> values_of(SocConfig config) {
    Parameters parameters;
    config.declare(parameters);
    std::vector<Parameter::Value> values;
    for (const Parameter& parameter : parameters.all()) {
        values.push_back(parameter.value());
    }
    return values;
}

/// Takes those on timing out of the scenario, unless the request leaves its machine as it is.
std::vector<Expectation> take_foreign_expectations(const RunRequest& request, ScenarioData& scenario) {
    std::vector<Expectation>& all = scenario.expectations;
    try {
        if (request.options.perturb || request.options.timing == Timing::off ||
            values_of(request.config_for(scenario)) == values_of(RunRequest{}.config_for(scenario))) {
            return {};
        }
    } catch (const InputError&) {
        // Only the request's settings make the scenario's machine valid.
    }
    const auto timing = std::stable_partition(all.begin(), all.end(), [](const Expectation& one) {
        return is_about_data(one.metric.substr(one.metric.rfind('.') + 1));
    });
    std::vector<Expectation> taken(timing, all.end());
    all.erase(timing, all.end());
    return taken;
}

ExitStatus run_trial(const Trial& trial) {
    const RunRequest& request = trial.request;
    ScenarioData scenario = request.load_scenario();
    const std::vector<Expectation> excused =
        trial.excuses_timing ? take_foreign_expectations(request, scenario) : std::vector<Expectation>{};
    RunSetup setup{request.options};
    setup.counts_pages = trial.lists_resources;
    if (trial.lists_resources && setup.options.timing == Timing::sampled) {
        setup.options.timing = Timing::full; // skipped work would leave pages without their traffic
    }
    const SocConfig config = request.config_for(scenario);
    ScenarioRun workload(scenario, config, request.preset_name_for(scenario), setup);
    ProgressLine line(ProgressLine::Of::one_run);
    RunResults results = workload.run(
        [&](const Progress& progress) { return line.show_run(progress.simulated, progress.share); });
    for (const std::size_t index : trial.summed) {
        const Resource& resource = scenario.resources[index];
        results.overall.metrics.push_back(
            {"resources." + resource.name + ".checksum", "", "",
             checksum_of(workload, resource, index, config.gpu.render_backends)});
    }
    std::cerr << messages_of(results);
    if (results.status <= RunStatus::failed) {
        for (ExpectationResult& compared : evaluate(excused, results)) {
            compared.is_excused = true;
            results.expectations.push_back(compared);
        }
    }
    OutputFile(trial.json).write([&](std::ostream& file) {
        write_json_report(results, file, trial.lists_resources);
    });
    if (!trial.page.empty()) {
        OutputFile(trial.page).write(html_point_report(results));
    }
    return exit_status_of(results.status);
}

int run_in_child(const Trial& trial) {
    prctl(PR_SET_PDEATHSIG, SIGKILL); // so that no child of a killed sweep goes on writing into its folder
    unsetenv(progress_variable);      // its standard error becomes its log
    if (std::freopen("/dev/null", "w", stdout) == nullptr ||
        std::freopen(trial.log.c_str(), "w", stderr) == nullptr) {
        return temporary_failure;
    }
    bool may_retry = false;
    const ExitStatus status = report_errors_of([&] {
        try {
            return run_trial(trial);
        } catch (const OutputError&) {
            may_retry = true;
            throw;
        } catch (const std::bad_alloc&) {
            may_retry = true;
            throw;
        }
    });
    return !std::cerr.flush() || may_retry ? temporary_failure : status;
}

pid_t start_trial(const Trial& trial) {
    std::cout.flush();
    const pid_t child = fork();
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "no process can be started");
    }
    if (child == 0) {
        _exit(run_in_child(trial));
    }
    return child;
}

} // namespace

bool run_trials(const std::vector<Trial>& trials, unsigned jobs,
                const std::function<void(std::size_t, TrialOutcome)>& on_done) {
    std::signal(SIGCHLD, SIG_DFL); // if the parent ignored it, there would be no exit status to wait for
    ProgressLine line(ProgressLine::Of::many_runs);
    std::map<pid_t, std::pair<std::size_t, PoolClock::time_point>> running;
    bool goes_on = true;
    for (std::size_t started = 0, done = 0; !running.empty() || (goes_on && started < trials.size());) {
        if (goes_on && started < trials.size() && running.size() < jobs) {
            running[start_trial(trials[started])] = {started, PoolClock::now()};
            ++started;
            continue;
        }
        if (!line.show_runs(done, trials.size()) && std::exchange(goes_on, false)) {
            for (const auto& child : running) {
                kill(child.first, SIGTERM);
            }
        }
        int status = 0;
        const auto child = running.extract(waitpid(-1, &status, WNOHANG));
        if (!child) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            continue;
        }
        const bool may_retry =
            WIFEXITED(status) ? WEXITSTATUS(status) == temporary_failure : WTERMSIG(status) == SIGKILL;
        const ExitStatus exit_status = WIFEXITED(status) && !may_retry
                                           ? static_cast<ExitStatus>(WEXITSTATUS(status))
                                       : goes_on ? simulation_failed
                                                 : interrupted;
        goes_on = goes_on && exit_status != interrupted;
        if (exit_status != interrupted) {
            const auto& [index, start] = child.mapped();
            if (WIFSIGNALED(status)) {
                std::ofstream(trials[index].log, std::ios::app)
                    << "error: " << strsignal(WTERMSIG(status)) << '\n';
            }
            ++done;
            on_done(index, {exit_status, std::chrono::duration<double>(PoolClock::now() - start).count(),
                            may_retry});
        }
    }
    return goes_on;
}

ScratchFolder::ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "durango-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), name);
    }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::vector<Trial> ScratchFolder::trials(std::vector<RunRequest> runs) const {
    std::vector<Trial> all;
    for (RunRequest& run : runs) {
        all.push_back({std::move(run)});
        give_files(all.back(), all.size() - 1);
    }
    return all;
}

void ScratchFolder::give_files(Trial& trial, std::size_t number) const {
    trial.json = path_ / (std::to_string(number) + ".json");
    trial.log = path_ / (std::to_string(number) + ".log");
}

std::string contents_of(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

void require_timing(const RunRequest& request) {
    if (request.options.timing == Timing::off) {
        throw InputError("--timing", "a study compares times; expected full or sampled");
    }
}

} // namespace durango::detail
