/// How multisampled colour is stored. A pixel has a few different colours, each in a plane of its own, and a
/// fragment mask with the plane of each sample: in two bits, or with eight samples in four.
#pragma once

#include <durango/render/tile_work.hpp>

namespace durango::detail {

using ColorSamples = std::array<TileBytes, most_samples>;

/// The colour of each sample of `pixels`, from the planes that were in use before the work.
void read_color_samples(TileWork& work, PixelMask pixels, ColorSamples& samples);
/// To the planes that are in use after it. If a pixel has more colours, the samples that are left over get
/// the last plane's.
void write_color_samples(TileWork& work, PixelMask pixels, const ColorSamples& samples);

} // namespace durango::detail
