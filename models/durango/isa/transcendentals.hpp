/// The GPU's exponential, logarithm, sine and cosine. They round to the nearest from a result that has almost
/// the precision of a double. They have no branches, so that a loop over lanes vectorises.
#pragma once

#include <durango/isa/float_math.hpp>

namespace durango::detail::isa {

constexpr double natural_log_of_two = 0x1.62e42fefa39efp-1;
/// Beyond this many revolutions the hardware gives the sine and the cosine of 0.
constexpr float greatest_angle = 256;

constexpr double factorial(unsigned number) {
    return number == 0 ? 1 : number * factorial(number - 1);
}

/// The highest power comes first.
template <std::size_t terms, class Coefficient>
constexpr std::array<double, terms> series_of(Coefficient coefficient) {
    std::array<double, terms> series{};
    for (unsigned power = 0; power < terms; ++power) {
        series[terms - 1 - power] = coefficient(power);
    }
    return series;
}

template <std::size_t terms>
[[gnu::always_inline]] inline double evaluate(const std::array<double, terms>& series, double x) {
    double sum = 0;
#pragma GCC unroll 16
    for (std::size_t term = 0; term < terms; ++term) {
        sum = std::fma(sum, x, series[term]);
    }
    return sum;
}

inline float power_of_two(float exponent) {
    static constexpr auto series = series_of<12>([](unsigned power) { return 1 / factorial(power); });
    const float above = exponent > -200 ? exponent : -200;
    const float limited = above < 200 ? above : 200;
    const float whole = std::nearbyint(limited);
    const auto power = static_cast<float>(evaluate(series, (double{limited} - whole) * natural_log_of_two) *
                                          two_to_the(static_cast<i32>(whole)));
    return std::isnan(exponent) ? exponent : power;
}

/// By the series of atanh, for a mantissa near 1.
inline float binary_logarithm(float value) {
    static constexpr auto series = series_of<9>([](unsigned power) { return 1.0 / (2 * power + 1); });
    constexpr float infinity = std::numeric_limits<float>::infinity();
    auto [mantissa, exponent] = mantissa_and_exponent(value);
    const bool is_low = mantissa < 0.7F;
    const double near_one = mantissa * (is_low ? 2.0F : 1.0F);
    const double ratio = (near_one - 1) / (near_one + 1);
    const auto logarithm = static_cast<float>(std::fma(ratio * evaluate(series, ratio * ratio),
                                                       2 / natural_log_of_two, exponent - (is_low ? 1 : 0)));
    const float of_positive = value == infinity ? infinity : logarithm;
    return value > 0 ? of_positive : value == 0 ? -infinity : default_nan<float>();
}

/// For an angle of at most a quarter of a revolution, either way.
inline float sine_near_zero(double angle) {
    static constexpr auto series = series_of<10>([](unsigned power) { return 1 / factorial(2 * power + 1); });
    constexpr double full_turn = 0x1.921fb54442d18p+2;
    const double radians = angle * full_turn;
    return static_cast<float>(radians * evaluate(series, -radians * radians));
}

/// The angle is in revolutions.
inline float sine(float angle) {
    const float part = angle - std::nearbyint(angle); // exact, and so is its mirror image
    const float mirrored = std::copysign(0.5F, part) - part;
    const float usual = sine_near_zero(std::fabs(part) > 0.25F ? mirrored : part);
    const float far = std::fabs(angle) <= std::numeric_limits<float>::max() ? 0 : default_nan<float>();
    return angle == 0 ? angle : std::fabs(angle) <= greatest_angle ? usual : far;
}

inline float cosine(float angle) {
    const float usual = sine_near_zero(0.25 - std::fabs(angle - std::nearbyint(angle)));
    const float far = std::fabs(angle) <= std::numeric_limits<float>::max() ? 1 : default_nan<float>();
    return std::fabs(angle) <= greatest_angle ? usual : far;
}

} // namespace durango::detail::isa
