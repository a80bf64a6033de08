/// The CB's blend equations, on floats.
#pragma once

#include <durango/render/tile_work.hpp>

namespace durango::detail {

using TileColors = std::array<Color, pixels_per_tile>;

/// Consecutive pixels, in the order of a `PixelMask`.
struct PixelRange {
    std::size_t first;
    std::size_t end;

    unsigned count() const { return static_cast<unsigned>(end - first); }
};

/// Blends the work's colours into `destination`. A NaN passes through every factor, even zero; but `min` and
/// `max` prefer a number to it.
void blend_colors(const TileWork& work, const TargetBlend& blend, PixelRange range, TileColors& destination);

} // namespace durango::detail
