/// HTILE, the 32 bits of metadata of a depth tile: how it is stored, and what Hi-Z and hierarchical stencil
/// know of it. All zeros mean an uncompressed tile of which nothing is known.
#pragma once

#include <cstdint>

namespace durango::detail {

struct Htile {
    static constexpr unsigned cleared = 0;          ///< no data in memory
    static constexpr unsigned expanded = 15;        ///< a depth for each sample
    static constexpr unsigned top = (1U << 14) - 1; ///< a depth of 1

    unsigned planes = expanded; ///< one of the two above, or the number of plane equations
    unsigned nearest = 0;
    unsigned farthest = top;
    bool is_stencil_uniform = false;  ///< every sample has `stencil_bits`, and memory has no data
    std::uint8_t stencil_bits = 0xFF; ///< those that are set in any sample

    static Htile from(std::uint32_t word, bool has_stencil);
    /// Stencil takes room from the range of depths, so `nearest` may then come back lower.
    std::uint32_t word(bool has_stencil) const;

    /// The range is widened by a step, so that it holds the depths after any format's rounding.
    void set_range(float lowest, float highest);
};

} // namespace durango::detail
