#include <durango/cli/slurm.hpp>

#include <durango/cli/command_text.hpp>
#include <durango/core/names.hpp>
#include <durango/report/output_file.hpp>
#include <durango/report/progress_line.hpp>

#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>
#include <poll.h>

#include <cstdio>
#include <regex>

namespace durango::detail {
namespace {

/// Runs a command and returns its standard output, or nothing if it fails. Its messages go to standard error.
std::optional<std::string> output_of(const std::vector<std::string>& command) {
    FILE* const pipe = popen(shell_line(command).c_str(), "r");
    std::string output;
    for (int letter = 0; pipe != nullptr && (letter = std::fgetc(pipe)) != EOF;) {
        output += static_cast<char>(letter);
    }
    return pipe != nullptr && pclose(pipe) == 0 ? std::optional(output) : std::nullopt;
}

/// An empty name is the cluster that Slurm's commands choose by themselves.
std::vector<std::string> on_cluster(const std::string& cluster, std::vector<std::string> command) {
    if (!cluster.empty()) {
        command.insert(command.begin() + 1, "--clusters=" + cluster);
    }
    return command;
}

/// Those among which `sbatch` chooses. Its last `--clusters` counts, or else its environment.
std::vector<std::string> candidate_clusters(const std::vector<std::string>& sbatch_options) {
    const char* const inherited = std::getenv("SBATCH_CLUSTERS");
    std::string list = inherited != nullptr ? inherited : "";
    const std::regex option("(?:-M|--clusters?=|--clusters?$)(.*)");
    for (std::size_t index = 0; index < sbatch_options.size(); ++index) {
        if (std::smatch match; std::regex_match(sbatch_options[index], match, option)) {
            list = match.length(1) == 0 && index + 1 < sbatch_options.size() ? sbatch_options[++index]
                                                                             : match.str(1);
        }
    }
    std::vector<std::string> clusters;
    return boost::split(clusters, list == "all" ? std::string() : list,
                        [](char letter) { return letter == ','; });
}

std::size_t largest_array(const std::vector<std::string>& clusters) {
    std::size_t largest = SIZE_MAX;
    for (const std::string& cluster : clusters) {
        const std::vector<std::string> command = on_cluster(cluster, {"scontrol", "show", "config"});
        const std::string config = output_of(command).value_or("");
        std::smatch match;
        if (!std::regex_search(config, match, std::regex(R"(MaxArraySize *= *([1-9]\d{0,8}))"))) {
            throw InputError("--slurm",
                             "'" + shell_line(command) +
                                 "' gives no MaxArraySize; expected a Slurm that takes job arrays");
        }
        largest = std::min(largest, std::stoul(match[1]));
        if (std::regex_search(config, match, std::regex(R"(max_array_tasks=([1-9]\d{0,8}))"))) {
            largest = std::min(largest, std::stoul(match[1]));
        }
    }
    return largest;
}

/// The script for a job array. Its argument is the index in `points` of the array's first task.
std::string job_script(const Options& options, const std::vector<std::size_t>& points) {
    std::vector<std::string> command{std::filesystem::read_symlink("/proc/self/exe")};
    command.insert(command.end(), options.arguments.begin(), options.arguments.end());
    return fmt::format("#!/bin/bash\npoints=({})\ncd {} || exit\nexec {} --point \"${{points[$1 + "
                       "SLURM_ARRAY_TASK_ID]}}\"\n",
                       fmt::join(points, " "), shell_quoted(std::filesystem::current_path()),
                       shell_line(command));
}

/// Cancels the listed jobs when it is destroyed. The list is cleared once they have all ended.
struct SubmittedJobs {
    ~SubmittedJobs() {
        for (const auto& [cluster, own] : ids) {
            std::vector<std::string> command = on_cluster(cluster, {"scancel"});
            command.insert(command.end(), own.begin(), own.end());
            output_of(command);
        }
    }

    /// `sbatch --parsable` answers `ID`, or `ID;CLUSTER`.
    void add(const std::string& answer) {
        const std::size_t separator = answer.find(';');
        const std::string cluster(
            separator == std::string::npos ? "" : trimmed(std::string_view(answer).substr(separator + 1)));
        ids[cluster].push_back(answer.substr(0, answer.find_first_not_of("0123456789")));
    }

    /// False if a controller does not answer.
    bool have_ended() const {
        return std::all_of(ids.begin(), ids.end(), [](const auto& of_cluster) {
            const std::optional<std::string> queued =
                output_of(on_cluster(of_cluster.first, {"squeue", "--noheader", "--me", "--format= %F "}));
            return queued && std::none_of(of_cluster.second.begin(), of_cluster.second.end(),
                                          [&](const std::string& id) {
                                              return queued->find(" " + id + " ") != std::string::npos;
                                          });
        });
    }

    std::map<std::string, std::vector<std::string>> ids; // by cluster
};

} // namespace

bool run_on_slurm(const Options& options, const SweepFolder& folder, const std::vector<std::size_t>& points) {
    const std::size_t array_size = largest_array(candidate_clusters(options.sbatch_options));
    const std::filesystem::path logs = std::filesystem::absolute(folder.path()) / "slurm";
    std::filesystem::create_directories(logs);
    OutputFile(logs / "job.sh").write(job_script(options, points));

    ProgressLine line(ProgressLine::Of::many_runs);
    SubmittedJobs jobs;
    for (std::size_t first = 0; first < points.size(); first += array_size) {
        std::vector<std::string> command{
            "sbatch", "--parsable", "--job-name=durango", "--chdir=" + logs.string(),
            fmt::format("--array=0-{}", std::min(array_size, points.size() - first) - 1)};
        command.insert(command.end(), options.sbatch_options.begin(), options.sbatch_options.end());
        command.insert(command.end(), {logs / "job.sh", std::to_string(first)});
        const std::optional<std::string> id = output_of(command);
        if (!id) {
            throw InputError("--slurm", "this failed: " + shell_line(command));
        }
        jobs.add(*id);
    }
    // A controller that does not answer is asked again. Long sweeps ask less often.
    for (std::chrono::milliseconds pause(250);;
         pause = std::min(pause * 11 / 10, std::chrono::milliseconds(5000))) {
        poll(nullptr, 0, static_cast<int>(pause.count())); // unlike a sleep, a signal ends it
        const auto done = std::count_if(points.begin(), points.end(),
                                        [&](std::size_t point) { return folder.has_stamp(point); });
        if (!line.show_runs(static_cast<std::size_t>(done), points.size())) {
            return false;
        }
        if (static_cast<std::size_t>(done) == points.size() || jobs.have_ended()) {
            jobs.ids.clear();
            return true;
        }
    }
}

} // namespace durango::detail
