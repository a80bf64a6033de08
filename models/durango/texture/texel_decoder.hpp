/// Converts the texels that an image fetch has read. The hardware decodes a block again for each fetch; to
/// save the host's time, this keeps the blocks that it has decoded.
#pragma once

#include <durango/core/bit_cast.hpp>
#include <durango/surface/blocks.hpp>
#include <durango/surface/hardware_format.hpp>
#include <durango/texture/pieces.hpp>

namespace durango::detail {

class TexelDecoder {
public:
    /// With `keeps_integers`, a result holds their bits.
    TexelDecoder(const Format& format, const Pieces& pieces, bool keeps_integers);

    /// `place` is a tap's.
    Color operator()(std::uint32_t place) {
        const std::uint8_t* const bytes = texels_ + place / texels_per_block;
        if (colors_ != nullptr) {
            return {colors_[bytes[0]], colors_[bytes[1]], colors_[bytes[2]], alphas_[bytes[3]]};
        }
        if (format_.block_shift() == 0) {
            return keeps_integers_ ? bit_cast<Color>(decode_words(format_, bytes)) : format_.decode(bytes);
        }
        if (bytes != last_block_) {
            last_block_ = bytes;
            last_texels_ = &decoded(bytes);
        }
        return (*last_texels_)[place % texels_per_block];
    }

private:
    /// The result lasts until the next call.
    const BlockTexels& decoded(const std::uint8_t* block) const;

    const Format& format_;
    const std::uint8_t* texels_;
    bool keeps_integers_;
    const float* colors_ = nullptr; // the value of each byte, if the format is four of them in order
    const float* alphas_ = nullptr;
    const std::uint8_t* last_block_ = nullptr;
    const BlockTexels* last_texels_ = nullptr;
};

} // namespace durango::detail
