#include <durango/analysis/shipped_values.hpp>

#include <durango/soc/presets.hpp>
#include <durango/soc/soc_config.hpp>

namespace durango::detail {

std::map<std::string, Provenance, std::less<>> shipped_values(SocConfig config) {
    Parameters actual;
    config.declare(actual);
    std::map<std::string, Parameter::Value> values;
    for (const Parameter& parameter : actual.all()) {
        values[parameter.name] = parameter.value();
    }
    std::map<std::string, Provenance, std::less<>> most;
    for (const Preset& preset : presets()) {
        SocConfig machine;
        Parameters shipped;
        machine.declare(shipped);
        for (const auto& [name, value] : preset.settings) {
            shipped.set(name, value);
        }
        std::map<std::string, Provenance, std::less<>> same;
        for (const Parameter& parameter : shipped.all()) {
            if (values[parameter.name] == parameter.value()) {
                same[parameter.name] = parameter.provenance;
            }
        }
        if (same.size() == shipped.all().size()) {
            return same;
        }
        if (same.size() > most.size()) {
            most = std::move(same);
        }
    }
    return most;
}

} // namespace durango::detail
