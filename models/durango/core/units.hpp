/// Strong types for quantities that could otherwise be mixed up as plain numbers.
#pragma once

#include <cstdint>
#include <limits>

namespace durango {

/// An integer with a unit. Counts of different kinds do not convert to each other.
template <class Kind>
struct Count {
    std::uint64_t value = 0;

    constexpr Count() = default;
    constexpr explicit Count(std::uint64_t count) : value(count) {}

    static constexpr Count max() { return Count{std::numeric_limits<std::uint64_t>::max()}; }

    constexpr Count& operator+=(Count other) { return *this = *this + other; }
    friend constexpr Count operator+(Count a, Count b) { return Count{a.value + b.value}; }
    friend constexpr Count operator-(Count a, Count b) { return Count{a.value - b.value}; }
    friend constexpr Count operator*(Count a, std::uint64_t factor) { return Count{a.value * factor}; }
    friend constexpr bool operator==(Count a, Count b) { return a.value == b.value; }
    friend constexpr bool operator!=(Count a, Count b) { return a.value != b.value; }
    friend constexpr bool operator<(Count a, Count b) { return a.value < b.value; }
    friend constexpr bool operator<=(Count a, Count b) { return a.value <= b.value; }
    friend constexpr bool operator>(Count a, Count b) { return a.value > b.value; }
    friend constexpr bool operator>=(Count a, Count b) { return a.value >= b.value; }
};

/// Simulated time, in ticks of the kernel's resolution.
using Time = Count<struct TimeKind>;
using Cycles = Count<struct CyclesKind>;
using Bytes = Count<struct BytesKind>;

constexpr Time never = Time::max();

constexpr Bytes kibibytes(std::uint64_t count) {
    return Bytes{count << 10};
}
constexpr Bytes mebibytes(std::uint64_t count) {
    return Bytes{count << 20};
}
constexpr Bytes gibibytes(std::uint64_t count) {
    return Bytes{count << 30};
}

struct Frequency {
    double hertz = 0;
};

struct Bandwidth {
    double bytes_per_second = 0;
};

/// Of one pin of a bus.
struct DataRate {
    double transfers_per_second = 0;
};

/// A span of time that does not depend on the kernel's resolution, for configurations.
struct Duration {
    double seconds = 0;
};

constexpr Frequency xbox_one_gpu_clock{853e6};

constexpr bool is_power_of_two(std::uint64_t number) {
    return number != 0 && (number & (number - 1)) == 0;
}

constexpr std::uint64_t divide_up(std::uint64_t number, std::uint64_t divisor) {
    return (number + divisor - 1) / divisor;
}

/// The position of the lowest set bit; for a power of two, its logarithm.
constexpr unsigned lowest_bit(std::uint64_t number) {
    return static_cast<unsigned>(__builtin_ctzll(number));
}

/// A divisor that is used repeatedly. Dividing by a power of two is a shift.
class Divisor {
public:
    constexpr explicit Divisor(std::uint64_t value)
        : value_(value), shift_(is_power_of_two(value) ? lowest_bit(value) : no_shift) {}

    constexpr std::uint64_t value() const { return value_; }
    constexpr std::uint64_t quotient(std::uint64_t number) const {
        return shift_ != no_shift ? number >> shift_ : number / value_;
    }
    constexpr std::uint64_t remainder(std::uint64_t number) const {
        return number - quotient(number) * value_;
    }

private:
    static constexpr unsigned no_shift = ~0U;

    std::uint64_t value_;
    unsigned shift_;
};

} // namespace durango
