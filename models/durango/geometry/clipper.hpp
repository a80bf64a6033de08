/// Clips primitives in homogeneous coordinates: to the near and far planes, to the shader's clip distances,
/// and to a guard band far outside the viewport. Within the guard band, the scissor does the rest.
#pragma once

#include <durango/links/pipeline.hpp>

namespace durango::detail {

/// In pixels from the target's corner. The rasteriser's edge functions would overflow beyond it.
constexpr double guard_band = 1 << 20;

struct ClipVertex {
    double x = 0; ///< in pixels, times `w`
    double y = 0;
    double z = 0;
    double w = 1;
    std::array<double, 2> weights{}; ///< of the primitive's second and third vertex
    std::array<double, VertexLayout::most_distances> distances{};
};

/// A point, a line, or a convex polygon.
using Outline = std::vector<ClipVertex>;

class Clipper {
public:
    Clipper(bool clips_depth, const VertexLayout& layout);

    /// Leaves the outline empty if none of it is inside. Returns whether a plane crossed it. Two primitives
    /// that share an edge get the same vertices on it.
    bool clip(Outline& outline);

private:
    static constexpr unsigned first_distance_plane = 6;

    /// It is negative, or not a number, on the outside.
    static double distance_to(unsigned plane, const ClipVertex& vertex);
    void clip_to(unsigned plane, Outline& outline);

    unsigned first_plane_;
    unsigned clip_planes_end_;
    unsigned cull_planes_end_; // these planes only drop a primitive that is wholly outside
    Outline kept_;
};

} // namespace durango::detail
