#include <durango/render/depth_metadata.hpp>

#include <algorithm>

namespace durango::detail {
namespace {

// From bit 0: the planes in 4 bits, and `farthest` in 14. Then either `nearest` in 14; or the code of its
// distance from `farthest` in 5, the flag of uniform stencil, and the stencil's bits. Fields are inverted
// where their default is all ones.
constexpr unsigned farthest_shift = 4;
constexpr unsigned nearest_shift = 18;
constexpr unsigned uniform_shift = 23;
constexpr unsigned stencil_shift = 24;
constexpr unsigned last_distance_code = 31;

/// 2, 3, 4, 6, 8, 12 and so on.
constexpr unsigned distance_of(unsigned code) {
    return (2 + (code & 1)) << code / 2;
}

} // namespace

Htile Htile::from(std::uint32_t word, bool has_stencil) {
    Htile tile{~word & expanded, word >> nearest_shift, ~word >> farthest_shift & top};
    if (has_stencil) {
        tile.nearest =
            tile.farthest - std::min(tile.farthest, distance_of(~word >> nearest_shift & last_distance_code));
        tile.is_stencil_uniform = (word >> uniform_shift & 1) != 0;
        tile.stencil_bits = static_cast<std::uint8_t>(~word >> stencil_shift);
    }
    return tile;
}

std::uint32_t Htile::word(bool has_stencil) const {
    const std::uint32_t common = (~planes & expanded) | (~farthest & top) << farthest_shift;
    if (!has_stencil) {
        return common | nearest << nearest_shift;
    }
    unsigned code = 0;
    while (nearest + distance_of(code) < farthest) {
        ++code;
    }
    return common | (last_distance_code - code) << nearest_shift |
           (is_stencil_uniform ? 1U << uniform_shift : 0) | ~std::uint32_t{stencil_bits} << stencil_shift;
}

void Htile::set_range(float lowest, float highest) {
    nearest = static_cast<unsigned>(std::clamp(lowest * top - 1, 0.0F, float{top}));
    farthest = static_cast<unsigned>(std::clamp(highest * top + 2, 0.0F, float{top}));
}

} // namespace durango::detail
