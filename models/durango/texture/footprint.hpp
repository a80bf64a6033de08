/// Which texels an image fetch needs (its footprint), and their weights.
#pragma once

#include <durango/texture/pieces.hpp>

namespace durango::detail {

/// Makes one piece for each cache line: blocks stay compressed, and a fetch never coalesces. The filter takes
/// 32 bits of each lane's texels per clock, and one mip, slice or anisotropic probe at a time. A beat lasts
/// as long as its slowest lane. A Load leaves its texels' addresses in `access`.
void find_footprint(const ImageRequest& request, LaneAccess& access, Pieces& pieces);

} // namespace durango::detail
