#include <durango/surface/blocks.hpp>
#include <durango/surface/hardware_format.hpp>
#include <support/refusal.hpp>

#include <gmock/gmock.h>

namespace durango::test {
namespace {

using testing::ElementsAre;

std::uint32_t word_of(const char* format, const Color& color) {
    std::uint32_t word = 0;
    find_format(format).encode(color, reinterpret_cast<std::uint8_t*>(&word));
    return word;
}

Color color_of(const char* format, std::uint32_t word) {
    return find_format(format).decode(reinterpret_cast<const std::uint8_t*>(&word));
}

/// The definition of a float with five bits of exponent.
float small_float(unsigned code, unsigned fraction_bits) {
    const unsigned exponent = code >> fraction_bits;
    const unsigned fraction = code % (1U << fraction_bits) + (exponent != 0 ? 1U << fraction_bits : 0);
    return std::ldexp(static_cast<float>(fraction),
                      static_cast<int>(std::max(exponent, 1U) - 15 - fraction_bits));
}

TEST(SmallFloats, HalvesRoundToNearestEven) {
    for (unsigned code = 0; code < 0x7BFF; ++code) {
        const float value = small_float(code, 10);
        const float middle = (value + small_float(code + 1, 10)) / 2;
        ASSERT_EQ(color_of("r16f", code)[0], value);
        ASSERT_EQ(word_of("rg16f", {value, -value}), code | (code | 0x8000) << 16);
        ASSERT_EQ(word_of("r16f", {middle}), code + code % 2);
        ASSERT_EQ(word_of("rg16f", {std::nextafter(middle, 0.0F), std::nextafter(middle, HUGE_VALF)}),
                  code | (code + 1) << 16);
    }
}

TEST(SmallFloats, ThoseOfElevenAndTenBitsRoundTowardsZero) {
    for (unsigned code = 0; code < 31 << 6; ++code) {
        const Color exact{small_float(code, 6), 0, small_float(code / 2, 5), 1};
        const std::uint32_t word = code | code / 2 << 22;
        ASSERT_EQ(color_of("r11g11b10f", word), exact);
        ASSERT_EQ(word_of("r11g11b10f", exact), word);
        ASSERT_EQ(word_of("r11g11b10f", {std::nextafter(small_float(code + 1, 6), 0.0F), 0,
                                         std::nextafter(small_float(code / 2 + 1, 5), 0.0F)}),
                  word);
    }
}

TEST(SmallFloats, KeepInfinitiesAndNansButNeverOverflow) {
    EXPECT_EQ(word_of("rg16f", {HUGE_VALF, -HUGE_VALF}), 0xFC007C00U);
    EXPECT_EQ(word_of("rg16f", {65520, -1e30F}), 0xFBFF7BFFU);
    EXPECT_EQ(word_of("rg16f", {1e-40F, -1e-40F}), 0x80000000U);
    EXPECT_EQ(word_of("r11g11b10f", {HUGE_VALF, 1e30F, -HUGE_VALF}), 0x7C0U | 0x7BFU << 11);
    EXPECT_EQ(word_of("r11g11b10f", {-0.0F, -1, -0.0F}), 0U);
    EXPECT_THAT(color_of("rg16f", 0xFC007C00), ElementsAre(HUGE_VALF, -HUGE_VALF, 0, 1));
    EXPECT_THAT(color_of("r11g11b10f", 0x7C0U | 0x3E0U << 22), ElementsAre(HUGE_VALF, 0, HUGE_VALF, 1));
    EXPECT_TRUE(std::isnan(color_of("r16f", word_of("r16f", {NAN}))[0]));
    EXPECT_THAT(color_of("r11g11b10f", word_of("r11g11b10f", {NAN, -NAN, NAN})),
                ElementsAre(testing::IsNan(), testing::IsNan(), testing::IsNan(), 1));
    for (const char* format : {"rgba8", "rgba8_srgb", "rgba8_snorm", "rgba8i", "rgb9e5"}) {
        EXPECT_EQ(word_of(format, {NAN, NAN, NAN, NAN}), 0U) << format;
    }
}

TEST(SmallFloats, ShareAnExponent) {
    // The first is the example of Direct3D's specification.
    EXPECT_THAT(color_of("rgb9e5", 0x999320C8), ElementsAre(6.25, 12.5, 3.125, 1));
    EXPECT_EQ(word_of("rgb9e5", {6.25, 12.5, 3.125}), 0x999320C8U);
    EXPECT_THAT(color_of("rgb9e5", word_of("rgb9e5", {HUGE_VALF, -1, 128})), ElementsAre(65408, 0, 128, 1));
    EXPECT_THAT(color_of("rgb9e5", word_of("rgb9e5", {0.9999F, 0.5})), ElementsAre(1, 0.5, 0, 1));
    EXPECT_EQ(word_of("rgb9e5", {0x1p-24F}), 1U);
}

TEST(Formats, SrgbRoundsToTheNearestCode) {
    for (unsigned step = 0; step <= 20'000; ++step) {
        const float light = static_cast<float>(step) / 20'000;
        const double ideal = light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
        ASSERT_NEAR(word_of("rgba8_srgb", {light}), 255 * ideal, 0.5001) << light;
    }
}

TEST(Formats, PackTheirChannelsAsDxgiDoes) {
    EXPECT_EQ(word_of("b5g5r5a1", {1, 0, 1.0F / 31, 1}), 0xFC01U);
    EXPECT_EQ(word_of("b4g4r4a4", {0.2F, 0.4F, 0.6F, 0.8F}), 0xC369U);
    EXPECT_EQ(word_of("rgb10a2ui", {1, 2000, 3, 2}), 1U | 1023U << 10 | 3U << 20 | 2U << 30);
    EXPECT_THAT(color_of("rg8_snorm", 0x8180), ElementsAre(-1, -1, 0, 1));
}

TEST(Formats, EachHasADescriptorThatReadsTheSame) {
    std::vector<Format> all = formats();
    all.insert(all.end(), {find_format("rgb32f"), find_format("rgb32ui"), find_format("R32G32B32_SINT")});
    const std::array<std::uint8_t, Format::largest> bytes{3,  21, 142, 35, 58, 97, 93, 23,
                                                          84, 62, 64,  33, 83, 27, 95, 2};
    for (const Format& format : all) {
        const detail::HardwareFormat hardware = detail::hardware_format_of(format);
        const Format* const described = detail::format_of(hardware.data, hardware.number);
        ASSERT_NE(described, nullptr) << format.name;
        EXPECT_EQ(described->bytes, format.bytes) << format.name;
        EXPECT_EQ(detail::apply_swizzle(detail::decode_words(*described, bytes.data()), hardware.swizzle,
                                        detail::has_integers(format)),
                  detail::decode_words(format, bytes.data()))
            << format.name;
    }
    EXPECT_THAT([] { Surface({8, 8, &find_format("rgb32f")}); }, is_refused("only vertices"));
}

/// Four colours on a line, which every format can place to within a step of its endpoints or its indices.
TEST(Formats, BlocksEncodeAGradient) {
    detail::BlockTexels texels;
    for (unsigned index = 0; index < texels.size(); ++index) {
        const float share = static_cast<float>((index + 2) % 4) / 3;
        texels[index] = {0.5F + share / 4, 0.9F - share / 4, 0.6F, 1 - share / 4};
    }
    for (const Format& format : formats()) {
        if (format.block_shift() == 0) {
            continue;
        }
        std::array<std::uint8_t, Format::largest> block{};
        detail::encode_block(format, texels.data(), detail::texels_per_block, block.data());
        const detail::BlockTexels found = detail::decode_block(format, block.data());
        const unsigned channels = format.packing == detail::Packing::bc1 ? 3 : 4;
        for (unsigned channel = 0; channel < channels && format.channels[channel].bits != 0; ++channel) {
            for (unsigned index = 0; index < texels.size(); ++index) {
                ASSERT_NEAR(found[index][channel], texels[index][channel], 0.035) << format.name;
            }
        }
    }
}

} // namespace
} // namespace durango::test
