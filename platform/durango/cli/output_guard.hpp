#pragma once

#include <durango/cli/options.hpp>
#include <durango/report/output_file.hpp>

#include <set>

namespace durango::detail {

/// Opens a command's output files, so that none replaces an input or another output.
class OutputGuard {
public:
    /// Protects the files that the command line names.
    explicit OutputGuard(const Options& options);

    /// The files that a scenario names.
    void protect(const Scenario& scenario);
    /// A scenario's file, and those if it can be read.
    void protect_scenario(const std::string& path, const std::vector<Setting>& variables);

    /// Throws `InputError`.
    OutputFile open(const std::string& option, const std::string& path);
    std::optional<OutputFile> open_if(const std::string& option, const std::optional<std::string>& path) {
        return path ? std::optional(open(option, *path)) : std::nullopt;
    }

private:
    std::vector<std::string> inputs_;
    std::set<std::filesystem::path> outputs_;
};

} // namespace durango::detail
