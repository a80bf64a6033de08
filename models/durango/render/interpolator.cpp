#include <durango/render/interpolator.hpp>

namespace durango::detail {

/// Values are constant over a point, and across a line.
Interpolator::Interpolator(const ScreenPrimitive& primitive) {
    const ScreenVertex& first = primitive.vertices[0];
    const ScreenVertex& second = primitive.vertices[1];
    const ScreenVertex& third = primitive.vertices[2];
    const auto in_pixels = [](std::int64_t x, std::int64_t y) {
        return Position{static_cast<double>(x) / subpixels, static_cast<double>(y) / subpixels};
    };
    origin_ = in_pixels(first.x, first.y);
    const Position to_second = in_pixels(second.x - first.x, second.y - first.y);
    const Position to_third = in_pixels(third.x - first.x, third.y - first.y);
    // How the shares of those two vertices change from pixel to pixel.
    Position of_second{};
    Position of_third{};
    if (primitive.corners == 2) {
        const double squared_length = to_second.x * to_second.x + to_second.y * to_second.y;
        of_second = {to_second.x / squared_length, to_second.y / squared_length};
    } else if (primitive.corners == 3) {
        const double area = static_cast<double>(doubled_area(first, second, third)) / subpixels / subpixels;
        of_second = {to_third.y / area, -to_third.x / area};
        of_third = {-to_second.y / area, to_second.x / area};
    }
    const auto plane = [&](double at_first, double at_second, double at_third) {
        return Plane{at_first, (at_second - at_first) * of_second.x + (at_third - at_first) * of_third.x,
                     (at_second - at_first) * of_second.y + (at_third - at_first) * of_third.y};
    };
    depth_ = plane(first.z, second.z, third.z);
    inverse_w_ = plane(first.inverse_w, second.inverse_w, third.inverse_w);
    for (const unsigned index : {0U, 1U}) {
        weights_over_w_[index] =
            plane(first.weights_over_w[index], second.weights_over_w[index], third.weights_over_w[index]);
        screen_weights_[index] =
            plane(first.screen_weights[index], second.screen_weights[index], third.screen_weights[index]);
    }
}

} // namespace durango::detail
