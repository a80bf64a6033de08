/// A format's four channels side by side, for code that converts a pixel in one vector register.
#pragma once

#include <durango/surface/format.hpp>
#include <durango/surface/halves.hpp>

namespace durango::detail {

/// The kinds of format that have such code.
enum class PixelKind {
    unorm,        ///< of up to four bytes, and up to 24 bits in a channel
    srgb,         ///< with four channels
    small_floats, ///< of up to four bytes: halves, or floats of 11 and 10 bits
    four_halves,
    floats,
    other,
};

inline PixelKind pixel_kind_of(const Format& format) {
    if (format.encoding == Format::Encoding::real && format.packing == Packing::separate) {
        return format.channels[0].bits == 32 ? PixelKind::floats
               : format.bytes == 8           ? PixelKind::four_halves
                                             : PixelKind::small_floats;
    }
    if (format.encoding == Format::Encoding::srgb && format.bytes == 4) {
        return PixelKind::srgb;
    }
    return format.encoding == Format::Encoding::unorm && format.bytes <= 4 && format.channels[0].bits < 32
               ? PixelKind::unorm
               : PixelKind::other;
}

/// GCC makes one instruction of this, and five of a `bit_cast`.
template <class Vector>
void store_color(Vector channels, Color& to) {
    static_assert(sizeof(channels) == sizeof(to));
    std::memcpy(to.data(), &channels, sizeof(to));
}

struct ChannelVectors {
    using Unsigned = std::uint32_t __attribute__((vector_size(16)));

    explicit ChannelVectors(const Format& format) {
        for (unsigned index = 0; index < format.channels.size(); ++index) {
            const Format::Channel channel = format.channels[index];
            shifts[index] = channel.shift % 32U;
            bits[index] = channel.bits;
            masks[index] = static_cast<std::int32_t>((std::uint64_t{1} << channel.bits) - 1);
        }
    }

    /// The two are for pixels of up to four bytes, but always read or write four.
    WordVector split(const std::uint8_t* pixel) const {
        std::uint32_t word = 0;
        std::memcpy(&word, pixel, sizeof(word));
        return bit_cast<WordVector>(word >> shifts) & masks;
    }
    void join(WordVector codes, std::uint8_t* pixel) const {
        Unsigned fields = bit_cast<Unsigned>(codes & masks) << shifts;
        fields |= __builtin_shufflevector(fields, fields, 2, 3, 0, 1);
        fields |= __builtin_shufflevector(fields, fields, 1, 0, 3, 2);
        const std::uint32_t word = fields[0];
        std::memcpy(pixel, &word, sizeof(word));
    }

    /// Gives a missing channel the value 0, and a missing alpha 1.
    ColorVector complete(ColorVector values) const { return masks != 0 ? values : ColorVector{0, 0, 0, 1}; }

    Unsigned shifts{};
    WordVector bits{};
    WordVector masks{}; ///< of as many bits, from the lowest
};

} // namespace durango::detail
