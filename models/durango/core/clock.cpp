#include <durango/core/clock.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/quantity.hpp>

#include <cmath>

namespace durango {
namespace {

using detail::FineTime;
using detail::Uint128;

constexpr std::uint64_t min_ticks_per_cycle = 8;

/// The time that one event takes at `per_second` of them, rounded up.
/// A double cannot hold 3,200,000,000 / 3 Hz, and its error would grow to a femtosecond within
/// seconds. So the rate is read as the fraction with a small denominator that rounds to it.
FineTime period_of(double per_second, Resolution resolution) {
    constexpr std::uint64_t max_denominator = 16384;
    const long double rate = per_second;
    const auto is_whole = [](long double number) {
        return std::fabs(number - std::round(number)) <= number * 4e-16L;
    };
    std::uint64_t denominator = 1;
    while (denominator < max_denominator && !is_whole(rate * denominator)) {
        ++denominator;
    }
    const auto numerator = static_cast<std::uint64_t>(std::llround(rate * denominator));
    const Uint128 ticks = Uint128{resolution.ticks_per_second} * denominator;
    const Uint128 remainder = (ticks % numerator) << 64;
    return ((ticks / numerator) << 64) + (remainder + numerator - 1) / numerator;
}

} // namespace

Time Resolution::time(Duration span) const {
    const double ticks = std::round(span.seconds * static_cast<double>(ticks_per_second));
    return ticks < static_cast<double>(never.value) ? Time{static_cast<std::uint64_t>(ticks)} : never;
}

FineTime Resolution::per_byte(Bandwidth rate) const {
    if (rate.bytes_per_second < 1) {
        throw InputError("a bandwidth must be at least 1 B/s");
    }
    return period_of(rate.bytes_per_second, *this);
}

Clock::Clock(Frequency frequency, Resolution resolution) : frequency_(frequency), resolution_(resolution) {
    if (frequency.hertz < 1) {
        throw InputError("a clock must run at 1 Hz or more");
    }
    period_ = period_of(frequency.hertz, resolution);
    if (detail::whole_ticks(period_) < Time{min_ticks_per_cycle}) {
        throw InputError("a time resolution of " + to_text(Duration{resolution.seconds(Time{1})}) +
                         " is too coarse for a clock of " + to_text(frequency) + ": a cycle needs at least " +
                         std::to_string(min_ticks_per_cycle) + " ticks");
    }
    cycles_per_tick_ = static_cast<std::uint64_t>(~Uint128{0} / period_);
}

} // namespace durango
