#pragma once

#include <durango/cli/options.hpp>
#include <durango/scenario/yaml_tree.hpp>
#include <durango/study/placement.hpp>

#include <filesystem>

namespace durango::detail {

/// Writes a scenario again with another placement. Comments are lost, and aliases are spelt out.
class ScenarioEditor {
public:
    /// The options' variables, preset and settings become the scenario's own.
    ScenarioEditor(const Options& options, const Scenario& scenario);

    /// `placement` has a list for each resource, which may be empty. Paths count from `folder`.
    std::string text(const Placement& placement, const std::filesystem::path& folder) const;

private:
    const Options& options_;
    const Scenario& scenario_;
    YamlNode::Pointer root_;
};

} // namespace durango::detail
