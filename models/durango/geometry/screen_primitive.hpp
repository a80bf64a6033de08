/// A point, a line or a triangle that is ready for scan conversion. Clipping can make several of one
/// primitive.
#pragma once

#include <array>
#include <cstdint>

namespace durango::detail {

/// Positions are rounded to this many steps in a pixel.
constexpr std::int64_t subpixels = 256;

struct ScreenVertex {
    std::int64_t x = 0; ///< in subpixels
    std::int64_t y = 0;
    double z = 0;
    double inverse_w = 1;
    /// The weights of the original primitive's second and third vertex. Both pairs vary linearly on the
    /// screen.
    std::array<double, 2> weights_over_w{};
    std::array<double, 2> screen_weights{}; ///< for attributes without perspective
};

/// The pixels from `left` and `top` up to, but without, `right` and `bottom`.
struct PixelRectangle {
    std::int64_t left = 0;
    std::int64_t top = 0;
    std::int64_t right = 0;
    std::int64_t bottom = 0;
};

struct ScreenPrimitive {
    unsigned corners = 3;
    std::array<ScreenVertex, 3> vertices{};
    bool is_front = true;
    double width = 0; ///< of a point or a line, in pixels. A line of width 0 follows the diamond rule
};

/// Twice the area, in square subpixels. It is positive if the triangle is clockwise on the screen.
inline std::int64_t doubled_area(const ScreenVertex& first, const ScreenVertex& second,
                                 const ScreenVertex& third) {
    return (second.x - first.x) * (third.y - first.y) - (second.y - first.y) * (third.x - first.x);
}

} // namespace durango::detail
