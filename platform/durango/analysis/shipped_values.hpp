/// Tells the values that came with the model from those that are the user's input.
#pragma once

#include <durango/core/parameters.hpp>

#include <map>

namespace durango {
struct SocConfig;
}

namespace durango::detail {

/// The provenance of each parameter that has the value of the preset from which `config` differs least. It
/// goes by values, so a machine file that repeats a preset's, as a saved one does, changes nothing.
std::map<std::string, Provenance, std::less<>> shipped_values(SocConfig config);

} // namespace durango::detail
