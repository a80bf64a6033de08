/// Scan conversion of one triangle, line or point, one tile at a time, by Direct3D's rules: the top-left rule
/// for areas, and the diamond rule for lines without a width.
#pragma once

#include <durango/geometry/screen_primitive.hpp>
#include <durango/links/pixels.hpp>

namespace durango::detail {

class Primitive {
public:
    /// It covers nothing outside `bounds`.
    Primitive(const ScreenPrimitive& primitive, const PixelRectangle& bounds);

    /// Fills in the position and coverage of the next tile that the primitive touches. Tiles come in the
    /// order of macro tiles, as they lie in memory. Returns false after the last.
    bool next_tile(Tile& tile);

private:
    using Point = std::array<std::int64_t, 2>; // in subpixels

    /// A point is inside if `per_x * x + per_y * y + constant` is not negative.
    struct Edge {
        std::int64_t per_x;
        std::int64_t per_y;
        std::int64_t constant;

        /// The least and the greatest value in a square of pixels.
        std::pair<std::int64_t, std::int64_t> range_in(unsigned x, unsigned y, unsigned size) const;
        PixelMask inside(unsigned x, unsigned y, std::array<int, 2> sample) const;
    };

    PixelRectangle set_up_outline(const std::array<Point, 4>& outline, unsigned count);
    PixelRectangle set_up_thin_line(Point from, Point to);
    bool misses(unsigned x, unsigned y, unsigned size) const;
    bool cover(Tile& tile) const;
    void step();

    std::array<Edge, 4> edges_{};
    unsigned edge_count_ = 0;
    // The pixels that it may cover, and the position of the next tile.
    unsigned left_ = 0;
    unsigned top_ = 0;
    unsigned right_ = 0;
    unsigned bottom_ = 0;
    unsigned x_ = 0;
    unsigned y_ = 0;
};

} // namespace durango::detail
