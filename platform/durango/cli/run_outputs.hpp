#pragma once

#include <durango/cli/commands.hpp>
#include <durango/cli/output_guard.hpp>
#include <durango/simulation/workload.hpp>

namespace durango::detail {

/// The files that one run writes, and what it has to record for them. A file that cannot be written is
/// refused before the run.
class RunOutputs {
public:
    RunOutputs(const Options& options, const SocConfig& config, const ScenarioData& scenario = {});

    /// For any other file of the run.
    OutputFile open(const Setting& file);

    const RunSetup& setup() const { return setup_; }
    /// Throws `InputError` if `--links` matches none of the workload's.
    void check_links(const Workload& workload) const;
    /// Simulates, with a progress line.
    RunResults run(Workload& workload) const;
    /// Prints the report and writes the files.
    ExitStatus publish(const RunResults& results) const;
    /// The same, with the report on `report` unless that is null.
    ExitStatus publish(const RunResults& results, std::ostream* report) const;

private:
    using Writer = std::function<void(const RunResults&, std::ostream&)>;

    void add(const std::optional<Setting>& file, Writer writer);
    void add_dram_commands(unsigned channels);

    const Options& options_;
    OutputGuard guard_;
    RunSetup setup_;
    std::vector<std::pair<OutputFile, Writer>> files_;
};

} // namespace durango::detail
