/// Finds the lanes of an access whose bytes follow each other in memory, so that they can be moved at once.
#pragma once

#include <durango/links/lanes.hpp>

namespace durango::detail {

/// The lanes whose address is `size` more than that of the lane before.
LaneMask lanes_that_follow(const Lanes<std::uint64_t>& addresses, unsigned size);

/// The lanes from `first` up to the next that is not `following`.
constexpr unsigned sequence_length(LaneMask following, unsigned first) {
    return lowest_bit(~(following >> first >> 1)) + 1;
}

/// Calls `visit` with the first lane and the count of each such sequence among `lanes`, in order.
template <class Visitor>
void for_consecutive_lanes(const Lanes<std::uint64_t>& addresses, LaneMask lanes, unsigned size,
                           Visitor visit) {
    const LaneMask neighbours = lanes & lanes << 1;
    const LaneMask following = neighbours != 0 ? neighbours & lanes_that_follow(addresses, size) : 0;
    for_each_lane(lanes & ~following,
                  [&](unsigned first) { visit(first, sequence_length(following, first)); });
}

} // namespace durango::detail
