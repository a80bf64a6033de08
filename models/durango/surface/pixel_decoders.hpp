/// `Format::decode` for loops over many pixels: the choice by format is made once, outside the loop.
#pragma once

#include <durango/surface/channel_vectors.hpp>
#include <durango/surface/hardware_format.hpp>
#include <durango/surface/srgb.hpp>

namespace durango::detail {

/// Calls `use` with a function from a pixel's address to its `ColorVector`. Whatever the format's size, that
/// function may read `Format::largest` bytes. With `keeps_integers` it is like `decode_words`.
template <class Use>
void with_decoder(const Format& format, bool keeps_integers, Use use) {
    const ChannelVectors channels(format);
    switch (pixel_kind_of(format)) {
    case PixelKind::unorm: {
        const auto largest = __builtin_convertvector(channels.masks | 1, ColorVector);
        const auto missing = bit_cast<WordVector>(channels.complete(ColorVector{}));
        return use([=](const std::uint8_t* pixel) {
            const ColorVector values = __builtin_convertvector(channels.split(pixel), ColorVector) / largest;
            return bit_cast<ColorVector>(bit_cast<WordVector>(values) | missing);
        });
    }
    case PixelKind::srgb:
        return use([&srgb = Srgb::tables(), red = format.channels[0].shift / 8,
                    blue = format.channels[2].shift / 8](const std::uint8_t* pixel) {
            return ColorVector{srgb.decode(pixel[red]), srgb.decode(pixel[1]), srgb.decode(pixel[blue]),
                               unorm_bytes[pixel[3]]};
        });
    case PixelKind::small_floats:
        return use([=, to_half = channels.bits < 16 ? 15 - channels.bits : 0](const std::uint8_t* pixel) {
            return channels.complete(decode_halves(channels.split(pixel) << to_half));
        });
    case PixelKind::four_halves:
        return use([](const std::uint8_t* pixel) { return decode_halves(pixel); });
    case PixelKind::floats:
        return use([=](const std::uint8_t* pixel) {
            ColorVector values;
            std::memcpy(&values, pixel, sizeof(values));
            return channels.complete(values);
        });
    case PixelKind::other:
        break;
    }
    use([&format, keeps_integers](const std::uint8_t* pixel) {
        return keeps_integers ? bit_cast<ColorVector>(decode_words(format, pixel))
                              : bit_cast<ColorVector>(format.decode(pixel));
    });
}

} // namespace durango::detail
