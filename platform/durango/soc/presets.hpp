#pragma once

#include <string>
#include <utility>
#include <vector>

namespace durango {

struct SocConfig;

/// A machine, as the parameters in which it differs from the Xbox One.
struct Preset {
    std::string name;
    std::string description;
    std::vector<std::pair<std::string, std::string>> settings;

    SocConfig config() const;
};

/// The first is the default.
const std::vector<Preset>& presets();

/// Throws `InputError` with the nearest valid name.
const Preset& find_preset(const std::string& name);

} // namespace durango
