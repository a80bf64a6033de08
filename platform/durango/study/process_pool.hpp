/// Runs scenarios side by side. SystemC elaborates once in a process, so each run gets a fork of this one,
/// which must not have elaborated anything. Every study is built on this.
#pragma once

#include <durango/report/exit_status.hpp>
#include <durango/run/run_request.hpp>

#include <filesystem>

namespace durango::detail {

/// One run in a child process, whose JSON results and messages go to files.
struct Trial {
    RunRequest request;
    std::filesystem::path json = {};
    std::filesystem::path log = {};
    std::filesystem::path page = {}; // for its HTML report, if it is a sweep's point
    bool lists_resources = false;    // in the JSON, with the traffic of each page
    /// On another machine than the scenario's own, its expectations on timing are compared but fail nothing.
    bool excuses_timing = false;
    std::vector<std::size_t> summed = {}; // the resources that get a metric `resources.NAME.checksum`
};

struct TrialOutcome {
    ExitStatus status;
    double seconds;
    bool may_retry; // it was killed, or the disk or the memory was full, so its input is not at fault
};

/// Calls `on_done` with each one's index as it ends. Returns false if the user has interrupted it.
bool run_trials(const std::vector<Trial>& trials, unsigned jobs,
                const std::function<void(std::size_t, TrialOutcome)>& on_done);

/// A folder that is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    /// The runs, with their files in here.
    std::vector<Trial> trials(std::vector<RunRequest> runs) const;
    void give_files(Trial& trial, std::size_t number) const;
    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Empty if it cannot be read.
std::string contents_of(const std::filesystem::path& file);

/// Throws `InputError` if the request has timing off, since a study compares times.
void require_timing(const RunRequest& request);

} // namespace durango::detail
