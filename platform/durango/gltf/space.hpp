/// Points, matrices and boxes in a scene's world, as plain numbers.
#pragma once

#include <array>

namespace durango::detail {

using WorldPoint = std::array<double, 3>;
/// Row by row. It multiplies a column on its right.
using WorldMatrix = std::array<double, 16>;

/// Along the axes.
struct WorldBox {
    WorldPoint min;
    WorldPoint max;
};

} // namespace durango::detail
