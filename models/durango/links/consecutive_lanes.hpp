/// Finds the lanes of an access whose bytes follow each other in memory, so that they can be moved at once.
#pragma once

#include <durango/links/lanes.hpp>

namespace durango::detail {

/// Those of `lanes` whose address is `size` more than that of the lane before, which is one of them too.
LaneMask lanes_that_follow(const Lanes<std::uint64_t>& addresses, LaneMask lanes, unsigned size);

/// The lanes from `first` up to the next that is not `following`.
constexpr unsigned sequence_length(LaneMask following, unsigned first) {
    return lowest_bit(~(following >> first >> 1)) + 1;
}

} // namespace durango::detail
