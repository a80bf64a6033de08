/// Runs simulations side by side. SystemC elaborates once in a process, so each gets a fork of this one,
/// which must not have elaborated anything.
#pragma once

#include <durango/cli/options.hpp>

#include <filesystem>
#include <functional>

namespace durango::detail {

/// A `durango run`, whose JSON and messages go to files.
struct Trial {
    Options options; // `json` says where
    std::filesystem::path log;
};

struct TrialOutcome {
    int status;
    double seconds;
    bool was_killed; // by a signal from outside, so that another try may go better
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
    std::vector<Trial> trials(std::vector<Options> runs) const;
    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Empty if it cannot be read.
std::string contents_of(const std::filesystem::path& file);

} // namespace durango::detail
