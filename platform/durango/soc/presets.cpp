#include <durango/soc/presets.hpp>

#include <durango/soc/soc_config.hpp>

namespace durango {

SocConfig Preset::config() const {
    SocConfig config;
    for (const auto& [parameter, value] : settings) {
        config.set(parameter, value);
    }
    return config;
}

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all{
        {"xbox-one", "The console of 2013: four channels of DDR3-2133 and 32 MiB of ESRAM", {}},
        {"reference-dct",
         "One channel of DDR3-2133 with a plain controller, set up as other DRAM simulators can be",
         {{"dram.channels", "1"},
          {"dram.bank_hash", "false"},
          {"dram.write_policy", "unified"},
          {"dram.max_overtakes", "1000000"}}},
    };
    return all;
}

const Preset& find_preset(const std::string& name) {
    Choices<const Preset*> choices;
    for (const Preset& preset : presets()) {
        choices.emplace_back(preset.name, &preset);
    }
    return *detail::choose("preset", name, choices);
}

} // namespace durango
