/// Races in words.
#pragma once

#include <durango/races/race.hpp>

namespace durango::detail {

/// What to change, as a sentence without its capital.
std::string advice_for(const Race& race);
/// What happened, and how to fix it.
std::string explain(const Race& race);

} // namespace durango::detail
