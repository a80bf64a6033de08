#include <durango/study/process_pool.hpp>

#include <durango/cli/commands.hpp>
#include <durango/cli/progress_line.hpp>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <iostream>
#include <thread>

namespace durango::detail {
namespace {

using PoolClock = std::chrono::steady_clock;

pid_t start_trial(const Trial& trial) {
    std::cout.flush();
    const pid_t child = fork();
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "no process can be started");
    }
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG,
              SIGKILL); // so that a killed sweep leaves nothing behind that writes into its folder
        if (std::freopen("/dev/null", "w", stdout) == nullptr ||
            std::freopen(trial.log.c_str(), "w", stderr) == nullptr) {
            _exit(simulation_failed);
        }
        const int status = guarded([&] { return run_scenario(trial.options); });
        std::fflush(nullptr);
        _exit(status);
    }
    return child;
}

} // namespace

bool run_trials(const std::vector<Trial>& trials, unsigned jobs,
                const std::function<void(std::size_t, TrialOutcome)>& on_done) {
    ProgressLine line;
    std::map<pid_t, std::pair<std::size_t, PoolClock::time_point>> running;
    bool goes_on = true;
    for (std::size_t started = 0, done = 0; !running.empty() || (goes_on && started < trials.size());) {
        if (goes_on && started < trials.size() && running.size() < jobs) {
            running[start_trial(trials[started])] = {started, PoolClock::now()};
            ++started;
            continue;
        }
        if (!line.update(done, trials.size()) && std::exchange(goes_on, false)) {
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
        const int exit_status = WIFEXITED(status) ? WEXITSTATUS(status)
                                : goes_on         ? simulation_failed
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
                            WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL});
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

std::vector<Trial> ScratchFolder::trials(std::vector<Options> runs) const {
    std::vector<Trial> all;
    for (Options& run : runs) {
        const std::string name = path_ / std::to_string(all.size());
        run.json = name + ".json";
        all.push_back({std::move(run), name + ".log"});
    }
    return all;
}

std::string contents_of(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

} // namespace durango::detail
