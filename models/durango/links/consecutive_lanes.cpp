#include <durango/links/consecutive_lanes.hpp>

#include <durango/core/cloned_for.hpp>

namespace durango::detail {

DURANGO_CLONED_FOR("avx2")
LaneMask lanes_that_follow(const Lanes<std::uint64_t>& addresses, LaneMask lanes, unsigned size) {
    const LaneMask neighbours = lanes & lanes << 1;
    if (neighbours == 0) {
        return 0;
    }
    LaneMask following = 0;
    for (std::uint64_t lane = 1; lane < wave_size; ++lane) {
        following |= static_cast<LaneMask>(addresses[lane] == addresses[lane - 1] + size) << lane;
    }
    return following & neighbours;
}

} // namespace durango::detail
