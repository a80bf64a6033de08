/// The GPU's floating-point operations, where they differ from those of C++. They use only operations that
/// IEEE 754 defines exactly, and the build fuses none of them, so every host gives the same bits.
#pragma once

#include <durango/isa/effect.hpp>

#include <cmath>

namespace durango::detail::isa {

template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == sizeof(u32), u32, u64>;

template <class Real>
constexpr unsigned fraction_bits = std::numeric_limits<Real>::digits - 1;
template <class Real>
constexpr BitsOf<Real> quiet_bit = BitsOf<Real>{1} << (fraction_bits<Real> - 1);
template <class Real>
constexpr BitsOf<Real> sign_bit = ~(~BitsOf<Real>{0} >> 1);
template <class Real>
constexpr BitsOf<Real> exponent_mask = ~BitsOf<Real>{0} << fraction_bits<Real> & ~sign_bit<Real>;

/// A denormal becomes a zero of the same sign.
template <class Real>
Real flushed(Real value) {
    const auto bits = bit_cast<BitsOf<Real>>(value);
    return bit_cast<Real>((bits & exponent_mask<Real>) == 0 ? bits & sign_bit<Real> : bits);
}

template <class Real>
Real quieted(Real nan) {
    return bit_cast<Real>(bit_cast<BitsOf<Real>>(nan) | quiet_bit<Real>);
}

template <class Real>
bool is_signalling(Real value) {
    return std::isnan(value) && (bit_cast<BitsOf<Real>>(value) & quiet_bit<Real>) == 0;
}

/// What an invalid operation gives.
template <class Real>
Real default_nan() {
    return bit_cast<Real>(sign_bit<Real> | exponent_mask<Real> | quiet_bit<Real>);
}

/// The lesser or the greater, where -0 is less than +0. A NaN is passed over, unless it is signalling and the
/// wave is in IEEE mode.
template <bool is_greater, class Real>
[[gnu::always_inline]] inline Real extreme(Real a, Real b, Mode mode) {
    // GCC vectorises choices between integers, but not those between floats.
    using Bits = BitsOf<Real>;
    const auto first = bit_cast<Bits>(a);
    const auto second = bit_cast<Bits>(b);
    const auto if_nan = [](Bits bits) { return 0 - Bits{(bits & ~sign_bit<Real>) > exponent_mask<Real>}; };
    const auto if_signals = [&](Bits bits) {
        return if_nan(bits) & (0 - Bits{(bits & quiet_bit<Real>) == 0}) & (0 - Bits{mode.is_ieee()});
    };
    const auto order = [](Bits bits) { return bits ^ (sign_bit<Real> | (0 - Bits{bits >= sign_bit<Real>})); };
    const auto choose = [](Bits mask, Bits set, Bits clear) { return (mask & set) | (~mask & clear); };
    Bits result = (order(first) < order(second)) == is_greater ? second : first;
    result = choose(if_nan(first), second, choose(if_nan(second), first, result));
    result = choose(if_signals(second), second | quiet_bit<Real>, result);
    return bit_cast<Real>(choose(if_signals(first), first | quiet_bit<Real>, result));
}

template <class Real>
Real minimum(Real a, Real b, Mode mode) {
    return extreme<false>(a, b, mode);
}

template <class Real>
Real maximum(Real a, Real b, Mode mode) {
    return extreme<true>(a, b, mode);
}

/// Rounds toward zero and saturates. A NaN gives 0.
template <class Integer, class Real>
Integer to_integer(Real value) {
    using Limits = std::numeric_limits<Integer>;
    return std::isnan(value)                           ? Integer{0}
           : value >= static_cast<Real>(Limits::max()) ? Limits::max()
           : value <= static_cast<Real>(Limits::min()) ? Limits::min()
                                                       : static_cast<Integer>(value);
}

/// Always less than 1.
template <class Real>
Real fraction(Real value) {
    return std::min(value - std::floor(value), 1 - std::numeric_limits<Real>::epsilon() / 2);
}

// From here on, both sides of each choice are computed first, so that a loop over lanes vectorises.

inline Half to_half(float value, Mode::Rounding rounding) {
    constexpr u32 infinity = 0x7C00;
    constexpr u32 least_exponent = 127 - 14; // of a normal half, with a float's bias
    const auto bits = bit_cast<u32>(value);
    const u32 sign = bits >> 16 & 0x8000;
    const u32 exponent = bit_field(bits, 23, 8);
    const u32 mantissa = bit_field(bits, 0, 23) | (exponent != 0 ? 1U << 23 : 0);
    // `steps` counts units in the last place. Its leading bit, and any carry, add to the exponent.
    const u32 kept_exponent = std::max(exponent, least_exponent);
    const u32 shift = std::min(kept_exponent - exponent + 13, 25U);
    const u32 steps = mantissa >> shift;
    const u32 rest = mantissa - (steps << shift);
    const u32 is_nearest = as_bit(rounding == Mode::Rounding::nearest_even);
    const u32 is_away = (as_bit(rounding == Mode::Rounding::down) & sign >> 15) |
                        (as_bit(rounding == Mode::Rounding::up) & ~(sign >> 15));
    const u32 carry =
        (is_nearest & as_bit(2 * (rest + steps % 2) > 1U << shift)) | (is_away & as_bit(rest != 0));
    const u32 size = std::min(((kept_exponent - least_exponent) << 10) + steps + carry,
                              infinity - 1 + (is_nearest | is_away));
    const u32 payload = bit_field(bits, 0, 23) != 0 ? bit_field(bits | quiet_bit<float>, 13, 10) : 0;
    return {sign | (exponent == 255 ? infinity | payload : size)};
}

inline float from_half(Half half) {
    const u32 moved = bit_field(half.bits, 0, 15) << 13;
    const auto finite = bit_cast<u32>(bit_cast<float>(moved) * 0x1p112F);
    const u32 other =
        moved | exponent_mask<float> | (bit_field(half.bits, 0, 10) != 0 ? quiet_bit<float> : 0);
    return bit_cast<float>((bit_field(half.bits, 10, 5) == 31 ? other : finite) | bit_field(half.bits, 15, 1)
                                                                                      << 31);
}

/// For an exponent of a normal double.
inline double two_to_the(i32 exponent) {
    return bit_cast<double>(u64{static_cast<u32>(exponent + 1023)} << fraction_bits<double>);
}

/// Like `std::ldexp`. The product is exact, so it rounds once.
inline float scaled(float value, i32 exponent) {
    return static_cast<float>(value * two_to_the(std::min(std::max(exponent, -300), 300)));
}

/// Like `std::frexp`. Zeros, infinities and NaNs stay as they are, with the exponent 0.
inline std::pair<float, i32> mantissa_and_exponent(float value) {
    const bool is_tiny = std::fabs(value) < std::numeric_limits<float>::min();
    const auto bits = bit_cast<u32>(value * (is_tiny ? 0x1p24F : 1));
    const auto biased = static_cast<i32>(bit_field(bits, 23, 8));
    const bool stays = static_cast<u32>(biased - 1) >= 254;
    return {bit_cast<float>(stays ? bit_cast<u32>(value) : (bits & ~exponent_mask<float>) | 126U << 23),
            stays ? 0 : biased - (is_tiny ? 126 + 24 : 126)};
}

// The steps of a division. The first scales `value`, which is the numerator or the denominator, so that the
// iteration meets no denormal, and sets the flag if the second must scale the quotient back. The third deals
// with zeros, infinities and NaNs.
template <class Real>
Flagged<Real> division_scale(Real value, Real denominator, Real numerator);
template <class Real>
Real division_fused_scale(Real a, Real b, Real quotient, bool is_scaled);
template <class Real>
Real division_fixup(Real quotient, Real denominator, Real numerator);

/// 53 bits of 2/pi, for the range reduction of `value`.
double two_over_pi_segment(double value, u32 segment);

} // namespace durango::detail::isa
