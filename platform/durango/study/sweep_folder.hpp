#pragma once

#include <durango/study/process_pool.hpp>
#include <durango/study/sweep_plan.hpp>

namespace durango::detail {

/// Where a sweep keeps its points. Each has its JSON, its page, its messages, and once it has ended, a stamp
/// with its exit status and a fingerprint of the program and of every file that it read. Files are named
/// after the point's options, so a sweep can grow without running its old points again.
class SweepFolder {
public:
    /// Gives a run's options as text. Runs with the same text share their files.
    using OptionsText = std::function<std::string(const RunRequest&)>;

    /// Throws `InputError` if it cannot be made.
    SweepFolder(const SweepPlan& plan, const std::string& path, OptionsText options_text);

    const std::filesystem::path& path() const { return path_; }
    Trial trial(std::size_t point) const;

    /// Empty if the point has yet to run, or has run with other inputs.
    std::optional<ExitStatus> status_of(std::size_t point);
    bool has_stamp(std::size_t point) const { return std::filesystem::exists(file_of(point, ".done")); }
    void clear(std::size_t point) const;
    void stamp(std::size_t point, ExitStatus status);

    /// The path of one of its files, from the folder.
    std::string name_of(std::size_t point, const std::string& ending) const;

private:
    std::filesystem::path file_of(std::size_t point, const std::string& ending) const {
        return path_ / name_of(point, ending);
    }
    std::size_t fingerprint(std::size_t point);

    const SweepPlan& plan_;
    std::filesystem::path path_;
    OptionsText options_text_;
    std::size_t program_;
    std::map<std::string, std::size_t> fingerprints_; // by variables and preset
};

} // namespace durango::detail
