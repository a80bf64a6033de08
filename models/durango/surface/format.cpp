#include <durango/surface/format.hpp>

#include <durango/core/bit_cast.hpp>
#include <durango/surface/blocks.hpp>
#include <durango/surface/halves.hpp>
#include <durango/surface/hardware_format.hpp>
#include <durango/surface/srgb.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace durango {
namespace {

using Encoding = Format::Encoding;
using detail::unorm_bytes;

/// Floats of 11 and 10 bits are halves without the sign and the lowest bits.
float decode_real(std::uint32_t raw, unsigned bits) {
    if (bits == 32) {
        return detail::bit_cast<float>(raw);
    }
    const std::uint64_t half = bits == 16 ? raw : raw << (15 - bits);
    return detail::decode_halves(reinterpret_cast<const std::uint8_t*>(&half))[0];
}

std::uint32_t encode_real(float value, unsigned bits) {
    const detail::ColorVector values{value};
    return bits == 32   ? detail::bit_cast<std::uint32_t>(value)
           : bits == 16 ? detail::encode_halves(values)[0]
                        : static_cast<std::uint32_t>(detail::encode_small_floats(
                              values, detail::WordVector{} + static_cast<std::int32_t>(bits))[0]);
}

/// Three fractions of nine bits, and their exponent with a bias of 15.
constexpr int shared_exponent_bias = 15 + 9;

Color decode_shared_exponent(const std::uint8_t* pixel) {
    std::uint32_t word = 0;
    std::memcpy(&word, pixel, sizeof(word));
    const float scale = std::ldexp(1.0F, static_cast<int>(word >> 27) - shared_exponent_bias);
    const auto channel = [&](unsigned shift) { return static_cast<float>(word >> shift & 511) * scale; };
    return {channel(0), channel(9), channel(18), 1};
}

void encode_shared_exponent(const Color& color, std::uint8_t* pixel) {
    const auto limited = [](float value) { return value > 0 ? std::min(value, 65408.0F) : 0; };
    const float greatest = std::max({limited(color[0]), limited(color[1]), limited(color[2])});
    int exponent = std::max(std::ilogb(greatest), -16) + 16;
    const auto fraction = [&](float value) {
        return static_cast<std::uint32_t>(
            std::lrint(std::ldexp(limited(value), shared_exponent_bias - exponent)));
    };
    exponent += fraction(greatest) > 511 ? 1 : 0;
    const std::uint32_t word = fraction(color[0]) | fraction(color[1]) << 9 | fraction(color[2]) << 18 |
                               static_cast<std::uint32_t>(exponent) << 27;
    std::memcpy(pixel, &word, sizeof(word));
}

/// Limited to the range from 0 to 1. A NaN gives 0.
float unit_of(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

std::uint32_t encode_unorm(float value, std::uint32_t largest) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(double{unit_of(value)} * 2 * largest + 1) /
                                      2);
}

std::uint32_t encode_srgb(float value) {
    return detail::Srgb::tables().encode(std::max(unit_of(value), detail::Srgb::least));
}

constexpr std::uint32_t largest_in(unsigned bits) {
    return static_cast<std::uint32_t>((std::uint64_t{1} << bits) - 1);
}

constexpr std::int32_t sign_extended(std::uint32_t raw, unsigned bits) {
    return static_cast<std::int32_t>(raw << (32 - bits)) >> (32 - bits);
}

bool is_signed(Encoding encoding) {
    return encoding == Encoding::snorm || encoding == Encoding::signed_integer ||
           encoding == Encoding::signed_scaled;
}

detail::ChannelWords split_pixel(const Format& format, const std::uint8_t* pixel) {
    detail::ChannelWords raw{};
    if (format.channels[0].bits == 32) {
        std::memcpy(raw.data(), pixel, format.bytes);
        return raw;
    }
    std::uint64_t word = 0;
    format.bytes == 4 ? std::memcpy(&word, pixel, 4) : std::memcpy(&word, pixel, std::min(format.bytes, 8U));
    for (unsigned index = 0; index < 4; ++index) {
        const Format::Channel channel = format.channels[index];
        raw[index] = static_cast<std::uint32_t>(word >> channel.shift) & largest_in(channel.bits);
    }
    return raw;
}

void join_pixel(const Format& format, const detail::ChannelWords& raw, std::uint8_t* pixel) {
    if (format.channels[0].bits == 32) {
        std::memcpy(pixel, raw.data(), format.bytes);
        return;
    }
    std::array<std::uint64_t, 2> words{};
    for (unsigned index = 0; index < 4; ++index) {
        const Format::Channel channel = format.channels[index];
        words[0] |= std::uint64_t{raw[index] & largest_in(channel.bits)} << channel.shift;
    }
    format.bytes == 4 ? std::memcpy(pixel, words.data(), 4) : std::memcpy(pixel, words.data(), format.bytes);
}

/// The nearest integer that a channel can hold, as its bits.
std::uint32_t saturated(double value, unsigned bits, bool has_sign) {
    const double most = largest_in(has_sign ? bits - 1 : bits);
    const double limited = std::isnan(value) ? 0 : std::clamp(value, has_sign ? -most - 1 : 0, most);
    return static_cast<std::uint32_t>(std::llround(limited));
}

float decode_channel(Encoding encoding, std::uint32_t raw, unsigned bits) {
    switch (encoding) {
    case Encoding::unorm:
        return static_cast<float>(raw) / static_cast<float>(largest_in(bits));
    case Encoding::srgb:
        return detail::Srgb::tables().decode(static_cast<std::uint8_t>(raw));
    case Encoding::real:
        return decode_real(raw, bits);
    case Encoding::snorm:
        return std::max(
            static_cast<float>(sign_extended(raw, bits)) / static_cast<float>(largest_in(bits - 1)), -1.0F);
    default:
        return is_signed(encoding) ? static_cast<float>(sign_extended(raw, bits)) : static_cast<float>(raw);
    }
}

std::uint32_t encode_channel(Encoding encoding, float value, unsigned bits) {
    switch (encoding) {
    case Encoding::unorm:
        return encode_unorm(value, largest_in(bits));
    case Encoding::srgb:
        return encode_srgb(value);
    case Encoding::real:
        return encode_real(value, bits);
    case Encoding::snorm:
        return saturated(double{std::max(value, -1.0F)} * largest_in(bits - 1), bits, true);
    default:
        return saturated(value, bits, is_signed(encoding));
    }
}

/// Alpha is always linear.
Encoding encoding_of(const Format& format, unsigned channel) {
    return format.encoding == Encoding::srgb && channel == 3 ? Encoding::unorm : format.encoding;
}

// These two are not inlined, so that the fast paths before them need no stack frame.

[[gnu::noinline]] Color decode_any(const Format& format, const std::uint8_t* pixel) {
    if (format.packing != detail::Packing::separate) {
        return format.block_shift() != 0 ? detail::decode_block(format, pixel)[0]
                                         : decode_shared_exponent(pixel);
    }
    Color color{0, 0, 0, 1};
    const detail::ChannelWords raw = split_pixel(format, pixel);
    for (unsigned index = 0; index < 4 && format.channels[index].bits != 0; ++index) {
        color[index] = decode_channel(encoding_of(format, index), raw[index], format.channels[index].bits);
    }
    return color;
}

[[gnu::noinline]] void encode_any(const Format& format, const Color& color, std::uint8_t* pixel) {
    if (format.packing != detail::Packing::separate) {
        format.block_shift() != 0 ? detail::encode_block(format, &color, 1, pixel)
                                  : encode_shared_exponent(color, pixel);
        return;
    }
    detail::ChannelWords raw{};
    for (unsigned index = 0; index < 4 && format.channels[index].bits != 0; ++index) {
        raw[index] = encode_channel(encoding_of(format, index), color[index], format.channels[index].bits);
    }
    join_pixel(format, raw, pixel);
}

} // namespace

unsigned Format::filtered_bits() const {
    return encoding != Encoding::blocks ? bytes * 8 : packing == detail::Packing::bc6h ? 64 : 32;
}

Color Format::decode(const std::uint8_t* pixel) const {
    // Fast paths for the most common layouts.
    if (channels[3].bits == 8 && encoding == Encoding::unorm) {
        return {unorm_bytes[pixel[channels[0].shift / 8]], unorm_bytes[pixel[1]],
                unorm_bytes[pixel[channels[2].shift / 8]], unorm_bytes[pixel[3]]};
    }
    if (channels[3].bits == 8 && encoding == Encoding::srgb) {
        const auto linear = [&srgb = detail::Srgb::tables()](std::uint8_t code) { return srgb.decode(code); };
        return {linear(pixel[channels[0].shift / 8]), linear(pixel[1]), linear(pixel[channels[2].shift / 8]),
                unorm_bytes[pixel[3]]};
    }
    if (channels[3].bits == 16 && encoding == Encoding::real) {
        return detail::bit_cast<Color>(detail::decode_halves(pixel));
    }
    return decode_any(*this, pixel);
}

void Format::encode(const Color& color, std::uint8_t* pixel) const {
    if (channels[3].bits == 16 && encoding == Encoding::real) {
        const detail::HalfVector halves = detail::encode_halves(detail::bit_cast<detail::ColorVector>(color));
        std::memcpy(pixel, &halves, sizeof(halves));
        return;
    }
    if (channels[3].bits == 8 && (encoding == Encoding::unorm || encoding == Encoding::srgb)) {
        for (unsigned index = 0; index < 4; ++index) {
            pixel[channels[index].shift / 8] = static_cast<std::uint8_t>(
                encoding_of(*this, index) == Encoding::srgb ? encode_srgb(color[index])
                                                            : encode_unorm(color[index], UINT8_MAX));
        }
        return;
    }
    encode_any(*this, color, pixel);
}

bool detail::has_integers(const Format& format) {
    return format.encoding == Encoding::unsigned_integer || format.encoding == Encoding::signed_integer;
}

detail::ChannelWords detail::decode_words(const Format& format, const std::uint8_t* pixel) {
    if (!has_integers(format)) {
        return bit_cast<ChannelWords>(format.decode(pixel));
    }
    ChannelWords words = split_pixel(format, pixel);
    for (unsigned index = 0; index < 4 && format.channels[index].bits != 0 && is_signed(format.encoding);
         ++index) {
        words[index] = static_cast<std::uint32_t>(sign_extended(words[index], format.channels[index].bits));
    }
    words[3] = format.channels[3].bits == 0 ? 1 : words[3];
    return words;
}

void detail::encode_words(const Format& format, const ChannelWords& words, std::uint8_t* pixel) {
    if (!has_integers(format)) {
        format.encode(bit_cast<Color>(words), pixel);
        return;
    }
    const bool has_sign = is_signed(format.encoding);
    ChannelWords raw{};
    for (unsigned index = 0; index < 4 && format.channels[index].bits != 0; ++index) {
        const double value = has_sign ? static_cast<double>(sign_extended(words[index], 32)) : words[index];
        raw[index] = saturated(value, format.channels[index].bits, has_sign);
    }
    join_pixel(format, raw, pixel);
}

std::uint32_t Format::bytes_of(unsigned channel_mask) const {
    std::uint32_t chosen = 0;
    std::uint32_t others = 0;
    for (unsigned index = 0; index < 4 && channels[index].bits != 0; ++index) {
        const unsigned end = (channels[index].shift + channels[index].bits + 7U) / 8;
        ((channel_mask >> index & 1) != 0 ? chosen : others) |=
            largest_in(end) & ~largest_in(channels[index].shift / 8U);
    }
    return (chosen & others) != 0 ? 0 : largest_in(bytes) & ~others;
}

} // namespace durango
