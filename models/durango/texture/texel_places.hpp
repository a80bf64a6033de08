/// Where the filter finds the texels of an image fetch. They are in `Pieces::texels`, unless they are
/// compressed: each block is then expanded to its sixteen texels first, row by row.
#pragma once

#include <durango/surface/blocks.hpp>
#include <durango/texture/pieces.hpp>

namespace durango::detail {

class TexelPlaces {
public:
    explicit TexelPlaces(const Format& format)
        : format_(format), texel_shift_(lowest_bit(format.filtered_bits() / 8)),
          growth_shift_(texel_shift_ + 2 * format.block_shift() - lowest_bit(format.bytes)) {}

    bool has_blocks() const { return growth_shift_ != 0; }
    /// For a texel whose element lies at `offset` in `Pieces::texels`.
    std::uint32_t place_of(std::uint32_t offset, int x, int y) const {
        const unsigned in_block =
            static_cast<unsigned>(y) % block_edge * block_edge + static_cast<unsigned>(x) % block_edge;
        return has_blocks() ? (offset << growth_shift_) + (in_block << texel_shift_) : offset;
    }
    std::size_t piece_of(std::uint32_t place) const { return (place >> growth_shift_) / line_size; }

    /// The bytes that places count from, in the `texel_format_of` the format. They last until the thread's
    /// next call.
    const std::uint8_t* texels(const Pieces& pieces) const;

private:
    const Format& format_;
    unsigned texel_shift_;  // from texels to bytes
    unsigned growth_shift_; // from the bytes of blocks to those of their texels
};

} // namespace durango::detail
