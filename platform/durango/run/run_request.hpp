/// A run as a user asks for it, and the scenario and the config that follow from that.
#pragma once

#include <durango/scenario/scenario.hpp>
#include <durango/simulation/run_options.hpp>
#include <durango/soc/soc_config.hpp>

namespace durango::detail {

struct RunRequest {
    std::string path; // of the scenario or the trace
    std::optional<Setting> preset;
    std::function<void(SocConfig&)> customise; // called between the preset and the settings
    std::vector<Setting> settings;
    std::vector<Setting> variables;
    std::optional<Setting> goal;
    RunOptions options;
    std::vector<Setting> arrays = {}; // resources, and the .npy files that they start with

    /// With this request's variables, goal and arrays. This and the next two throw `InputError`.
    ScenarioData load_scenario() const;
    /// The preset, then the scenario's settings, then this request's.
    SocConfig config_for(const ScenarioData& scenario = {}) const;
    std::string preset_name_for(const ScenarioData& scenario = {}) const;
};

} // namespace durango::detail
