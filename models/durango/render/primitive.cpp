#include <durango/render/primitive.hpp>

#include <durango/core/cloned_for.hpp>
#include <durango/geometry/clipper.hpp>
#include <durango/render/tile_places.hpp>

#include <algorithm>
#include <cmath>

namespace durango::detail {
namespace {

constexpr std::int64_t half_pixel = subpixels / 2;

constexpr unsigned start_of(unsigned coordinate, unsigned edge) {
    return coordinate / edge * edge;
}

/// The pixel that holds a position.
constexpr std::int64_t pixel_at(std::int64_t position) {
    return (position - (position < 0 ? subpixels - 1 : 0)) / subpixels;
}

/// The pixels of a tile that are left of a column, or above a row.
template <class Coordinate>
constexpr std::array<PixelMask, tile_edge + 1> masks_before(Coordinate coordinate_of) {
    std::array<PixelMask, tile_edge + 1> masks{};
    for (unsigned limit = 0; limit <= tile_edge; ++limit) {
        for (unsigned pixel = 0; pixel < pixels_per_tile; ++pixel) {
            masks[limit] |= coordinate_of(pixel) < limit ? PixelMask{1} << pixel : 0;
        }
    }
    return masks;
}

/// The pixel whose diamond holds the point, if there is one. A diamond includes its two lower edges and its
/// bottom corner, and for a line that runs mainly down or up also its right corner.
std::optional<std::array<std::int64_t, 2>> diamond_around(const std::array<std::int64_t, 2>& point,
                                                          bool is_steep) {
    const std::array<std::int64_t, 2> pixel{pixel_at(point[0] - 1), pixel_at(point[1] - 1)};
    const std::int64_t right = point[0] - pixel[0] * subpixels - half_pixel;
    const std::int64_t down = point[1] - pixel[1] * subpixels - half_pixel;
    const std::int64_t distance = std::abs(right) + std::abs(down);
    const bool is_inside =
        distance < half_pixel || (distance == half_pixel && (down > 0 || (down == 0 && is_steep)));
    return is_inside ? std::optional(pixel) : std::nullopt;
}

/// The pixels at which `first + per_x * x + per_y * y` is not negative.
template <class Integer>
PixelMask not_negative(Integer first, Integer per_x, Integer per_y) {
    LaneWords flags;
    for (unsigned pixel = 0; pixel < pixels_per_tile; ++pixel) {
        flags[pixel] =
            first + per_x * columns_in_tile<int>[pixel] + per_y * rows_in_tile<int>[pixel] >= 0 ? ~0U : 0;
    }
    return pack_mask(flags);
}

} // namespace

Primitive::Primitive(const ScreenPrimitive& primitive, const PixelRectangle& bounds) {
    const auto& [first, second, third] = primitive.vertices;
    const auto moved = [](const ScreenVertex& vertex, double right, double down) {
        const auto along = [](std::int64_t position, double pixels) -> std::int64_t {
            constexpr double limit = guard_band * subpixels;
            return std::llrint(std::clamp(static_cast<double>(position) + pixels * subpixels, -limit, limit));
        };
        return Point{along(vertex.x, right), along(vertex.y, down)};
    };
    const double half = primitive.width / 2;
    PixelRectangle box;
    if (primitive.corners == 3) {
        std::array<Point, 4> outline{{{first.x, first.y}, {second.x, second.y}, {third.x, third.y}}};
        if (doubled_area(first, second, third) < 0) {
            std::swap(outline[1], outline[2]);
        }
        box = set_up_outline(outline, 3);
    } else if (primitive.corners == 1) {
        box = set_up_outline({moved(first, -half, -half), moved(first, half, -half), moved(first, half, half),
                              moved(first, -half, half)},
                             4);
    } else if (primitive.width == 0) {
        box = set_up_thin_line({first.x, first.y}, {second.x, second.y});
    } else {
        const auto across = static_cast<double>(second.x - first.x);
        const auto down = static_cast<double>(second.y - first.y);
        const double dx = -down / std::hypot(across, down) * half;
        const double dy = across / std::hypot(across, down) * half;
        box = set_up_outline(
            {moved(first, -dx, -dy), moved(second, -dx, -dy), moved(second, dx, dy), moved(first, dx, dy)},
            4);
    }
    box = {std::max(box.left, bounds.left), std::max(box.top, bounds.top), std::min(box.right, bounds.right),
           std::min(box.bottom, bounds.bottom)};
    if (box.left < box.right && box.top < box.bottom) {
        left_ = static_cast<unsigned>(box.left);
        top_ = static_cast<unsigned>(box.top);
        right_ = static_cast<unsigned>(box.right);
        bottom_ = static_cast<unsigned>(box.bottom);
        x_ = start_of(left_, tile_edge);
        y_ = start_of(top_, tile_edge);
    }
}

/// Sets up the edge functions of a convex outline that is clockwise on the screen. Returns its bounding box.
PixelRectangle Primitive::set_up_outline(const std::array<Point, 4>& outline, unsigned count) {
    PixelRectangle box{INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (edge_count_ = 0; edge_count_ < count; ++edge_count_) {
        const auto [x, y] = outline[edge_count_];
        const Point& next = outline[(edge_count_ + 1) % count];
        const std::int64_t per_x = y - next[1];
        const std::int64_t per_y = next[0] - x;
        const bool is_top_or_left = per_x > 0 || (per_x == 0 && per_y > 0);
        edges_[edge_count_] = {per_x, per_y, -per_x * x - per_y * y - (is_top_or_left ? 0 : 1)};
        box = {std::min(box.left, pixel_at(x)), std::min(box.top, pixel_at(y)),
               std::max(box.right, pixel_at(x) + 1), std::max(box.bottom, pixel_at(y) + 1)};
    }
    return box;
}

/// A line covers the pixels whose diamonds it leaves. That is one pixel at each step along its major axis:
/// the one whose centre is within half a pixel of it. The diamonds at its ends decide the first and the last
/// step.
PixelRectangle Primitive::set_up_thin_line(Point from, Point to) {
    const bool is_steep = std::abs(to[1] - from[1]) > std::abs(to[0] - from[0]);
    const unsigned major = is_steep ? 1 : 0;
    const unsigned minor = 1 - major;
    const bool is_reversed = to[major] < from[major];
    if (is_reversed) {
        std::swap(from, to);
    }
    const std::int64_t length = to[major] - from[major];
    Point normal{};
    normal[minor] = length;
    normal[major] = from[minor] - to[minor];
    const std::int64_t on_line = normal[0] * from[0] + normal[1] * from[1];
    edges_[0] = {normal[0], normal[1], half_pixel * length - on_line};
    edges_[1] = {-normal[0], -normal[1], half_pixel * length + on_line - 1};
    edge_count_ = 2;

    const auto limit_at = [&](const Point& end) {
        const auto diamond = diamond_around(end, is_steep);
        return diamond ? (*diamond)[major] + (is_reversed ? 1 : 0) : pixel_at(end[major] + half_pixel);
    };
    Point least{};
    Point greatest{};
    least[major] = limit_at(from);
    greatest[major] = limit_at(to);
    least[minor] = pixel_at(std::min(from[minor], to[minor])) - 1;
    greatest[minor] = pixel_at(std::max(from[minor], to[minor])) + 2;
    return {least[0], least[1], greatest[0], greatest[1]};
}

std::pair<std::int64_t, std::int64_t> Primitive::Edge::range_in(unsigned x, unsigned y, unsigned size) const {
    const std::int64_t corner = (per_x * x + per_y * y) * subpixels + constant;
    const std::int64_t across = per_x * size * subpixels;
    const std::int64_t down = per_y * size * subpixels;
    return {corner + std::min<std::int64_t>(across, 0) + std::min<std::int64_t>(down, 0),
            corner + std::max<std::int64_t>(across, 0) + std::max<std::int64_t>(down, 0)};
}

/// From pixel to pixel the value changes by whole multiples of `subpixels`, so its lowest bits cannot change
/// its sign. Without them, all but the longest edges need only 32 bits.
DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] PixelMask Primitive::Edge::inside(unsigned x, unsigned y, std::array<int, 2> sample) const {
    const std::int64_t first = pixel_at((per_x * (x * 16 + static_cast<unsigned>(sample[0])) +
                                         per_y * (y * 16 + static_cast<unsigned>(sample[1]))) *
                                            (subpixels / 16) +
                                        constant);
    return std::abs(first) + (std::abs(per_x) + std::abs(per_y)) * tile_edge <= INT32_MAX
               ? not_negative(static_cast<int>(first), static_cast<int>(per_x), static_cast<int>(per_y))
               : not_negative(first, per_x, per_y);
}

bool Primitive::misses(unsigned x, unsigned y, unsigned size) const {
    return std::any_of(edges_.begin(), edges_.begin() + edge_count_,
                       [&](const Edge& edge) { return edge.range_in(x, y, size).second < 0; });
}

bool Primitive::cover(Tile& tile) const {
    static constexpr auto left_of = masks_before(x_in_tile);
    static constexpr auto above = masks_before(y_in_tile);
    const auto within = [](unsigned limit, unsigned corner) {
        return std::clamp(limit, corner, corner + tile_edge) - corner;
    };
    tile.coverage.fill(left_of[within(right_, tile.x)] & ~left_of[within(left_, tile.x)] &
                       above[within(bottom_, tile.y)] & ~above[within(top_, tile.y)]);
    for (unsigned index = 0; index < edge_count_; ++index) {
        const Edge& edge = edges_[index];
        for (unsigned sample = 0; sample < tile.samples && edge.range_in(tile.x, tile.y, tile_edge).first < 0;
             ++sample) {
            tile.coverage[sample] &= edge.inside(tile.x, tile.y, sample_position(sample, tile.samples));
        }
    }
    return tile.touched() != 0;
}

bool Primitive::next_tile(Tile& tile) {
    while (y_ < bottom_) {
        tile.x = x_;
        tile.y = y_;
        step();
        if (!misses(tile.x, tile.y, tile_edge) && cover(tile)) {
            return true;
        }
    }
    return false;
}

void Primitive::step() {
    const unsigned macro_x = start_of(x_, macro_tile_edge);
    const unsigned macro_y = start_of(y_, macro_tile_edge);
    const unsigned left = start_of(left_, tile_edge);
    const bool is_missed = right_ - left > macro_tile_edge && misses(macro_x, macro_y, macro_tile_edge);
    if (x_ += tile_edge; !is_missed && x_ < std::min(right_, macro_x + macro_tile_edge)) {
        return;
    }
    x_ = std::max(left, macro_x);
    if (y_ += tile_edge; !is_missed && y_ < std::min(bottom_, macro_y + macro_tile_edge)) {
        return;
    }
    const bool ends_row = macro_x + macro_tile_edge >= right_;
    x_ = ends_row ? left : macro_x + macro_tile_edge;
    y_ = ends_row ? macro_y + macro_tile_edge : std::max(start_of(top_, tile_edge), macro_y);
}

} // namespace durango::detail
