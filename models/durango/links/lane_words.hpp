/// A word in each lane, and the loops that move values between such words and lane masks.
#pragma once

#include <durango/links/lanes.hpp>

namespace durango::detail {

/// A vector register.
using LaneWords = Lanes<std::uint32_t>;

void broadcast(std::uint32_t value, LaneWords& to);
/// Between a lane mask and words of all ones or all zeros.
void expand_mask(LaneMask mask, LaneWords& to);
LaneMask pack_mask(const LaneWords& flags);
/// Copies the given lanes. The two must not be the same.
void copy_lanes(const LaneWords& from, LaneMask lanes, LaneWords& to);

} // namespace durango::detail
