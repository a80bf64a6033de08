#include <durango/isa/registers.hpp>

namespace durango::detail::isa {
namespace {

constexpr unsigned lanes_per_word = 32;

/// Loading each lane's bit from a table vectorises on hosts that cannot shift each lane differently.
constexpr auto lane_bits = [] {
    std::array<u32, lanes_per_word> bits{};
    for (unsigned lane = 0; lane < lanes_per_word; ++lane) {
        bits[lane] = 1U << lane;
    }
    return bits;
}();

constexpr u32 flag_of(LaneMask mask, unsigned half, unsigned lane) {
    return (static_cast<u32>(mask >> half) & lane_bits[lane]) != 0 ? ~0U : 0;
}

} // namespace

DURANGO_CLONED_FOR("avx2") void broadcast(u32 value, Register& to) {
    to.fill(value);
}

DURANGO_CLONED_FOR("avx2") void expand_mask(LaneMask mask, Register& to) {
    for (unsigned half = 0; half < wave_size; half += lanes_per_word) {
        for (unsigned lane = 0; lane < lanes_per_word; ++lane) {
            to[half + lane] = flag_of(mask, half, lane);
        }
    }
}

DURANGO_CLONED_FOR("avx2") LaneMask pack_mask(const Register& flags) {
    u32 low = 0;
    u32 high = 0;
    for (unsigned lane = 0; lane < lanes_per_word; ++lane) {
        low |= flags[lane] & lane_bits[lane];
        high |= flags[lanes_per_word + lane] & lane_bits[lane];
    }
    return join_words(low, high);
}

DURANGO_CLONED_FOR("avx2")
void copy_lanes(const Register& __restrict from, LaneMask lanes, Register& __restrict to) {
    if (lanes == all_lanes) {
        to = from;
        return;
    }
    for (unsigned half = 0; half < wave_size; half += lanes_per_word) {
        for (unsigned lane = 0; lane < lanes_per_word; ++lane) {
            const u32 flag = flag_of(lanes, half, lane);
            to[half + lane] = (from[half + lane] & flag) | (to[half + lane] & ~flag);
        }
    }
}

} // namespace durango::detail::isa
