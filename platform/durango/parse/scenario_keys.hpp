/// The keys at the top of a scenario, and those of its `platform` and its `expect`.
#pragma once

#include <durango/input/keys.hpp>

namespace durango::detail {

const Keys& scenario_keys();
Keys platform_keys();
const Keys& bound_keys();
const Keys& expected_hazard_keys();
const Keys& expected_race_keys();

} // namespace durango::detail
