/// Converts between floats and floats of 16, 11 or 10 bits, four at a time in the host's vector registers.
#pragma once

#include <durango/core/bit_cast.hpp>

#include <cstdint>
#include <cstring>

namespace durango::detail {

using ColorVector = float __attribute__((vector_size(16)));
using WordVector = std::int32_t __attribute__((vector_size(16)));
using HalfVector = std::uint16_t __attribute__((vector_size(8)));

constexpr std::int32_t half_infinity = 0x7C00;
constexpr std::int32_t float_infinity = 0x7F800000;

inline ColorVector decode_halves(WordVector halves) {
    const WordVector size = halves & 0x7FFF;
    const auto finite = bit_cast<WordVector>(bit_cast<ColorVector>(size << 13) * 0x1p112F);
    return bit_cast<ColorVector>(finite | ((size >= half_infinity) & float_infinity) | (halves ^ size) << 16);
}

/// `bytes` has four halves.
inline ColorVector decode_halves(const std::uint8_t* bytes) {
    HalfVector given;
    std::memcpy(&given, bytes, sizeof(given));
    return decode_halves(__builtin_convertvector(given, WordVector));
}

/// Rounds to nearest even. As in Direct3D, a finite value that is too large becomes the largest finite one.
inline HalfVector encode_halves(ColorVector values) {
    constexpr std::int32_t least_normal = 113 << 23;
    constexpr std::int32_t one_half = 126 << 23;
    const auto bits = bit_cast<WordVector>(values);
    const WordVector size = bits & INT32_MAX;
    const WordVector normal = (size - (112 << 23) + 0xFFF + (size >> 13 & 1)) >> 13;
    // A float near 0.5 has the steps of a denormal half, so the addition rounds.
    const WordVector denormal = bit_cast<WordVector>(bit_cast<ColorVector>(size) + 0.5F) - one_half;
    const WordVector finite = size < least_normal      ? denormal
                              : normal < half_infinity ? normal
                                                       : half_infinity - 1;
    const WordVector sign = bits >> 16 & 0x8000;
    return __builtin_convertvector(
        size > float_infinity ? 0x7E00 : sign | (size == float_infinity ? half_infinity : finite),
        HalfVector);
}

/// Floats of 11 and 10 bits have no sign, and round towards zero.
inline WordVector encode_small_floats(ColorVector values, WordVector bits) {
    constexpr float least_normal = 0x1p-14F;
    const WordVector fraction_bits = bits - 5;
    const WordVector infinity = 31 << fraction_bits;
    const auto given = bit_cast<WordVector>(values);
    const WordVector size = given & INT32_MAX;
    const WordVector normal = (size - (112 << 23)) >> (23 - fraction_bits);
    const WordVector denormal =
        __builtin_convertvector((values > 0 && values < least_normal ? values : 0) *
                                    __builtin_convertvector(0x4000 << fraction_bits, ColorVector),
                                WordVector);
    const WordVector finite = values < least_normal ? denormal : normal < infinity ? normal : infinity - 1;
    const WordVector not_a_number = infinity | 1 << (fraction_bits - 1);
    return size > float_infinity ? not_a_number : given == float_infinity ? infinity : finite;
}

} // namespace durango::detail
