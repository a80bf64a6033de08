/// Converts the texels that an image fetch has read. The hardware decodes a block again for each fetch; to
/// save the host's time, this keeps the blocks that it has decoded.
#pragma once

#include <durango/core/bit_cast.hpp>
#include <durango/surface/blocks.hpp>
#include <durango/surface/halves.hpp>
#include <durango/surface/hardware_format.hpp>
#include <durango/texture/pieces.hpp>

namespace durango::detail {

class TexelDecoder {
public:
    /// With `keeps_integers`, a result holds their bits.
    TexelDecoder(const Format& format, const Pieces& pieces, bool keeps_integers);

    /// `place` is a tap's.
    ColorVector operator()(std::uint32_t place) {
        const std::uint8_t* const bytes = texels_ + place / texels_per_block;
        if (way_ == Way::bytes) {
            return ColorVector{colors_[bytes[0]], colors_[bytes[1]], colors_[bytes[2]], alphas_[bytes[3]]};
        }
        if (way_ == Way::halves) {
            return decode_halves(bytes);
        }
        if (way_ != Way::blocks) {
            return way_ == Way::integers ? bit_cast<ColorVector>(decode_words(format_, bytes))
                                         : bit_cast<ColorVector>(format_.decode(bytes));
        }
        if (bytes != last_block_) {
            last_block_ = bytes;
            last_texels_ = &decoded(bytes);
        }
        return bit_cast<ColorVector>((*last_texels_)[place % texels_per_block]);
    }

private:
    /// The first three are fast paths: four bytes in order, four halves, and compressed blocks.
    enum class Way { bytes, halves, blocks, integers, other };

    /// The result lasts until the next call.
    const BlockTexels& decoded(const std::uint8_t* block) const;

    const Format& format_;
    const std::uint8_t* texels_;
    Way way_ = Way::other;
    const float* colors_ = nullptr; // the value of each byte
    const float* alphas_ = nullptr;
    const std::uint8_t* last_block_ = nullptr;
    const BlockTexels* last_texels_ = nullptr;
};

} // namespace durango::detail
