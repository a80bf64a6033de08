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
    /// The weights of a primitive's second and third vertex.
    using Weights = std::array<double, 2>;

    Interpolator() = default;
    explicit Interpolator(const ScreenPrimitive& primitive);

    Gradient depth_over(const Tile& tile) const {
        return {static_cast<float>(at(depth_, {static_cast<double>(tile.x), static_cast<double>(tile.y)})),
                static_cast<float>(depth_.per_x), static_cast<float>(depth_.per_y)};
    }
    double inverse_w(Position where) const { return at(inverse_w_, where); }
    Weights weights_over_w(Position where) const {
        return {at(weights_over_w_[0], where), at(weights_over_w_[1], where)};
    }
    Weights perspective_weights(Position where) const {
        const double w = 1 / inverse_w(where);
        const auto [second, third] = weights_over_w(where);
        return {second * w, third * w};
    }
    Weights screen_weights(Position where) const {
        return {at(screen_weights_[0], where), at(screen_weights_[1], where)};
    }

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
