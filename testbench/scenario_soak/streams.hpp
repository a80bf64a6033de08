/// Deals operations out to streams, and orders those that conflict with barriers, signals and fences.
/// An operation waits only for earlier ones, and every stream keeps their order, so no wait can be circular.
#pragma once

#include "synchronisation.hpp"

namespace durango::soak {

std::vector<Synchronisation> synchronise(const std::vector<Region>& regions,
                                         const std::vector<Operation>& operations);

/// The steps of each stream. Fences lie in a resource named `fences`, with a word for each operation.
std::map<std::string, std::vector<std::string>> make_streams(const std::vector<Region>& regions,
                                                             const std::vector<Operation>& operations,
                                                             const std::vector<Synchronisation>& before);

} // namespace durango::soak
