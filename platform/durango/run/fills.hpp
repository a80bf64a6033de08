/// Computes the bytes that an `init` or an `expect` stands for.
#pragma once

#include <durango/scenario/scenario.hpp>

namespace durango::detail {

using Words = std::vector<std::uint32_t>;

/// The words of `size` bytes at `offset` in a resource, which is the start of a page. A `ColorFill` and a
/// `PictureFill` have none: they need `fill_pixels` and `tile_picture`.
Words words_of(const Fill& fill, std::uint64_t offset, Bytes size, Random random);

/// Sets every pixel of every mip level in one layer of a surface's bytes, and leaves the rest. Of several
/// samples, it sets the first. A compressed block gets the colour of its first texel.
void fill_pixels(const Surface& surface, unsigned layer, const ColorFill& fill, std::string& bytes);

} // namespace durango::detail
