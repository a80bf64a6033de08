#include <durango/surface/block_fields.hpp>

namespace durango::detail {
namespace {

/// A bit for each texel.
constexpr std::array<std::uint16_t, 64> two_subsets{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};

/// Two bits for each texel.
constexpr std::array<std::uint32_t, 64> three_subsets{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};

/// For each partition, a hexadecimal digit: the anchor of the second subset of two, and those of the second
/// and the third of three.
constexpr std::array<std::string_view, 3> anchor_digits{
    "FFFFFFFFFFFFFFFFF282288F28228822FF6828FF28222FF66268FF22FFFFF22F",
    "33FF83FF88666533338F336A588685FF8F356A8FF3F5FFFF3F55585A5A8DFC33",
    "F883FF38FFFFFFF8F8F3F8F83F6AFFA8F3FAA89A6F8F3668F3FFFFFFFFFF3FF8"};

unsigned anchor_bit(std::size_t list, unsigned partition) {
    return 1U << hexadecimal_digit(anchor_digits[list][partition]);
}

} // namespace

BlockPartition::BlockPartition(unsigned subsets, unsigned number) {
    if (subsets == 2) {
        for (unsigned texel = 0; texel < texels_per_block; ++texel) {
            subsets_ |= (two_subsets[number] >> texel & 1U) << 2 * texel;
        }
        anchors_ |= anchor_bit(0, number);
    } else if (subsets == 3) {
        subsets_ = three_subsets[number];
        anchors_ |= anchor_bit(1, number) | anchor_bit(2, number);
    }
}

std::array<int, texels_per_block> BlockPartition::take_indices(BlockBits& bits, unsigned index_bits) const {
    std::array<int, texels_per_block> indices{};
    for (unsigned texel = 0; texel < texels_per_block; ++texel) {
        indices[texel] = bits.take(index_bits - (anchors_ >> texel & 1));
    }
    return indices;
}

} // namespace durango::detail
