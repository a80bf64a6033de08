/// The formats that have names.
#include <durango/surface/format.hpp>
#include <durango/surface/format_names.hpp>

#include <algorithm>

namespace durango {
namespace {

using Encoding = Format::Encoding;
using detail::Packing;
using Channels = std::array<Format::Channel, 4>;

constexpr Channels even(unsigned count, unsigned bits) {
    Channels channels{};
    for (unsigned index = 0; index < count; ++index) {
        channels[index] = {static_cast<std::uint8_t>(index * bits), static_cast<std::uint8_t>(bits)};
    }
    return channels;
}

constexpr Format with_blocks(const char* name, const char* dxgi_name, Packing packing, Encoding numbers) {
    const unsigned bytes = packing == Packing::bc1 || packing == Packing::bc4 ? 8 : 16;
    const Channels channels = packing == Packing::bc4    ? even(1, 8)
                              : packing == Packing::bc5  ? even(2, 8)
                              : packing == Packing::bc6h ? even(3, 16)
                                                         : even(4, 8);
    return {name, dxgi_name, bytes, Encoding::blocks, channels, Format::Use::color, packing, numbers};
}

constexpr std::array<Format, 3> vertex_formats{{
    {"rgb32f", "R32G32B32_FLOAT", 12, Encoding::real, even(3, 32)},
    {"rgb32ui", "R32G32B32_UINT", 12, Encoding::unsigned_integer, even(3, 32)},
    {"rgb32i", "R32G32B32_SINT", 12, Encoding::signed_integer, even(3, 32)},
}};

} // namespace

const std::vector<Format>& formats() {
    using Use = Format::Use;
    constexpr Channels bgra{{{16, 8}, {8, 8}, {0, 8}, {24, 8}}};
    constexpr Channels ten_and_two{{{0, 10}, {10, 10}, {20, 10}, {30, 2}}};
    static const std::vector<Format> all{
        {"r8", "R8_UNORM", 1, Encoding::unorm, even(1, 8)},
        {"rg8", "R8G8_UNORM", 2, Encoding::unorm, even(2, 8)},
        {"b5g6r5", "B5G6R5_UNORM", 2, Encoding::unorm, {{{11, 5}, {5, 6}, {0, 5}}}},
        {"b5g5r5a1", "B5G5R5A1_UNORM", 2, Encoding::unorm, {{{10, 5}, {5, 5}, {0, 5}, {15, 1}}}},
        {"b4g4r4a4", "B4G4R4A4_UNORM", 2, Encoding::unorm, {{{8, 4}, {4, 4}, {0, 4}, {12, 4}}}},
        {"r16", "R16_UNORM", 2, Encoding::unorm, even(1, 16)},
        {"r16f", "R16_FLOAT", 2, Encoding::real, even(1, 16)},
        {"rgba8", "R8G8B8A8_UNORM", 4, Encoding::unorm, even(4, 8)},
        {"rgba8_srgb", "R8G8B8A8_UNORM_SRGB", 4, Encoding::srgb, even(4, 8)},
        {"bgra8", "B8G8R8A8_UNORM", 4, Encoding::unorm, bgra},
        {"bgra8_srgb", "B8G8R8A8_UNORM_SRGB", 4, Encoding::srgb, bgra},
        {"rgb10a2", "R10G10B10A2_UNORM", 4, Encoding::unorm, ten_and_two},
        {"r11g11b10f", "R11G11B10_FLOAT", 4, Encoding::real, {{{0, 11}, {11, 11}, {22, 10}}}},
        {"rgb9e5", "R9G9B9E5_SHAREDEXP", 4, Encoding::real, even(3, 9), Use::color, Packing::shared_exponent},
        {"rg16", "R16G16_UNORM", 4, Encoding::unorm, even(2, 16)},
        {"rg16f", "R16G16_FLOAT", 4, Encoding::real, even(2, 16)},
        {"r32f", "R32_FLOAT", 4, Encoding::real, even(1, 32)},
        {"rgba16", "R16G16B16A16_UNORM", 8, Encoding::unorm, even(4, 16)},
        {"rgba16f", "R16G16B16A16_FLOAT", 8, Encoding::real, even(4, 16)},
        {"rg32f", "R32G32_FLOAT", 8, Encoding::real, even(2, 32)},
        {"rgba32f", "R32G32B32A32_FLOAT", 16, Encoding::real, even(4, 32)},
        {"r8_snorm", "R8_SNORM", 1, Encoding::snorm, even(1, 8)},
        {"rg8_snorm", "R8G8_SNORM", 2, Encoding::snorm, even(2, 8)},
        {"rgba8_snorm", "R8G8B8A8_SNORM", 4, Encoding::snorm, even(4, 8)},
        {"r16_snorm", "R16_SNORM", 2, Encoding::snorm, even(1, 16)},
        {"rg16_snorm", "R16G16_SNORM", 4, Encoding::snorm, even(2, 16)},
        {"rgba16_snorm", "R16G16B16A16_SNORM", 8, Encoding::snorm, even(4, 16)},
        {"r8ui", "R8_UINT", 1, Encoding::unsigned_integer, even(1, 8)},
        {"rg8ui", "R8G8_UINT", 2, Encoding::unsigned_integer, even(2, 8)},
        {"rgba8ui", "R8G8B8A8_UINT", 4, Encoding::unsigned_integer, even(4, 8)},
        {"rgb10a2ui", "R10G10B10A2_UINT", 4, Encoding::unsigned_integer, ten_and_two},
        {"r16ui", "R16_UINT", 2, Encoding::unsigned_integer, even(1, 16)},
        {"rg16ui", "R16G16_UINT", 4, Encoding::unsigned_integer, even(2, 16)},
        {"rgba16ui", "R16G16B16A16_UINT", 8, Encoding::unsigned_integer, even(4, 16)},
        {"r32ui", "R32_UINT", 4, Encoding::unsigned_integer, even(1, 32)},
        {"rg32ui", "R32G32_UINT", 8, Encoding::unsigned_integer, even(2, 32)},
        {"rgba32ui", "R32G32B32A32_UINT", 16, Encoding::unsigned_integer, even(4, 32)},
        {"r8i", "R8_SINT", 1, Encoding::signed_integer, even(1, 8)},
        {"rg8i", "R8G8_SINT", 2, Encoding::signed_integer, even(2, 8)},
        {"rgba8i", "R8G8B8A8_SINT", 4, Encoding::signed_integer, even(4, 8)},
        {"r16i", "R16_SINT", 2, Encoding::signed_integer, even(1, 16)},
        {"rg16i", "R16G16_SINT", 4, Encoding::signed_integer, even(2, 16)},
        {"rgba16i", "R16G16B16A16_SINT", 8, Encoding::signed_integer, even(4, 16)},
        {"r32i", "R32_SINT", 4, Encoding::signed_integer, even(1, 32)},
        {"rg32i", "R32G32_SINT", 8, Encoding::signed_integer, even(2, 32)},
        {"rgba32i", "R32G32B32A32_SINT", 16, Encoding::signed_integer, even(4, 32)},
        {"d16", "D16_UNORM", 2, Encoding::unorm, even(1, 16), Use::depth},
        {"d32f", "D32_FLOAT", 4, Encoding::real, even(1, 32), Use::depth},
        {"d24s8", "D24_UNORM_S8_UINT", 4, Encoding::unorm, even(1, 24), Use::depth_and_stencil},
        {"d32fs8", "D32_FLOAT_S8X24_UINT", 4, Encoding::real, even(1, 32), Use::depth_and_stencil},
        with_blocks("bc1", "BC1_UNORM", Packing::bc1, Encoding::unorm),
        with_blocks("bc1_srgb", "BC1_UNORM_SRGB", Packing::bc1, Encoding::srgb),
        with_blocks("bc2", "BC2_UNORM", Packing::bc2, Encoding::unorm),
        with_blocks("bc2_srgb", "BC2_UNORM_SRGB", Packing::bc2, Encoding::srgb),
        with_blocks("bc3", "BC3_UNORM", Packing::bc3, Encoding::unorm),
        with_blocks("bc3_srgb", "BC3_UNORM_SRGB", Packing::bc3, Encoding::srgb),
        with_blocks("bc4", "BC4_UNORM", Packing::bc4, Encoding::unorm),
        with_blocks("bc4_snorm", "BC4_SNORM", Packing::bc4, Encoding::snorm),
        with_blocks("bc5", "BC5_UNORM", Packing::bc5, Encoding::unorm),
        with_blocks("bc5_snorm", "BC5_SNORM", Packing::bc5, Encoding::snorm),
        with_blocks("bc6h", "BC6H_UF16", Packing::bc6h, Encoding::unorm),
        with_blocks("bc6h_signed", "BC6H_SF16", Packing::bc6h, Encoding::snorm),
        with_blocks("bc7", "BC7_UNORM", Packing::bc7, Encoding::unorm),
        with_blocks("bc7_srgb", "BC7_UNORM_SRGB", Packing::bc7, Encoding::srgb),
    };
    return all;
}

const Choices<const Format*>& detail::format_names() {
    static const Choices<const Format*> choices = [] {
        Choices<const Format*> all;
        const auto add = [&](const Format& format) {
            all.emplace_back(format.dxgi_name, &format);
            all.emplace_back("DXGI_FORMAT_" + std::string(format.dxgi_name), &format);
            all.emplace_back(format.name, &format);
        };
        std::for_each(formats().begin(), formats().end(), add);
        std::for_each(vertex_formats.begin(), vertex_formats.end(), add);
        return all;
    }();
    return choices;
}

const Format& find_format(std::string_view name) {
    return *detail::choose("format", name, detail::format_names());
}

} // namespace durango
