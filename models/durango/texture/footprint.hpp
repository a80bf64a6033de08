/// Images in the texture unit: the TA finds their texels, and the TD converts and filters them.
#pragma once

#include <durango/texture/pieces.hpp>

namespace durango::detail {

/// Cuts an image fetch into whole lines, as they are in memory: blocks stay compressed. It never coalesces.
/// The filter takes 32 bits of each lane's texels in a clock, and one level at a time.
void find_footprint(const LaneAccess& access, Pieces& pieces);

/// Turns the fetched texels into four words for each lane.
void filter_texels(const Pieces& pieces, LaneAccess& access);

/// Turns a typed store into a plain one.
void convert_store(LaneAccess& access);

} // namespace durango::detail
