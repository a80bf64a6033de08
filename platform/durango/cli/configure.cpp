#include <durango/cli/commands.hpp>

#include <durango/scenario/machine_file.hpp>
#include <durango/soc/perturbation.hpp>
#include <durango/soc/presets.hpp>
#include <durango/soc/soc_config.hpp>

namespace durango::detail {
namespace {

/// The preset in force, as a shipped one and the settings on top of it.
MachineFile machine_of(const Options& options, const Scenario& scenario) {
    const std::optional<Setting> preset = options.preset ? options.preset : scenario.preset;
    if (!preset) {
        return {presets().front().name, {}, {}, {}, {}};
    }
    return at_place(preset->place, [&] {
        return names_file(preset->value) ? load_machine_file(preset->value)
                                         : MachineFile{find_preset(preset->value).name, preset, {}, {}, {}};
    });
}

} // namespace

std::string preset_name(const Options& options, const Scenario& scenario) {
    return machine_of(options, scenario).name;
}

SocConfig configure(const Options& options, const Scenario& scenario) {
    machine_of({}, scenario); // a mistake in the scenario is one even if the command line overrides it
    const MachineFile machine = machine_of(options, scenario);
    SocConfig config = machine.preset ? at_place(machine.preset->place,
                                                 [&] { return find_preset(machine.preset->value).config(); })
                                      : SocConfig{};
    if (options.customise) {
        options.customise(config);
    }
    for (const Stream& stream : scenario.streams) {
        config.priorities.try_emplace(stream.agent.name, 0);
    }
    // Settings may pass through a combination that is invalid. The one that led there last gets the blame.
    std::optional<InputError> conflict;
    for (const std::vector<Setting>* settings : {&machine.settings, &scenario.settings, &options.settings}) {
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
