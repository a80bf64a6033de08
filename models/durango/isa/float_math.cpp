#include <durango/isa/float_math.hpp>

#include <cfenv>

namespace durango::detail::isa {
namespace {

template <class Real>
int biased_exponent(Real value) {
    return static_cast<int>((bit_cast<BitsOf<Real>>(value) & exponent_mask<Real>) >> fraction_bits<Real>);
}

/// What a division scales its operands by.
template <class Real>
constexpr Real division_factor = static_cast<Real>(sizeof(Real) == sizeof(float) ? 0x1p64 : 0x1p128);

} // namespace

template <class Real>
Flagged<Real> division_scale(Real value, Real denominator, Real numerator) {
    constexpr bool is_float = sizeof(Real) == sizeof(float);
    const auto is_tiny = [](Real number) { return std::fabs(number) < std::numeric_limits<Real>::min(); };
    const Real larger = value * division_factor<Real>;
    const Real smaller = value / division_factor<Real>;
    if (numerator == 0 || denominator == 0) {
        return {default_nan<Real>(), false};
    }
    if (biased_exponent(numerator) - biased_exponent(denominator) >= (is_float ? 96 : 768)) {
        return {value == denominator ? larger : value, true};
    }
    if (is_tiny(denominator)) {
        return {larger, false};
    }
    const bool has_tiny_quotient = is_tiny(numerator / denominator);
    if (is_tiny(1 / denominator)) {
        return {has_tiny_quotient && value != denominator ? value : smaller, has_tiny_quotient};
    }
    if (has_tiny_quotient) {
        return {value == numerator ? larger : value, true};
    }
    return {biased_exponent(numerator) <= (is_float ? 23 : 53) ? larger : value, false};
}

template <class Real>
Real division_fused_scale(Real a, Real b, Real quotient, bool is_scaled) {
    const Real sum = std::fma(a, b, quotient);
    if (!is_scaled || std::fabs(quotient) >= 2) {
        return is_scaled ? sum * division_factor<Real> : sum;
    }
    // The hardware rounds once. If `sum` lies half way between two denormals, its own error breaks the tie.
    const Real result = sum / division_factor<Real>;
    constexpr Real half_step = std::numeric_limits<Real>::denorm_min() * (division_factor<Real> / 2);
    const Real error = std::fma(a, b, quotient - sum);
    const bool is_false_tie = std::fabs(sum - result * division_factor<Real>) == half_step && error != 0 &&
                              std::fegetround() == FE_TONEAREST;
    return is_false_tie ? std::copysign((sum + std::copysign(half_step, error)) / division_factor<Real>, sum)
                        : result;
}

template <class Real>
Real division_fixup(Real quotient, Real denominator, Real numerator) {
    constexpr int least_exponent = sizeof(Real) == sizeof(float) ? -150 : -1075;
    if (std::isunordered(numerator, denominator)) {
        return quieted(std::isnan(numerator) ? numerator : denominator);
    }
    if ((numerator == 0 && denominator == 0) || (std::isinf(numerator) && std::isinf(denominator))) {
        return default_nan<Real>();
    }
    const bool is_infinite = denominator == 0 || std::isinf(numerator);
    const bool is_zero = numerator == 0 || std::isinf(denominator) ||
                         biased_exponent(numerator) - biased_exponent(denominator) < least_exponent;
    // An iteration that overflows ends in a NaN.
    const Real size = is_zero                               ? 0
                      : is_infinite || std::isnan(quotient) ? std::numeric_limits<Real>::infinity()
                                                            : std::fabs(quotient);
    return std::signbit(numerator) != std::signbit(denominator) ? -size : size;
}

template Flagged<float> division_scale(float, float, float);
template Flagged<double> division_scale(double, double, double);
template float division_fused_scale(float, float, float, bool);
template double division_fused_scale(double, double, double, bool);
template float division_fixup(float, float, float);
template double division_fixup(double, double, double);

double two_over_pi_segment(double value, u32 segment) {
    constexpr unsigned known_bits = 1201;
    constexpr int digits = std::numeric_limits<double>::digits;
    static constexpr std::array<u64, 19> after_the_point{
        0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561, 0xB7246E3A424DD2E0,
        0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484, 0xE99C7026B45F7E41, 0x3991D639835339F4,
        0x9C845F8BBDF9283B, 0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D,
        0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB};
    const int exponent = biased_exponent(value);
    const int skipped = static_cast<int>(segment % 32) * digits + std::max(exponent - 1077, 0);
    u64 bits = 0;
    for (auto bit = static_cast<unsigned>(skipped); bit < static_cast<unsigned>(skipped + digits); ++bit) {
        bits = bits << 1 | (bit < known_bits ? bit_field(after_the_point[bit / 64], 63 - bit % 64, 1) : 0);
    }
    return std::ldexp(static_cast<double>(bits), (exponent >= 1968 ? 128 : 0) - digits - skipped);
}

} // namespace durango::detail::isa
