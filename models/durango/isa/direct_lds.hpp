/// Without timing, most loads and stores of the LDS need no `LaneAccess`: their words move straight between
/// it and the registers.
#pragma once

#include <durango/isa/wave.hpp>

namespace durango::detail::isa {

/// Returns false, and does nothing, unless the DS instruction just moves words and all of them are in range.
/// `offset` is its place in the code.
bool move_in_lds(Wave& wave, const Decoded& instruction, u64 offset, const UntimedSteps& steps);

} // namespace durango::detail::isa
