/// DirectDraw Surface files, with the DX10 header or the legacy one.
#include <durango/core/input_error.hpp>
#include <durango/core/names.hpp>
#include <durango/picture/decoders.hpp>
#include <durango/surface/cube.hpp>

#include <algorithm>
#include <cstring>
#include <map>

namespace durango::detail {
namespace {

using DdsMasks = std::array<std::uint32_t, 4>;

struct DdsHeader {
    std::uint32_t signature, size, flags, height, width, pitch, depth, mips;
    std::array<std::uint32_t, 11> reserved;
    std::uint32_t format_size, format_flags, four_cc, bits;
    DdsMasks masks;
    std::uint32_t caps, caps2, caps3, caps4, reserved2;
};

struct Dx10Header {
    std::uint32_t format, dimension, flags, array_size, more_flags;
};

namespace dds_flag {
// Of `format_flags`.
constexpr std::uint32_t alpha_pixels = 1, alpha_only = 2, four_cc = 4, rgb = 0x40, luminance = 0x20000,
                        is_signed = 0x80000;
// Of `caps2`.
constexpr std::uint32_t cube = 0x200, all_faces = 0xFC00, volume = 0x200000;
// Of the DX10 header.
constexpr std::uint32_t dx10_cube = 4, dx10_volume_dimension = 4;
} // namespace dds_flag

constexpr std::uint32_t four_cc_of(std::string_view name) {
    return static_cast<std::uint32_t>(name[0] | name[1] << 8 | name[2] << 16 | name[3] << 24);
}

/// By DXGI_FORMAT. A typeless format of bytes or blocks counts as UNORM.
const std::map<std::uint32_t, const char*> dxgi_formats{
    {2, "rgba32f"},     {3, "rgba32ui"},      {4, "rgba32i"},    {10, "rgba16f"},     {11, "rgba16"},
    {12, "rgba16ui"},   {13, "rgba16_snorm"}, {14, "rgba16i"},   {16, "rg32f"},       {17, "rg32ui"},
    {18, "rg32i"},      {24, "rgb10a2"},      {25, "rgb10a2ui"}, {26, "r11g11b10f"},  {27, "rgba8"},
    {28, "rgba8"},      {29, "rgba8_srgb"},   {30, "rgba8ui"},   {31, "rgba8_snorm"}, {32, "rgba8i"},
    {34, "rg16f"},      {35, "rg16"},         {36, "rg16ui"},    {37, "rg16_snorm"},  {38, "rg16i"},
    {40, "d32f"},       {41, "r32f"},         {42, "r32ui"},     {43, "r32i"},        {48, "rg8"},
    {49, "rg8"},        {50, "rg8ui"},        {51, "rg8_snorm"}, {52, "rg8i"},        {54, "r16f"},
    {55, "d16"},        {56, "r16"},          {57, "r16ui"},     {58, "r16_snorm"},   {59, "r16i"},
    {60, "r8"},         {61, "r8"},           {62, "r8ui"},      {63, "r8_snorm"},    {64, "r8i"},
    {67, "rgb9e5"},     {70, "bc1"},          {71, "bc1"},       {72, "bc1_srgb"},    {73, "bc2"},
    {74, "bc2"},        {75, "bc2_srgb"},     {76, "bc3"},       {77, "bc3"},         {78, "bc3_srgb"},
    {79, "bc4"},        {80, "bc4"},          {81, "bc4_snorm"}, {82, "bc5"},         {83, "bc5"},
    {84, "bc5_snorm"},  {85, "b5g6r5"},       {86, "b5g5r5a1"},  {87, "bgra8"},       {90, "bgra8"},
    {91, "bgra8_srgb"}, {94, "bc6h"},         {95, "bc6h"},      {96, "bc6h_signed"}, {97, "bc7"},
    {98, "bc7"},        {99, "bc7_srgb"},     {115, "b4g4r4a4"}};

/// By four letters, or by the number of a D3DFORMAT.
const std::map<std::uint32_t, const char*> legacy_formats{{four_cc_of("DXT1"), "bc1"},
                                                          {four_cc_of("DXT2"), "bc2"},
                                                          {four_cc_of("DXT3"), "bc2"},
                                                          {four_cc_of("DXT4"), "bc3"},
                                                          {four_cc_of("DXT5"), "bc3"},
                                                          {four_cc_of("ATI1"), "bc4"},
                                                          {four_cc_of("BC4U"), "bc4"},
                                                          {four_cc_of("BC4S"), "bc4_snorm"},
                                                          {four_cc_of("ATI2"), "bc5"},
                                                          {four_cc_of("BC5U"), "bc5"},
                                                          {four_cc_of("BC5S"), "bc5_snorm"},
                                                          {36, "rgba16"},
                                                          {110, "rgba16_snorm"},
                                                          {111, "r16f"},
                                                          {112, "rg16f"},
                                                          {113, "rgba16f"},
                                                          {114, "r32f"},
                                                          {115, "rg32f"},
                                                          {116, "rgba32f"}};

template <class Header>
Header take_header(std::string_view& file) {
    Header header{};
    if (file.size() < sizeof(header)) {
        throw InputError("the DDS picture is cut short in its header");
    }
    std::memcpy(&header, file.data(), sizeof(header));
    file.remove_prefix(sizeof(header));
    return header;
}

/// Texels that a mask for each channel describes.
struct MaskedTexels {
    unsigned bytes;
    DdsMasks masks;
    Format::Encoding encoding = Format::Encoding::unorm;

    /// Null if no format has exactly these masks.
    const Format* named_format() const {
        const auto has_mask = [](Format::Channel channel, std::uint32_t mask) {
            return ((std::uint64_t{1} << channel.bits) - 1) << channel.shift == mask;
        };
        const auto found = std::find_if(formats().begin(), formats().end(), [&](const Format& format) {
            return format.bytes == bytes && format.encoding == encoding && format.use == Format::Use::color &&
                   std::equal(format.channels.begin(), format.channels.end(), masks.begin(), has_mask);
        });
        return found != formats().end() ? &*found : nullptr;
    }

    /// Gives a picture that has its size a format of four channels, and these texels.
    void expand(std::string_view data, unsigned mips, Picture& picture) const {
        if (bytes == 0 || bytes > 4 || encoding == Format::Encoding::snorm) {
            throw InputError("the DDS picture's channel masks are not supported");
        }
        const bool is_deep = std::any_of(masks.begin(), masks.end(),
                                         [](std::uint32_t mask) { return __builtin_popcount(mask) > 8; });
        const Format& wide = *(picture.format = &find_format(is_deep ? "rgba16" : "rgba8"));
        picture.check(mips);
        const std::size_t count = picture.bytes_with(mips) / wide.bytes;
        if (data.size() < count * bytes) {
            throw InputError("the picture is cut short: it has " + std::to_string(data.size() / bytes) +
                             " texels, of " + std::to_string(count));
        }
        std::string rows(count * wide.bytes, '\0');
        for (std::size_t texel = 0; texel < count; ++texel) {
            std::uint32_t word = 0;
            std::memcpy(&word, &data[texel * bytes], bytes);
            Color color{0, 0, 0, 1};
            for (unsigned channel = 0; channel < color.size(); ++channel) {
                if (const std::uint32_t mask = masks[channel]; mask != 0) {
                    color[channel] = static_cast<float>(word & mask) / static_cast<float>(mask);
                }
            }
            wide.encode(color, reinterpret_cast<std::uint8_t*>(&rows[texel * wide.bytes]));
        }
        picture.take_rows(rows, mips);
        picture.format = encoding == Format::Encoding::srgb ? &find_format("rgba8_srgb") : &wide;
    }
};

/// A8, and B8G8R8X8 in UNORM and sRGB.
const std::map<std::uint32_t, MaskedTexels> masked_dxgi_formats{
    {65, {1, {0, 0, 0, 0xFF}}},
    {88, {4, {0xFF0000, 0xFF00, 0xFF, 0}}},
    {93, {4, {0xFF0000, 0xFF00, 0xFF, 0}, Format::Encoding::srgb}}};

MaskedTexels masks_of(const DdsHeader& header) {
    const auto has = [&](std::uint32_t flags) { return (header.format_flags & flags) != 0; };
    if (!has(dds_flag::rgb | dds_flag::luminance | dds_flag::alpha_only | dds_flag::is_signed) ||
        header.bits % 8 != 0) {
        throw InputError(
            "the DDS picture has a palette, YUV or an unknown kind of texel, which is not supported");
    }
    MaskedTexels texels{header.bits / 8, header.masks,
                        has(dds_flag::is_signed) ? Format::Encoding::snorm : Format::Encoding::unorm};
    if (has(dds_flag::luminance)) {
        texels.masks[1] = texels.masks[2] = texels.masks[0];
    }
    if (!has(dds_flag::alpha_pixels | dds_flag::alpha_only | dds_flag::is_signed)) {
        texels.masks[3] = 0;
    }
    return texels;
}

void read_legacy_layers(const DdsHeader& header, Picture& picture) {
    picture.is_volume = (header.caps2 & dds_flag::volume) != 0;
    const bool is_cube = (header.caps2 & dds_flag::cube) != 0;
    if (is_cube && (header.caps2 & dds_flag::all_faces) != dds_flag::all_faces) {
        throw InputError("the DDS cube map lacks some of its faces");
    }
    picture.layers = picture.is_volume ? header.depth : is_cube ? cube_faces : 1;
}

std::string text_of_four_cc(std::uint32_t code) {
    const std::string letters(reinterpret_cast<const char*>(&code), sizeof(code));
    const bool is_text =
        std::all_of(letters.begin(), letters.end(), [](char one) { return one >= ' ' && one <= '~'; });
    return is_text ? in_quotes(letters) : std::to_string(code);
}

} // namespace

Picture decode_dds(std::string_view file) {
    const auto header = take_header<DdsHeader>(file);
    const unsigned mips = std::max(header.mips, 1U);
    if (header.size != sizeof(header) - sizeof(header.signature) || mips > 16) {
        throw InputError("the DDS picture's header is damaged: it has a wrong size, or more than 16 mips");
    }
    Picture picture{header.width, header.height};
    const bool has_four_cc = (header.format_flags & dds_flag::four_cc) != 0;
    const bool is_dx10 = has_four_cc && header.four_cc == four_cc_of("DX10");
    if (!is_dx10) {
        read_legacy_layers(header, picture);
    }
    std::optional<MaskedTexels> masked;
    if (!has_four_cc) {
        picture.format = masked.emplace(masks_of(header)).named_format();
    } else if (is_dx10) {
        const auto more = take_header<Dx10Header>(file);
        picture.is_volume = more.dimension == dds_flag::dx10_volume_dimension;
        const unsigned faces = (more.flags & dds_flag::dx10_cube) != 0 ? cube_faces : 1;
        picture.layers = picture.is_volume ? header.depth
                                           : std::clamp(more.array_size, 1U, UINT32_MAX / cube_faces) * faces;
        if (dxgi_formats.count(more.format) != 0) {
            picture.format = &find_format(dxgi_formats.at(more.format));
        } else if (masked_dxgi_formats.count(more.format) != 0) {
            masked = masked_dxgi_formats.at(more.format);
        } else {
            throw InputError("the DDS picture has DXGI format " + std::to_string(more.format) +
                             ", which is not supported");
        }
    } else if (legacy_formats.count(header.four_cc) != 0) {
        picture.format = &find_format(legacy_formats.at(header.four_cc));
    } else {
        throw InputError("the DDS picture has the format " + text_of_four_cc(header.four_cc) +
                         ", which is not supported");
    }
    picture.format != nullptr ? picture.take_rows(file, mips) : masked->expand(file, mips, picture);
    return picture;
}

} // namespace durango::detail
