#pragma once

#include <durango/cli/commands.hpp>
#include <durango/recording/recording.hpp>

#include <durango/cli/output_guard.hpp>
#include <durango/run/workload.hpp>

namespace durango::detail {

/// The files that a run writes, and the recording that they need. A file that cannot be written is refused at
/// once.
class RunOutputs {
public:
    explicit RunOutputs(const Options& options, const Scenario& scenario = {});

    /// For any other file of the run.
    OutputFile open(const std::string& option, const std::string& path);

    /// What the workload has to be built with.
    Oversight oversight();
    bool wants_resources() const { return files_.count("--html") > 0 || options_.lists_resources; }

    /// Simulates, and records on the way.
    Results run(Workload& workload, SocConfig config);
    /// Prints the report and writes the files.
    ExitStatus publish(const Results& results, const SocConfig& config);

    Recording recording;

private:
    const Options& options_;
    OutputGuard guard_;
    std::map<std::string, OutputFile> files_;
    std::optional<RequestLog> log_;
};

} // namespace durango::detail
