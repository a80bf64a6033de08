#include <durango/surface/hardware_format.hpp>
#include <durango/surface/surface.hpp>
#include <support/refusal.hpp>

#include <cmath>
#include <set>

namespace durango::test {
namespace {

TEST(Tiling, EveryModeIsABijectionOntoItsMemory) {
    for (const Tiling tiling : {Tiling::linear, Tiling::thin_1d, Tiling::thin_2d, Tiling::display}) {
        for (const unsigned pipes : {1U, 2U, 4U, 8U, 16U}) {
            for (const unsigned bytes : {1U, 2U, 4U, 8U, 16U}) {
                const unsigned planes = tiling == Tiling::thin_2d ? 2 : 1;
                const Layout layout({192, 128, bytes, planes, tiling, pipes});
                std::vector<unsigned> uses(layout.end() / bytes);
                for (unsigned index = 0; index < 192 * 128 * planes; ++index) {
                    ++uses.at(layout.offset_of(index % 192, index / 192 % 128, index / 192 / 128) / bytes);
                }
                ASSERT_THAT(uses, testing::Each(1U))
                    << static_cast<int>(tiling) << " " << pipes << " " << bytes;
            }
        }
    }
}

TEST(Tiling, MicroTilesHaveThePublishedOrder) {
    const Layout thin({64, 64, 4, 1, Tiling::thin_1d});
    const Layout display({64, 64, 4, 1, Tiling::display});
    for (unsigned bit = 0; bit < 3; ++bit) {
        EXPECT_EQ(thin.offset_of(1U << bit, 0), 4U << 2 * bit);
        EXPECT_EQ(thin.offset_of(0, 1U << bit), 8U << 2 * bit);
        EXPECT_EQ(display.offset_of(1U << bit, 0), (std::array{4U, 8U, 32U}[bit]));
        EXPECT_EQ(display.offset_of(0, 1U << bit), (std::array{16U, 64U, 128U}[bit]));
    }
}

TEST(Tiling, APixelAndItsMetadataLieInTheChannelOfTheirBackEnd) {
    const Layout layout({200, 200, 16, 4, Tiling::thin_2d, 4});
    std::set<std::uint64_t> metadata;
    for (unsigned y = 0; y < 200; y += 8) {
        for (unsigned x = 0; x < 200; x += 8) {
            const unsigned pipe = pipe_of(x, y, 4);
            EXPECT_EQ(pipe / 2, (x / 32 + y / 32) % 2); // the checkerboard of shader engines
            EXPECT_EQ(layout.offset_of(x + 7, y + 7, 3) / 256 % 4, pipe);
            const std::uint64_t bit = metadata_bit_of(x, y, 200, 32, 4);
            EXPECT_EQ(bit / 8 / 256 % 4, pipe);
            EXPECT_TRUE(metadata.insert(bit).second && bit / 8 < metadata_size(200, 200, 32));
        }
    }
}

TEST(Surface, StoresMipsBlocksAndStencilApart) {
    EXPECT_EQ(Surface({256, 256, &find_format("d24s8")}).size().value, 256U * 256 * (4 + 1));
    EXPECT_EQ(Surface({256, 256, &find_format("DXGI_FORMAT_BC1_UNORM_SRGB")}).size().value, 256U * 256 / 2);
    const Surface chain({256, 128, &find_format("rgba8"), Tiling::thin_1d, 9});
    EXPECT_EQ(chain.level(1).offset_of(0, 0), 256U * 128 * 4);
    EXPECT_EQ(std::pair(chain.width(8), chain.height(8)), std::pair(1U, 1U));
    EXPECT_THAT(
        [] {
            Surface({256, 128, &find_format("rgba8"), Tiling::thin_1d, 10});
        },
        is_refused("1 to 9 mips"));
}

std::uint64_t encoded(const char* format, const Color& color) {
    std::array<std::uint64_t, 2> words{};
    find_format(format).encode(color, reinterpret_cast<std::uint8_t*>(words.data()));
    return words[0];
}

TEST(Format, EncodesAsDirect3dDefines) {
    EXPECT_EQ(encoded("rgba8", {1, 0.5, 0, 2}), 0xFF0080FFU);
    EXPECT_EQ(encoded("bgra8", {1, 0, 0, 0}), 0x00FF0000U);
    EXPECT_EQ(encoded("rgba8_srgb", {0.5, 0, 1, 0.5}), 0x80FF00BCU);
    EXPECT_EQ(encoded("b5g6r5", {1, 0, 0, 0}), 0xF800U);
    EXPECT_EQ(encoded("rgba16f", {1, -2, 0x1p-24F, 1e9}), 0x7BFF0001C0003C00U);
    EXPECT_EQ(encoded("r11g11b10f", {1, -1, 2, 0}), 0x3C0U | 0x200U << 22);
}

/// Half a step of the coarsest red. A block's 5-bit endpoints are then rounded to 8 bits too, and sRGB's
/// curve stretches that by at most its slope at 1.
double greatest_error(const Format& format) {
    if (format.block_shift() == 0) {
        return format.channels[0].bits == 4 ? 1.0 / 30 + 1e-6 : 1.0 / 60;
    }
    const bool is_srgb = std::string_view(format.name).find("srgb") != std::string_view::npos;
    return (1.0 / 62 + 1.0 / 255) * (is_srgb ? 2.4 / 1.055 : 1);
}

TEST(Format, DecodesWhatItEncodes) {
    for (const Format& format : formats()) {
        const float alpha = format.block_shift() != 0 ? 1 : 0; // a transparent texel of BC1 has no colour
        for (unsigned code = 0; code < 0x7800; code += 61) {
            std::array<std::uint8_t, Format::largest> pixel{};
            const float share = static_cast<float>(code) / 0x7800;
            const Color color{detail::has_integers(format) ? std::floor(share * 128) : share, 0.25, 1, alpha};
            format.encode(color, pixel.data());
            std::array<std::uint8_t, Format::largest> again{};
            format.encode(format.decode(pixel.data()), again.data());
            ASSERT_EQ(again, pixel) << format.name;
            ASSERT_NEAR(format.decode(pixel.data())[0], color[0], greatest_error(format)) << format.name;
        }
    }
}

} // namespace
} // namespace durango::test
