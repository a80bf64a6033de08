/// The tessellator's state, which the hull and domain shaders declare, and its input for each patch.
#pragma once

#include <array>
#include <cstdint>

namespace durango::detail {

enum class Domain : std::uint8_t { isolines, triangles, quads };

/// The hardware treats Direct3D's `pow2` as `integer`. The hull shader rounds the factors.
enum class Partitioning : std::uint8_t { integer, fractional_odd, fractional_even };

struct TessellatorState {
    Domain domain = Domain::triangles;
    Partitioning partitioning = Partitioning::integer;
    bool makes_points = false;
    bool is_clockwise = true; ///< with u to the right and v down
};

/// As they lie in the factor ring.
struct TessellationFactors {
    /// Of the edges u = 0, v = 0, u = 1 or w = 0, and v = 1. Isolines have their number, then their segments.
    std::array<float, 4> edges{};
    std::array<float, 2> inside{}; ///< along u, and along v
};

} // namespace durango::detail
