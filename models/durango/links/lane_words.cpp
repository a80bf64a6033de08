#include <durango/links/lane_words.hpp>

#include <durango/core/cloned_for.hpp>

#include <cstring>

namespace durango::detail {
namespace {

constexpr unsigned lanes_per_word = 32;

/// Loading each lane's bit from a table vectorises on hosts that cannot shift each lane differently.
constexpr auto lane_bits = [] {
    std::array<std::uint32_t, lanes_per_word> bits{};
    for (unsigned lane = 0; lane < lanes_per_word; ++lane) {
        bits[lane] = 1U << lane;
    }
    return bits;
}();

constexpr std::uint32_t flag_of(LaneMask mask, unsigned half, unsigned lane) {
    return (static_cast<std::uint32_t>(mask >> half) & lane_bits[lane]) != 0 ? ~0U : 0;
}

} // namespace

DURANGO_CLONED_FOR("avx2") void broadcast(std::uint32_t value, LaneWords& to) {
    to.fill(value);
}

DURANGO_CLONED_FOR("avx2") void expand_mask(LaneMask mask, LaneWords& to) {
    for (unsigned half = 0; half < wave_size; half += lanes_per_word) {
        for (unsigned lane = 0; lane < lanes_per_word; ++lane) {
            to[half + lane] = flag_of(mask, half, lane);
        }
    }
}

DURANGO_CLONED_FOR("avx2") LaneMask pack_mask(const LaneWords& flags) {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    for (unsigned lane = 0; lane < lanes_per_word; ++lane) {
        low |= flags[lane] & lane_bits[lane];
        high |= flags[lanes_per_word + lane] & lane_bits[lane];
    }
    return LaneMask{high} << lanes_per_word | low;
}

DURANGO_CLONED_FOR("avx2")
void copy_lanes(const LaneWords& __restrict from, LaneMask lanes, LaneWords& __restrict to) {
    if (lanes == ~LaneMask{0}) {
        // An assignment would use narrower moves, after which the host's next wide load of the words stalls.
        using Block [[gnu::vector_size(32)]] = std::uint32_t;
        for (std::size_t lane = 0; lane < wave_size; lane += sizeof(Block) / sizeof(std::uint32_t)) {
            Block block;
            std::memcpy(&block, &from[lane], sizeof block);
            std::memcpy(&to[lane], &block, sizeof block);
        }
        return;
    }
    for (unsigned half = 0; half < wave_size; half += lanes_per_word) {
        for (unsigned lane = 0; lane < lanes_per_word; ++lane) {
            const std::uint32_t flag = flag_of(lanes, half, lane);
            to[half + lane] = (from[half + lane] & flag) | (to[half + lane] & ~flag);
        }
    }
}

} // namespace durango::detail
