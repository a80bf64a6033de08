/// The values that vary over a primitive, as functions of the position on the screen.
#pragma once

#include <durango/geometry/screen_primitive.hpp>
#include <durango/links/pixels.hpp>

namespace durango::detail {

class Interpolator {
public:
    /// In pixels from the target's corner.
    struct Position {
        double x;
        double y;
    };

    Interpolator() = default;
    explicit Interpolator(const ScreenPrimitive& primitive);

    Gradient depth_over(const Tile& tile) const {
        return {static_cast<float>(at(depth_, {static_cast<double>(tile.x), static_cast<double>(tile.y)})),
                static_cast<float>(depth_.per_x), static_cast<float>(depth_.per_y)};
    }
    double inverse_w(Position where) const { return at(inverse_w_, where); }
    /// The weight of the primitive's second vertex has the index 0, and that of its third 1.
    double weight_over_w(unsigned index, Position where) const { return at(weights_over_w_[index], where); }
    double perspective_weight(unsigned index, Position where) const {
        return weight_over_w(index, where) * (1 / inverse_w(where));
    }
    double screen_weight(unsigned index, Position where) const { return at(screen_weights_[index], where); }

private:
    struct Plane {
        double at_origin = 0;
        double per_x = 0;
        double per_y = 0;
    };

    double at(const Plane& plane, Position where) const {
        return plane.at_origin + plane.per_x * (where.x - origin_.x) + plane.per_y * (where.y - origin_.y);
    }

    Position origin_{}; // the first vertex
    Plane depth_;
    Plane inverse_w_;
    std::array<Plane, 2> weights_over_w_{};
    std::array<Plane, 2> screen_weights_{};
};

} // namespace durango::detail
