/// The arithmetic of the CB: it blends a tile's colours with one target's pixels, converts them to its
/// format, and applies the write mask. It follows chapter 17 of Direct3D 11.3's functional specification.
#pragma once

#include <durango/render/tile_work.hpp>

namespace durango::detail {

/// Updates the elements of `pixels`, and may overwrite the others. Their old values matter only under
/// blending or a write mask.
void merge_colors(const TileWork& work, const TargetBlend& blend, PixelMask pixels, TileBytes& elements);

} // namespace durango::detail
