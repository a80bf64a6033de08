/// Takes a draw's shaded primitives to the screen: viewport, clipping, culling, wireframe and depth bias.
#pragma once

#include <durango/geometry/batch.hpp>
#include <durango/geometry/clipper.hpp>
#include <durango/geometry/screen_primitive.hpp>

namespace durango::detail {

class PrimitiveSetup {
public:
    explicit PrimitiveSetup(const ActiveDraw& draw);

    /// Replaces `parts` with what is left of the primitive. Returns whether it had to be clipped.
    bool set_up(const Batch& batch, std::size_t primitive, std::vector<ScreenPrimitive>& parts);

    /// What the target, the viewport and the scissor have in common.
    const PixelRectangle& bounds() const { return bounds_; }
    std::array<float, 2> depth_limits() const;

private:
    ClipVertex vertex_at(const Batch& batch, unsigned lane, unsigned corner) const;
    bool clip_and_project(std::initializer_list<unsigned> corners);
    void add_triangles(std::vector<ScreenPrimitive>& parts);
    void add_line(std::vector<ScreenPrimitive>& parts, bool is_front, double bias);
    double depth_bias() const;

    RasterState raster_;
    bool is_screen_space_;
    unsigned distances_;
    const Format* depth_format_;
    double line_width_;
    Viewport viewport_;
    PixelRectangle bounds_;
    Clipper clipper_;

    std::array<ClipVertex, 3> original_{};
    Outline outline_;
    std::vector<ScreenVertex> projected_;
};

} // namespace durango::detail
