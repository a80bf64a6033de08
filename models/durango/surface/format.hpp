/// Pixel formats, and the conversion between their bytes and colours.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

namespace durango {

/// Red, green, blue and alpha.
using Color = std::array<float, 4>;

/// Kernels compute in integers, so they see real numbers in 16.16 fixed point.
constexpr std::int32_t fixed_one = 1 << 16;
inline std::int32_t to_fixed(float value) {
    const float scaled = value * fixed_one;
    return std::fabs(scaled) < 0x1p31F ? static_cast<std::int32_t>(scaled + std::copysign(0.5F, scaled))
           : scaled < 0                ? INT32_MIN
                                       : INT32_MAX;
}
constexpr float from_fixed(std::int64_t value) {
    return static_cast<float>(value) / fixed_one;
}

namespace detail {
/// How a format's bits hold its channels.
enum class Packing : std::uint8_t { separate, shared_exponent, bc1, bc2, bc3, bc4, bc5, bc6h, bc7 };
} // namespace detail

struct Format {
    enum class Encoding : std::uint8_t {
        unorm,
        srgb,
        real,
        blocks, ///< of 4x4 texels
        snorm,
        unsigned_integer, ///< a shader gets this and the next as integers, and the last two as floats
        signed_integer,
        unsigned_scaled,
        signed_scaled,
    };
    enum class Use : std::uint8_t { color, depth, depth_and_stencil };
    struct Channel {
        std::uint8_t shift = 0;
        std::uint8_t bits = 0; ///< 0 if the format has no such channel
    };

    static constexpr unsigned largest = 16;

    const char* name;
    const char* dxgi_name; ///< without DXGI_FORMAT_
    unsigned bytes;        ///< of a pixel, or of a block. Stencil is stored separately
    Encoding encoding;
    std::array<Channel, 4> channels;
    Use use = Use::color;
    detail::Packing packing = detail::Packing::separate;
    Encoding block_numbers = Encoding::unorm; ///< or `srgb`, or `snorm`, which also marks signed BC6H

    /// The shift from texels to blocks.
    unsigned block_shift() const { return encoding == Encoding::blocks ? 2 : 0; }
    /// The bits of one texel that pass through the texture filter. Blocks are decompressed by then.
    unsigned filtered_bits() const;

    /// Missing channels read as 0, and a missing alpha as 1. A block decodes as its first texel, and is
    /// encoded as sixteen equal ones.
    Color decode(const std::uint8_t* pixel) const;
    void encode(const Color& color, std::uint8_t* pixel) const;
    /// A mask of the bytes that hold the channels in `channel_mask`, or 0 if they share a byte with another
    /// channel.
    std::uint32_t bytes_of(unsigned channel_mask) const;
};

/// Those that a surface can have.
const std::vector<Format>& formats();
/// By its short name or by DXGI's, in any letter case. It also knows the formats of 12 bytes, which only
/// vertices and typed buffers can have. Throws `InputError`.
const Format& find_format(std::string_view name);

} // namespace durango
