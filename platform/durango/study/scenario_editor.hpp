#pragma once

#include <durango/input/yaml_tree.hpp>
#include <durango/run/run_request.hpp>
#include <durango/study/placement.hpp>

#include <filesystem>

namespace durango::detail {

/// Which pages are in ESRAM, and when.
struct EsramPlan {
    Placement pages;     // a list for each resource, which may be empty; no lists keep the scenario's own
    Lifetimes lifetimes; // of the resources that get steps to map and unmap them
};

/// Writes a scenario again with another placement. What that does not change stays as it is written.
class ScenarioEditor {
public:
    /// The request's variables, preset and settings become the scenario's own.
    ScenarioEditor(const RunRequest& request, const ScenarioData& scenario);

    /// Paths count from `folder`.
    std::string text(const EsramPlan& plan, const std::filesystem::path& folder) const;

private:
    const RunRequest& request_;
    const ScenarioData& scenario_;
    std::string text_;
    YamlNode::Pointer root_;
};

} // namespace durango::detail
