/// The conversions in vector registers give the same bits as those of one pixel, in every format.
#include <durango/core/random.hpp>
#include <durango/surface/hardware_format.hpp>
#include <durango/surface/pixel_arrays.hpp>

#include <gtest/gtest.h>

#include <cstring>

namespace durango::test {
namespace {

constexpr unsigned array_pixels = 1000;

/// Those with a name, and those that only a descriptor can ask for.
std::vector<const Format*> formats_without_blocks() {
    std::vector<const Format*> all;
    const auto add = [&](const Format* format) {
        if (format != nullptr && format->block_shift() == 0) {
            all.push_back(format);
        }
    };
    for (const Format& format : formats()) {
        add(&format);
    }
    for (unsigned numbers = 0; numbers < 64 * 16; ++numbers) {
        add(detail::format_of(numbers / 16, numbers % 16));
    }
    return all;
}

/// Any bits, numbers near the range from 0 to 1, and the ties between the codes of a byte.
float float_to_encode(Random& random) {
    const std::array<float, 8> special{0, -0.0F, 1, -1, HUGE_VALF, -HUGE_VALF, NAN, 0x1p-14F};
    const auto bits = static_cast<std::uint32_t>(random.next());
    switch (random.next() % 4) {
    case 0:
        return detail::bit_cast<float>(bits);
    case 1:
        return static_cast<float>(bits) * 0x1.4p-32F - 0.125F;
    case 2:
        return static_cast<float>(bits % 511) / 510;
    default:
        return special[bits % special.size()];
    }
}

TEST(PixelArrays, DecodeAsSinglePixelsDo) {
    Random random(1);
    std::vector<std::uint8_t> bytes(std::size_t{array_pixels} * Format::largest);
    std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<std::uint8_t>(random.next()); });
    for (const Format* format : formats_without_blocks()) {
        std::vector<Color> colors(array_pixels);
        detail::decode_pixels(*format, bytes.data(), array_pixels, colors.data());
        for (std::size_t pixel = 0; pixel < array_pixels; ++pixel) {
            ASSERT_EQ(detail::bit_cast<detail::ChannelWords>(colors[pixel]),
                      detail::bit_cast<detail::ChannelWords>(format->decode(&bytes[pixel * format->bytes])))
                << format->name << ", pixel " << pixel;
        }
    }
}

TEST(PixelArrays, EncodeAsSinglePixelsDo) {
    Random random(2);
    std::vector<Color> colors(array_pixels);
    for (Color& color : colors) {
        std::generate(color.begin(), color.end(), [&] { return float_to_encode(random); });
    }
    for (const Format* format : formats_without_blocks()) {
        std::vector<std::uint8_t> bytes(std::size_t{array_pixels} * Format::largest);
        detail::encode_pixels(*format, colors.data(), array_pixels, bytes.data());
        for (std::size_t pixel = 0; pixel < array_pixels; ++pixel) {
            std::array<std::uint8_t, Format::largest> single{};
            format->encode(colors[pixel], single.data());
            ASSERT_EQ(std::memcmp(single.data(), &bytes[pixel * format->bytes], format->bytes), 0)
                << format->name << ", pixel " << pixel;
        }
    }
}

} // namespace
} // namespace durango::test
