/// Runs a plan in the `durango` program, checks the outcome, and shrinks a plan that fails.
#pragma once

#include "scenario.hpp"

#include <filesystem>

namespace durango::soak {

struct Failure {
    std::string kind; ///< such as "deadlock" or "wrong byte"
    std::string detail;
};

class Trial {
public:
    /// It makes `folder` for its files, and removes it again.
    Trial(std::filesystem::path program, std::filesystem::path folder, Omission omission);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();

    std::optional<Failure> run(const Plan& plan) const;

    /// Removes operations, settings and options for as long as the plan fails in the same way.
    void shrink(Plan& plan, Failure& failure) const;

    /// Leaves the scenario, its expected bytes and its dumps in `folder`. Returns the scenario's text, and
    /// the command that runs it.
    std::string save(const Plan& plan, const std::filesystem::path& folder) const;

private:
    std::string options_for(const Plan& plan) const;
    std::optional<Failure> compare(const std::string& resource, const Scenario::Expected& expected) const;

    std::filesystem::path program_;
    std::filesystem::path folder_;
    Omission omission_;
};

} // namespace durango::soak
