/// What the LDS and the GDS have in common: banked memory that serves half a wave at a time.
#pragma once

#include <durango/links/lane_access.hpp>

#include <vector>

namespace durango::detail {

struct ShareCost {
    Cycles work;
    Cycles conflicts; ///< on top of the work
};

/// Each half of the wave takes a clock for each word of a lane, or as many as the fullest bank needs.
/// Reads and writes of one word share a turn; atomics on it do not.
ShareCost share_cost(const LaneAccess& access, unsigned banks);

/// Carries out the access, lane after lane. Lanes that miss `bytes` become out of range.
void access_share(LaneAccess& access, std::vector<std::uint8_t>& bytes);

} // namespace durango::detail
