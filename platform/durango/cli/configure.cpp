#include <durango/cli/commands.hpp>

#include <durango/soc/perturbation.hpp>
#include <durango/soc/presets.hpp>
#include <durango/soc/soc_config.hpp>

namespace durango::detail {

std::string preset_name(const Options& options, const Scenario& scenario) {
    std::string name = presets().front().name;
    for (const std::optional<Setting>& preset : {scenario.preset, options.preset}) {
        name = preset ? at_place(preset->place, [&] { return find_preset(preset->value).name; }) : name;
    }
    return name;
}

SocConfig configure(const Options& options, const Scenario& scenario) {
    SocConfig config = find_preset(preset_name(options, scenario)).config();
    if (options.customise) {
        options.customise(config);
    }
    for (const Stream& stream : scenario.streams) {
        config.priorities.try_emplace(stream.agent.name, 0);
    }
    // Settings may pass through a combination that is invalid. The one that led there last gets the blame.
    std::optional<InputError> conflict;
    for (const std::vector<Setting>* settings : {&scenario.settings, &options.settings}) {
        for (const Setting& setting : *settings) {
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
    if (options.perturb) {
        perturb(config, Random(options.seed));
    }
    return config;
}

} // namespace durango::detail
