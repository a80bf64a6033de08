/// What the block decoders and the encoder share: a block's bits, and the partitions and weights of BC6H and
/// BC7, from section 19.5 of Direct3D 11.3's functional specification.
#pragma once

#include <durango/surface/blocks.hpp>

#include <cstring>

namespace durango::detail {

/// A texel's channels as integers, in the `texel_format_of` its block.
using TexelCodes = std::array<int, 4>;
using BlockCodes = std::array<TexelCodes, texels_per_block>;

BlockCodes decode_bc6h(const std::uint8_t* block, bool is_signed);
BlockCodes decode_bc7(const std::uint8_t* block);

/// Reads or writes fields in order, from the lowest bit.
class BlockBits {
public:
    BlockBits() = default;
    BlockBits(const std::uint8_t* block, unsigned bytes) { std::memcpy(&bits_, block, bytes); }

    int take(unsigned count) {
        const auto field = static_cast<int>(bits_ & ((1U << count) - 1));
        bits_ >>= count;
        return field;
    }
    void put(int field, unsigned count) {
        bits_ |= __uint128_t{static_cast<unsigned>(field) & ((1U << count) - 1)} << written_;
        written_ += count;
    }
    void store(std::uint8_t* block) const { std::memcpy(block, &bits_, written_ / 8); }

private:
    __uint128_t bits_ = 0;
    unsigned written_ = 0;
};

constexpr unsigned hexadecimal_digit(char digit) {
    return static_cast<unsigned>(digit <= '9' ? digit - '0' : digit - 'A' + 10);
}

/// A field's value in two's complement.
constexpr int with_sign_of(int field, unsigned bits) {
    return field - (field >> (bits - 1) << bits);
}

/// Widens a code of 4 to 8 bits to 8, by repeating its highest bits.
constexpr int widened_to_byte(int code, unsigned bits) {
    return code << (8 - bits) | code >> (2 * bits - 8);
}

/// The value at an index of 2 to 4 bits. Its weight is the nearest number of 64ths.
constexpr int interpolated_endpoints(int first, int second, int index, unsigned index_bits) {
    const int weight = index_bits == 2   ? (index * 64 + 1) / 3
                       : index_bits == 3 ? (index * 64 + 3) / 7
                                         : (index * 64 + 7) / 15;
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

/// A division of the block into one, two or three subsets, each with its own endpoints.
class BlockPartition {
public:
    BlockPartition(unsigned subsets, unsigned number);

    unsigned subset_of(unsigned texel) const { return subsets_ >> 2 * texel & 3; }
    /// One texel of each subset is its anchor, whose index lacks the highest bit.
    std::array<int, texels_per_block> take_indices(BlockBits& bits, unsigned index_bits) const;

private:
    std::uint32_t subsets_ = 0; // two bits for each texel
    unsigned anchors_ = 1;      // one bit for each texel
};

} // namespace durango::detail
