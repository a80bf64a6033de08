#include <durango/surface/block_fields.hpp>

#include <algorithm>

namespace durango::detail {
namespace {

/// The fields that follow a mode's number. Each has a channel, an endpoint from w to z, and in hexadecimal
/// its first and its last bit.
struct Bc6hMode {
    int number;
    std::string_view fields;
};

constexpr std::array<Bc6hMode, 14> bc6h_modes{{
    {0, "gy44 by44 bz44 rw09 gw09 bw09 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33"},
    {1,
     "gy55 gz45 rw06 bz01 by44 gw06 by55 bz22 gy44 bw06 bz33 bz54 rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05"},
    {2, "rw09 gw09 bw09 rx04 rwAA gy03 gx03 gwAA bz00 gz03 bx03 bwAA bz11 by03 ry04 bz22 rz04 bz33"},
    {6,
     "rw09 gw09 bw09 rx03 rwAA gz44 gy03 gx04 gwAA gz03 bx03 bwAA bz11 by03 ry03 bz00 bz22 rz03 gy44 bz33"},
    {10, "rw09 gw09 bw09 rx03 rwAA by44 gy03 gx03 gwAA bz00 gz03 bx04 bwAA by03 ry03 bz12 rz03 bz43"},
    {14, "rw08 by44 gw08 gy44 bw08 bz44 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33"},
    {18, "rw07 gz44 by44 gw07 bz22 gy44 bw07 bz34 rx05 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry05 rz05"},
    {22,
     "rw07 bz00 by44 gw07 gy54 bw07 gz55 bz44 rx04 gz44 gy03 gx05 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33"},
    {26,
     "rw07 bz11 by44 gw07 by55 gy44 bw07 bz54 rx04 gz44 gy03 gx04 bz00 gz03 bx05 by03 ry04 bz22 rz04 bz33"},
    {30, "rw05 gz44 bz01 by44 gw05 gy55 by55 bz22 gy44 bw05 gz55 bz33 bz54 rx05 gy03 gx05 gz03 bx05 by03 "
         "ry05 rz05"},
    {3, "rw09 gw09 bw09 rx09 gx09 bx09"},
    {7, "rw09 gw09 bw09 rx08 rwAA gx08 gwAA bx08 bwAA"},
    {11, "rw09 gw09 bw09 rx07 rwBA gx07 gwBA bx07 bwBA"},
    {15, "rw09 gw09 bw09 rx03 rwFA gx03 gwFA bx03 bwFA"},
}};

struct Bc6hField {
    int value = 0;
    unsigned bits = 0;
};

/// One channel of the four endpoints.
using Bc6hChannel = std::array<Bc6hField, 4>;

std::array<Bc6hChannel, 3> take_bc6h_fields(BlockBits& bits, std::string_view fields) {
    std::array<Bc6hChannel, 3> channels{};
    for (std::size_t at = 0; at < fields.size(); at += 5) {
        Bc6hField& field = channels[std::string_view("rgb").find(fields[at])]
                                   [static_cast<std::size_t>(fields[at + 1] - 'w')];
        const unsigned first = hexadecimal_digit(fields[at + 2]);
        const unsigned last = hexadecimal_digit(fields[at + 3]);
        for (unsigned bit = first; bit > last; --bit) {
            field.value |= bits.take(1) << bit;
        }
        const unsigned lowest = std::min(first, last);
        field.value |= bits.take(last - lowest + 1) << lowest;
        field.bits += std::max(first, last) - lowest + 1;
    }
    return channels;
}

/// To 16 bits.
int unquantised(int value, unsigned bits, bool is_signed) {
    if (bits == 16 || value == 0) {
        return value;
    }
    const unsigned size_bits = is_signed ? bits - 1 : bits;
    const int range = is_signed ? 0x8000 : 0x10000;
    const int size = std::abs(value);
    const int widened = size >= (1 << size_bits) - 1 ? range - 1 : (size * range + range / 2) >> size_bits;
    return value < 0 ? -widened : widened;
}

/// A field that is narrower than the first endpoint's holds a difference from that.
int bc6h_endpoint(const Bc6hChannel& channel, unsigned index, bool is_signed) {
    const auto [base, precision] = channel[0];
    const auto [stored, bits] = channel[index];
    const int value =
        bits < precision ? (base + with_sign_of(stored, bits)) & ((1 << precision) - 1) : stored;
    return unquantised(is_signed ? with_sign_of(value, precision) : value, precision, is_signed);
}

int bits_of_half(int value, bool is_signed) {
    const int size = std::abs(value) * 31 >> (is_signed ? 5 : 6);
    return value < 0 && size != 0 ? size | 0x8000 : size;
}

} // namespace

BlockCodes decode_bc6h(const std::uint8_t* block, bool is_signed) {
    constexpr int one = 0x3C00;
    BlockCodes texels{};
    texels.fill({0, 0, 0, one});
    BlockBits bits(block, 16);
    const int number = bits.take((block[0] & 2) != 0 ? 5 : 2);
    const auto* const mode = std::find_if(bc6h_modes.begin(), bc6h_modes.end(),
                                          [&](const Bc6hMode& known) { return known.number == number; });
    if (mode == bc6h_modes.end()) {
        return texels; // a reserved mode
    }
    const std::array<Bc6hChannel, 3> channels = take_bc6h_fields(bits, mode->fields);
    const unsigned subsets = channels[0][2].bits != 0 ? 2 : 1;
    const unsigned index_bits = subsets == 2 ? 3 : 4;
    const BlockPartition partition(subsets, static_cast<unsigned>(bits.take(subsets == 2 ? 5 : 0)));
    const std::array<int, texels_per_block> indices = partition.take_indices(bits, index_bits);
    for (unsigned channel = 0; channel < channels.size(); ++channel) {
        std::array<int, 4> endpoints{};
        for (unsigned index = 0; index < 2 * subsets; ++index) {
            endpoints[index] = bc6h_endpoint(channels[channel], index, is_signed);
        }
        for (unsigned texel = 0; texel < texels_per_block; ++texel) {
            const unsigned first = 2 * partition.subset_of(texel);
            texels[texel][channel] = bits_of_half(
                interpolated_endpoints(endpoints[first], endpoints[first + 1], indices[texel], index_bits),
                is_signed);
        }
    }
    return texels;
}

} // namespace durango::detail
