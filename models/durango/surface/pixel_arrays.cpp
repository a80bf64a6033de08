#include <durango/surface/pixel_arrays.hpp>

#include <durango/core/cloned_for.hpp>
#include <durango/surface/pixel_decoders.hpp>

namespace durango::detail {
namespace {

/// Limited to the range from `least` to 1. A NaN gives `least`.
ColorVector up_to_one(ColorVector values, ColorVector least) {
    values = values > least ? values : least;
    return values < 1 ? values : 1;
}

/// The nearest codes, from 0 to `largest`. The product is exact in doubles.
WordVector unorm_codes(ColorVector values, WordVector largest) {
    using Doubles = double __attribute__((vector_size(32)));
    const Doubles scaled = __builtin_convertvector(up_to_one(values, ColorVector{}), Doubles) *
                           __builtin_convertvector(largest, Doubles);
    return __builtin_convertvector(scaled + scaled + 1, WordVector) >> 1;
}

/// Calls `use` with a function that stores a `ColorVector` at a pixel's address.
template <class Use>
void with_encoder(const Format& format, Use use) {
    const ChannelVectors channels(format);
    const auto to_halves = [](ColorVector color, std::uint8_t* pixel) {
        const HalfVector halves = encode_halves(color);
        std::memcpy(pixel, &halves, sizeof(halves));
    };
    switch (pixel_kind_of(format)) {
    case PixelKind::unorm:
        return use([=](ColorVector color, std::uint8_t* pixel) {
            channels.join(unorm_codes(color, channels.masks), pixel);
        });
    case PixelKind::srgb:
        return use([=, &srgb = Srgb::tables()](ColorVector color, std::uint8_t* pixel) {
            const ColorVector limited = up_to_one(color, ColorVector{} + Srgb::least);
            const ChannelVectors::Unsigned codes{srgb.encode(limited[0]), srgb.encode(limited[1]),
                                                 srgb.encode(limited[2])};
            channels.join(bit_cast<WordVector>(codes) | unorm_codes(color, WordVector{0, 0, 0, UINT8_MAX}),
                          pixel);
        });
    case PixelKind::small_floats:
        if (format.channels[0].bits == 16) {
            return use(to_halves);
        }
        return use(
            [=, bits = channels.bits != 0 ? channels.bits : 10](ColorVector color, std::uint8_t* pixel) {
                channels.join(encode_small_floats(color, bits), pixel);
            });
    case PixelKind::four_halves:
        return use(to_halves);
    case PixelKind::floats:
        return use([](ColorVector color, std::uint8_t* pixel) { std::memcpy(pixel, &color, sizeof(color)); });
    case PixelKind::other:
        break;
    }
    use([&format](ColorVector color, std::uint8_t* pixel) { format.encode(bit_cast<Color>(color), pixel); });
}

} // namespace

DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] void decode_pixels(const Format& format, const std::uint8_t* pixels, unsigned count,
                                    Color* colors) {
    with_decoder(format, false, [=, size = std::size_t{format.bytes}](auto decode) {
        for (unsigned index = 0; index < count; ++index) {
            store_color(decode(pixels + index * size), colors[index]);
        }
    });
}

DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] void encode_pixels(const Format& format, const Color* colors, unsigned count,
                                    std::uint8_t* pixels) {
    with_encoder(format, [=, size = std::size_t{format.bytes}](auto encode) {
        for (unsigned index = 0; index < count; ++index) {
            encode(bit_cast<ColorVector>(colors[index]), pixels + index * size);
        }
    });
}

} // namespace durango::detail
