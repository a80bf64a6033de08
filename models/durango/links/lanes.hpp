/// A wave: 64 threads that execute each instruction together, one in each lane.
#pragma once

#include <durango/core/units.hpp>

#include <array>

namespace durango {

constexpr unsigned wave_size = 64;

/// One bit for each lane, the lowest for lane 0.
using LaneMask = std::uint64_t;

template <class Item>
using Lanes = std::array<Item, wave_size>;

constexpr LaneMask first_lanes(unsigned count) {
    return count >= wave_size ? ~LaneMask{0} : (LaneMask{1} << count) - 1;
}

constexpr unsigned count_lanes(LaneMask lanes) {
    return static_cast<unsigned>(__builtin_popcountll(lanes));
}

template <class Visitor>
void for_each_lane(LaneMask lanes, Visitor visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(lowest_bit(lanes));
    }
}

} // namespace durango
