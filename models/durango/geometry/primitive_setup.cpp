#include <durango/geometry/primitive_setup.hpp>

#include <algorithm>
#include <cmath>

namespace durango::detail {
namespace {

/// Direct3D draws a line on a multisampled target as a rectangle of this width.
constexpr double multisampled_line_width = 1.4;

Viewport viewport_of(const ActiveDraw& draw) {
    const Surface& target = draw.call.state.surface();
    return draw.pipeline.raster.viewport.value_or(
        Viewport{0, 0, static_cast<float>(target.width()), static_cast<float>(target.height())});
}

PixelRectangle bounds_of(const ActiveDraw& draw, const Viewport& viewport) {
    const Surface& target = draw.call.state.surface();
    const Scissor scissor =
        draw.pipeline.raster.scissor.value_or(Scissor{0, 0, target.width(), target.height()});
    const auto whole = [](float position) { return static_cast<std::int64_t>(std::floor(position)); };
    return {std::max<std::int64_t>(scissor.x, whole(viewport.x)),
            std::max<std::int64_t>(scissor.y, whole(viewport.y)),
            std::min<std::int64_t>({target.width(), std::int64_t{scissor.x} + scissor.width,
                                    whole(viewport.x + viewport.width)}),
            std::min<std::int64_t>({target.height(), std::int64_t{scissor.y} + scissor.height,
                                    whole(viewport.y + viewport.height)})};
}

/// The greater of the changes of depth per pixel, across and down.
double depth_slope(const ScreenVertex& first, const ScreenVertex& second, const ScreenVertex& third) {
    const auto change = [&](std::int64_t to_second, std::int64_t to_third) {
        return std::abs((second.z - first.z) * static_cast<double>(to_third) -
                        (third.z - first.z) * static_cast<double>(to_second));
    };
    return std::max(change(second.y - first.y, third.y - first.y),
                    change(second.x - first.x, third.x - first.x)) *
           subpixels / std::abs(static_cast<double>(doubled_area(first, second, third)));
}

} // namespace

PrimitiveSetup::PrimitiveSetup(const ActiveDraw& draw)
    : raster_(draw.pipeline.raster), is_screen_space_(draw.pipeline.is_screen_space),
      distances_(draw.pipeline.vertices.clip_distances + draw.pipeline.vertices.cull_distances),
      depth_format_(draw.call.state.depth ? &draw.call.state.depth->surface->format() : nullptr),
      line_width_(is_screen_space_                                      ? 1
                  : draw.call.state.surface().description().samples > 1 ? multisampled_line_width
                                                                        : 0),
      viewport_(viewport_of(draw)), bounds_(bounds_of(draw, viewport_)),
      clipper_(raster_.clips_depth && !is_screen_space_, draw.pipeline.vertices) {}

std::array<float, 2> PrimitiveSetup::depth_limits() const {
    return {std::min(viewport_.min_depth, viewport_.max_depth),
            std::max(viewport_.min_depth, viewport_.max_depth)};
}

bool PrimitiveSetup::set_up(const Batch& batch, std::size_t primitive, std::vector<ScreenPrimitive>& parts) {
    parts.clear();
    if (raster_.cull == RasterState::Cull::all) {
        return false;
    }
    const std::uint8_t* lanes = batch.corners_of(primitive);
    for (unsigned corner = 0; corner < batch.primitive_size; ++corner) {
        original_.at(corner) = vertex_at(batch, lanes[corner], corner);
    }
    if (batch.primitive_size == 1) {
        clip_and_project({0U});
        if (const float size = batch.real(Batch::point_size, lanes[0]); !projected_.empty() && size > 0) {
            parts.push_back({1, {projected_[0]}, true, size});
        }
        return false;
    }
    const bool is_line = batch.primitive_size == 2;
    const bool was_clipped = is_line ? clip_and_project({0U, 1U}) : clip_and_project({0U, 1U, 2U});
    is_line ? add_line(parts, true, 0) : add_triangles(parts);
    return was_clipped;
}

ClipVertex PrimitiveSetup::vertex_at(const Batch& batch, unsigned lane, unsigned corner) const {
    ClipVertex vertex{batch.real(Batch::x, lane),
                      batch.real(Batch::y, lane),
                      batch.real(Batch::z, lane),
                      batch.real(Batch::w, lane),
                      {corner == 1 ? 1.0 : 0.0, corner == 2 ? 1.0 : 0.0}};
    if (!is_screen_space_) { // clip space has y up
        vertex.x = (vertex.w + vertex.x) * viewport_.width / 2 + vertex.w * viewport_.x;
        vertex.y = (vertex.w - vertex.y) * viewport_.height / 2 + vertex.w * viewport_.y;
    }
    for (unsigned index = 0; index < distances_; ++index) {
        vertex.distances[index] = batch.real(Batch::first_distance + index, lane);
    }
    return vertex;
}

/// Fills `projected_` from those of the original vertices.
bool PrimitiveSetup::clip_and_project(std::initializer_list<unsigned> corners) {
    outline_.clear();
    for (const unsigned corner : corners) {
        outline_.push_back(original_[corner]);
    }
    const bool was_clipped = clipper_.clip(outline_);
    projected_.clear();
    for (const ClipVertex& vertex : outline_) {
        const auto snapped = [&](double coordinate) -> std::int64_t {
            return std::llrint(std::clamp(coordinate / vertex.w, -guard_band, guard_band) * subpixels);
        };
        const double inverse_w = 1 / vertex.w;
        const double second = vertex.weights[0] * inverse_w;
        const double third = vertex.weights[1] * inverse_w;
        const double depth_range = double{viewport_.max_depth} - viewport_.min_depth;
        projected_.push_back({snapped(vertex.x),
                              snapped(vertex.y),
                              viewport_.min_depth + vertex.z * inverse_w * depth_range,
                              inverse_w,
                              {second, third},
                              {second * original_[1].w, third * original_[2].w}});
    }
    return was_clipped;
}

/// A clipped triangle becomes a fan. Rounding can turn a very thin part of it over, and that part is dropped.
void PrimitiveSetup::add_triangles(std::vector<ScreenPrimitive>& parts) {
    using Cull = RasterState::Cull;
    std::int64_t area = 0;
    for (std::size_t last = 2; last < projected_.size(); ++last) {
        area += doubled_area(projected_[0], projected_[last - 1], projected_[last]);
    }
    // A triangle without area counts as a back face.
    const bool is_front = raster_.front_is_clockwise ? area > 0 : area < 0;
    if (projected_.empty() || raster_.cull == (is_front ? Cull::front : Cull::back)) {
        return;
    }
    const double bias = depth_bias();
    if (raster_.is_wireframe) {
        for (unsigned corner = 0; corner < 3; ++corner) {
            clip_and_project({corner, (corner + 1) % 3});
            add_line(parts, is_front, bias);
        }
        return;
    }
    for (ScreenVertex& vertex : projected_) {
        vertex.z += bias;
    }
    for (std::size_t last = 2; last < projected_.size(); ++last) {
        const std::int64_t own = doubled_area(projected_[0], projected_[last - 1], projected_[last]);
        if ((own > 0 && area > 0) || (own < 0 && area < 0)) {
            parts.push_back({3, {projected_[0], projected_[last - 1], projected_[last]}, is_front});
        }
    }
}

void PrimitiveSetup::add_line(std::vector<ScreenPrimitive>& parts, bool is_front, double bias) {
    if (projected_.size() == 2 &&
        (projected_[0].x != projected_[1].x || projected_[0].y != projected_[1].y)) {
        projected_[0].z += bias;
        projected_[1].z += bias;
        parts.push_back({2, {projected_[0], projected_[1]}, is_front, line_width_});
    }
}

/// For the polygon in `projected_`. Its largest triangle gives the slope.
double PrimitiveSetup::depth_bias() const {
    const auto [constant, slope_factor, limit] = raster_.depth_bias;
    if (depth_format_ == nullptr || (constant == 0 && slope_factor == 0)) {
        return 0;
    }
    double slope = 0;
    std::int64_t largest = 0;
    for (std::size_t last = 2; last < projected_.size(); ++last) {
        const std::int64_t area =
            std::abs(doubled_area(projected_[0], projected_[last - 1], projected_[last]));
        slope = area > largest ? depth_slope(projected_[0], projected_[last - 1], projected_[last]) : slope;
        largest = std::max(largest, area);
    }
    float farthest = std::numeric_limits<float>::min();
    for (const ScreenVertex& vertex : projected_) {
        farthest = std::max(farthest, static_cast<float>(std::abs(vertex.z)));
    }
    constexpr int mantissa_bits = 23;
    const double step = depth_format_->encoding == Format::Encoding::real
                            ? std::ldexp(1.0, std::ilogb(farthest) - mantissa_bits)
                            : 1 / (std::ldexp(1.0, depth_format_->channels[0].bits) - 1);
    const double bias = constant * step + slope_factor * slope;
    return limit > 0 ? std::min<double>(bias, limit) : limit < 0 ? std::max<double>(bias, limit) : bias;
}

} // namespace durango::detail
