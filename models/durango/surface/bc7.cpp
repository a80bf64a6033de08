#include <durango/surface/block_fields.hpp>

#include <utility>

namespace durango::detail {
namespace {

/// The widths of a mode's fields, in their order.
struct Bc7Mode {
    unsigned subsets;
    unsigned partition_bits;
    unsigned rotation_bits;
    unsigned selector_bits;
    unsigned color_bits;
    unsigned alpha_bits;
    unsigned endpoints_per_p_bit; // a P bit is one more, lowest bit of all the channels; 0 for none
    unsigned index_bits;
    unsigned second_index_bits;
};

constexpr std::array<Bc7Mode, 8> bc7_modes{{{3, 4, 0, 0, 4, 0, 1, 3, 0},
                                            {2, 6, 0, 0, 6, 0, 2, 3, 0},
                                            {3, 6, 0, 0, 5, 0, 0, 2, 0},
                                            {2, 6, 0, 0, 7, 0, 1, 2, 0},
                                            {1, 0, 2, 1, 5, 6, 0, 2, 3},
                                            {1, 0, 2, 0, 7, 8, 0, 2, 2},
                                            {1, 0, 0, 0, 7, 7, 1, 4, 0},
                                            {2, 6, 0, 0, 5, 5, 1, 2, 0}}};

std::array<TexelCodes, 6> take_bc7_endpoints(BlockBits& bits, const Bc7Mode& mode) {
    const std::array<unsigned, 4> widths{mode.color_bits, mode.color_bits, mode.color_bits, mode.alpha_bits};
    std::array<TexelCodes, 6> endpoints{};
    for (unsigned channel = 0; channel < 4; ++channel) {
        for (unsigned index = 0; index < 2 * mode.subsets; ++index) {
            endpoints[index][channel] = bits.take(widths[channel]);
        }
    }
    const unsigned p_bits = mode.endpoints_per_p_bit != 0 ? 1 : 0;
    int p_bit = 0;
    for (unsigned index = 0; index < 2 * mode.subsets; ++index) {
        if (p_bits != 0 && index % mode.endpoints_per_p_bit == 0) {
            p_bit = bits.take(1);
        }
        for (unsigned channel = 0; channel < 4; ++channel) {
            int& code = endpoints[index][channel];
            code = widths[channel] == 0 ? UINT8_MAX
                                        : widened_to_byte(code << p_bits | p_bit, widths[channel] + p_bits);
        }
    }
    return endpoints;
}

} // namespace

BlockCodes decode_bc7(const std::uint8_t* block) {
    BlockCodes texels{};
    if (block[0] == 0) {
        return texels; // a reserved mode
    }
    const auto number = static_cast<unsigned>(__builtin_ctz(block[0]));
    const Bc7Mode& mode = bc7_modes[number];
    BlockBits bits(block, 16);
    bits.take(number + 1);
    const BlockPartition partition(mode.subsets, static_cast<unsigned>(bits.take(mode.partition_bits)));
    const auto rotation = static_cast<unsigned>(bits.take(mode.rotation_bits));
    const bool swaps_indices = bits.take(mode.selector_bits) != 0;
    const std::array<TexelCodes, 6> endpoints = take_bc7_endpoints(bits, mode);

    std::pair color{partition.take_indices(bits, mode.index_bits), mode.index_bits};
    auto alpha = color;
    if (mode.second_index_bits != 0) {
        alpha = {partition.take_indices(bits, mode.second_index_bits), mode.second_index_bits};
    }
    if (swaps_indices) {
        std::swap(color, alpha);
    }
    for (unsigned texel = 0; texel < texels_per_block; ++texel) {
        const unsigned first = 2 * partition.subset_of(texel);
        for (unsigned channel = 0; channel < 4; ++channel) {
            const auto& [indices, index_bits] = channel < 3 ? color : alpha;
            texels[texel][channel] = interpolated_endpoints(
                endpoints[first][channel], endpoints[first + 1][channel], indices[texel], index_bits);
        }
        if (rotation != 0) {
            std::swap(texels[texel][rotation - 1], texels[texel][3]);
        }
    }
    return texels;
}

} // namespace durango::detail
