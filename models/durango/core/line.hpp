/// The 64-byte cache line, and masks of its bytes. Ports split requests so that a block never sees more than
/// one line.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace durango {

constexpr unsigned line_size = 64;
/// Consecutive stripes of this size go to consecutive L2 slices and, by default, memory channels.
constexpr unsigned stripe_size = 256;

using LineData = std::array<std::uint8_t, line_size>;

/// One bit for each byte of a line, the lowest for its first byte.
using ByteMask = std::uint64_t;

constexpr ByteMask whole_line = ~ByteMask{0};

constexpr std::uint64_t line_of(std::uint64_t address) {
    return address & ~std::uint64_t{line_size - 1};
}

constexpr unsigned offset_in_line(std::uint64_t address) {
    return static_cast<unsigned>(address % line_size);
}

constexpr ByteMask first_bytes(unsigned count) {
    return count >= line_size ? whole_line : (ByteMask{1} << count) - 1;
}

constexpr unsigned count_bytes(ByteMask bytes) {
    return static_cast<unsigned>(__builtin_popcountll(bytes));
}

/// The bytes from `first` up to, but not including, `end`. The default is everything.
struct AddressRange {
    std::uint64_t first = 0;
    std::uint64_t end = ~std::uint64_t{0};

    constexpr bool is_endless() const { return end == AddressRange{}.end; }
    constexpr bool overlaps(AddressRange other) const { return first < other.end && other.first < end; }
    constexpr bool touches_line(std::uint64_t line) const { return line < end && line + line_size > first; }
    constexpr std::uint64_t lines() const {
        return first < end ? (end - 1) / line_size - first / line_size + 1 : 0;
    }
};

/// Copies the bytes that `mask` selects, and touches no others.
inline void copy_masked(std::uint8_t* to, const std::uint8_t* from, ByteMask mask) {
    if (mask == whole_line) {
        std::memcpy(to, from, line_size);
        return;
    }
    while (mask != 0) {
        const ByteMask rest = mask & (mask + (mask & -mask)); // without the lowest run of bytes
        const int first = __builtin_ctzll(mask);
        const int end = static_cast<int>(line_size) - __builtin_clzll(mask ^ rest);
        std::memcpy(to + first, from + first, static_cast<std::size_t>(end - first));
        mask = rest;
    }
}

} // namespace durango
