/// A wave's registers.
#pragma once

#include <durango/core/bit_cast.hpp>
#include <durango/core/cloned_for.hpp>
#include <durango/links/lane_words.hpp>

#include <cstring>
#include <type_traits>

namespace durango::detail::isa {

using u32 = std::uint32_t;
using i32 = std::int32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;

/// A VGPR. A wider value takes consecutive registers, with its lowest word first.
using Register = Lanes<u32>;

constexpr LaneMask all_lanes = ~LaneMask{0};

template <class Word>
constexpr u32 bit_field(Word word, unsigned shift, unsigned bits) {
    return static_cast<u32>(word >> shift & ((u64{1} << bits) - 1));
}

constexpr u32 as_bit(bool is_set) {
    return static_cast<u32>(is_set);
}

constexpr u64 join_words(u32 low, u32 high) {
    return u64{high} << 32 | low;
}

/// The lanes that one of the host's vector instructions handles, for loops that its compiler does not
/// vectorise well.
constexpr unsigned block_lanes = 8;
using LaneBlock [[gnu::vector_size(block_lanes * sizeof(u32))]] = u32;

/// The OR of the lanes of a `LaneBlock`, or of a comparison of two.
template <class Block>
[[gnu::always_inline]] inline u32 bits_in_any_lane(const Block& block) {
    std::array<u64, block_lanes / 2> pairs;
    std::memcpy(pairs.data(), &block, sizeof pairs);
    const u64 pair = pairs[0] | pairs[1] | pairs[2] | pairs[3];
    return static_cast<u32>(pair | pair >> 32);
}

/// The MODE register.
struct Mode {
    enum class Rounding { nearest_even, up, down, toward_zero };

    u32 bits = 0;

    Rounding rounding(bool of_doubles) const { return Rounding(bit_field(bits, of_doubles ? 2 : 0, 2)); }
    bool flushes_inputs(bool of_doubles) const { return bit_field(bits, of_doubles ? 6 : 4, 1) == 0; }
    bool flushes_results(bool of_doubles) const { return bit_field(bits, of_doubles ? 7 : 5, 1) == 0; }
    bool clamps_nan_to_zero() const { return bit_field(bits, 8, 1) != 0; }
    bool is_ieee() const { return bit_field(bits, 9, 1) != 0; }
};

/// The numbers by which instructions name their operands. SGPRs start at 0.
namespace operand_code {
constexpr unsigned flat_scratch = 104, vcc = 106, m0 = 124, exec = 126, zero = 128, minus_one = 193,
                   last_integer = 208, first_real = 240, last_real = 247, vccz = 251, execz = 252, scc = 253,
                   literal = 255, first_vgpr = 256;
} // namespace operand_code

struct Registers {
    static constexpr unsigned most_sgprs = 104;
    static constexpr unsigned most_vgprs = 256;

    alignas(64) std::array<Register, most_vgprs> vgprs;
    std::array<u32, operand_code::zero> sgprs; ///< by operand code, so VCC, M0 and EXEC are among them
    bool scc = false;
    Mode mode;
    u64 pc = 0; ///< the address of the next run of instructions

    u64 pair(unsigned first) const { return join_words(sgprs[first], sgprs[first + 1]); }
    void set_pair(unsigned first, u64 value) {
        sgprs[first] = static_cast<u32>(value);
        sgprs[first + 1] = static_cast<u32>(value >> 32);
    }

    LaneMask exec() const { return pair(operand_code::exec); }
    LaneMask vcc() const { return pair(operand_code::vcc); }
    u32 m0() const { return sgprs[operand_code::m0]; }
};

/// One lane's value. A `bool` is kept as a word of all ones or all zeros.
template <class Value>
Value lane_value(const Register* first, unsigned lane) {
    if constexpr (std::is_same_v<Value, bool>) {
        return first[0][lane] != 0;
    } else if constexpr (sizeof(Value) == sizeof(u32)) {
        return bit_cast<Value>(first[0][lane]);
    } else if constexpr (sizeof(Value) == sizeof(u64)) {
        return bit_cast<Value>(join_words(first[0][lane], first[1][lane]));
    } else {
        return {first[0][lane], first[1][lane], first[2][lane], first[3][lane]};
    }
}

template <class Value>
void set_lane_value(Register* first, unsigned lane, Value value) {
    if constexpr (std::is_same_v<Value, bool>) {
        first[0][lane] = value ? ~0U : 0;
    } else if constexpr (sizeof(Value) == sizeof(u32)) {
        first[0][lane] = bit_cast<u32>(value);
    } else if constexpr (sizeof(Value) == sizeof(u64)) {
        first[0][lane] = static_cast<u32>(bit_cast<u64>(value));
        first[1][lane] = static_cast<u32>(bit_cast<u64>(value) >> 32);
    } else {
        for (unsigned word = 0; word < value.size(); ++word) {
            first[word][lane] = value[word];
        }
    }
}

} // namespace durango::detail::isa
