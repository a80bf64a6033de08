/// The fixed-function tessellator, by section 11.7 of Direct3D 11.3's functional specification. It turns a
/// patch's factors into points of its domain, and the primitives between them. This file has no timing.
#pragma once

#include <durango/links/tessellation.hpp>

#include <vector>

namespace durango::detail {

struct Tessellation {
    /// In fixed point. The third coordinate of a triangle is what these leave of `one`.
    struct Point {
        std::uint32_t u;
        std::uint32_t v;
    };

    static constexpr std::uint32_t one = 1 << 16;

    std::vector<Point> points;
    std::vector<std::uint16_t> indices; ///< `corners_of` the state for each primitive
};

/// 1 for points, 2 for lines and 3 for triangles.
unsigned corners_of(const TessellatorState& state);

/// It is empty if an edge's factor is NaN or not positive, which culls the patch.
Tessellation tessellate(const TessellatorState& state, const TessellationFactors& factors);

} // namespace durango::detail
