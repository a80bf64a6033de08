/// The block-compressed formats BC1 to BC7, which store 4x4 texels in 8 or 16 bytes.
#pragma once

#include <durango/surface/format.hpp>

namespace durango::detail {

constexpr unsigned block_edge = 4;
constexpr unsigned texels_per_block = block_edge * block_edge;

/// Row by row.
using BlockTexels = std::array<Color, texels_per_block>;

/// The format without blocks that holds a decoded texel exactly. Any other format gives itself.
const Format& texel_format_of(const Format& format);

/// Gives a block's sixteen texels in that format.
void expand_block(const Format& format, const std::uint8_t* block, std::uint8_t* texels);
BlockTexels decode_block(const Format& format, const std::uint8_t* block);

/// A fast encoder, which uses one pair of endpoints: two of the block's own colours that lie far apart.
/// `count` is 16, or 1 for a block of one colour.
void encode_block(const Format& format, const Color* texels, unsigned count, std::uint8_t* block);

} // namespace durango::detail
