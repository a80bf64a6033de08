/// Finds, before a run, the `map_esram` steps that cannot succeed at any timing.
#pragma once

#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// Throws `InputError` if one stream maps more than fits beside the resources that are always in ESRAM.
/// What depends on the order between streams is left to the run.
void check_esram_demand(const ScenarioData& scenario, Bytes capacity);

} // namespace durango::detail
