#include <durango/run/run_request.hpp>

#include <durango/input/machine_file.hpp>
#include <durango/parse/scenario_parser.hpp>
#include <durango/run/resource_arrays.hpp>
#include <durango/simulation/workload.hpp>
#include <durango/soc/presets.hpp>

namespace durango::detail {
namespace {

/// The preset in force, as a shipped one and the settings on top of it.
MachineFile machine_of(const RunRequest& request, const ScenarioData& scenario) {
    const std::optional<Setting> preset = request.preset ? request.preset : scenario.preset;
    if (!preset) {
        return {presets().front().name, {}, {}, {}, {}};
    }
    return at_place(preset->place, [&] {
        return names_file(preset->value) ? load_machine_file(preset->value)
                                         : MachineFile{find_preset(preset->value).name, preset, {}, {}, {}};
    });
}

} // namespace

ScenarioData RunRequest::load_scenario() const {
    ScenarioData scenario = detail::load_scenario(path, variables);
    scenario.goal = goal.value_or(scenario.goal);
    for (const Setting& array : arrays) {
        load_array(array, scenario.resources);
    }
    return scenario;
}

std::string RunRequest::preset_name_for(const ScenarioData& scenario) const {
    return machine_of(*this, scenario).name;
}

SocConfig RunRequest::config_for(const ScenarioData& scenario) const {
    machine_of({}, scenario); // a mistake in the scenario is one even if the command line overrides it
    const MachineFile machine = machine_of(*this, scenario);
    SocConfig config = machine.preset ? at_place(machine.preset->place,
                                                 [&] { return find_preset(machine.preset->value).config(); })
                                      : SocConfig{};
    if (customise) {
        customise(config);
    }
    for (const Stream& stream : scenario.streams) {
        config.priorities.try_emplace(stream.agent.name, 0);
    }
    // A later setting may repair an invalid combination. If none does, the error names the one that made it.
    std::optional<InputError> conflict;
    for (const std::vector<Setting>* layer : {&machine.settings, &scenario.settings, &settings}) {
        for (const Setting& setting : *layer) {
            at_place(setting.place, [&] { config.set(setting.name, setting.value); });
            try {
                config.validate();
                conflict.reset();
            } catch (const InputError& error) {
                conflict = conflict.value_or(InputError(setting.place, error.what()));
            }
        }
    }
    if (conflict) {
        throw InputError(*conflict);
    }
    return perturbed(config, options);
}

} // namespace durango::detail
