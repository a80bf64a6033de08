#include <durango/geometry/clipper.hpp>

#include <algorithm>
#include <cmath>

namespace durango::detail {
namespace {

ClipVertex between(const ClipVertex& from, const ClipVertex& to, double share) {
    const auto mix = [share](double first, double second) { return first + (second - first) * share; };
    ClipVertex vertex{mix(from.x, to.x), mix(from.y, to.y), mix(from.z, to.z), mix(from.w, to.w)};
    std::transform(from.weights.begin(), from.weights.end(), to.weights.begin(), vertex.weights.begin(), mix);
    std::transform(from.distances.begin(), from.distances.end(), to.distances.begin(),
                   vertex.distances.begin(), mix);
    return vertex;
}

/// Only a primitive through the eye, or with a distance that is not a number, has such a vertex once clipped.
bool cannot_be_projected(const ClipVertex& vertex) {
    return !(vertex.w > 0) || !std::isfinite(vertex.x + vertex.y + vertex.z + vertex.w);
}

} // namespace

Clipper::Clipper(bool clips_depth, const VertexLayout& layout)
    : first_plane_(clips_depth ? 0 : 2), clip_planes_end_(first_distance_plane + layout.clip_distances),
      cull_planes_end_(clip_planes_end_ + layout.cull_distances) {}

double Clipper::distance_to(unsigned plane, const ClipVertex& vertex) {
    if (plane >= first_distance_plane) {
        return vertex.distances[plane - first_distance_plane];
    }
    if (plane < 2) {
        return plane == 0 ? vertex.z : vertex.w - vertex.z;
    }
    const double coordinate = plane < 4 ? vertex.x : vertex.y;
    return guard_band * vertex.w + (plane % 2 == 0 ? coordinate : -coordinate);
}

bool Clipper::clip(Outline& outline) {
    unsigned crossed = 0;
    for (unsigned plane = first_plane_; plane < cull_planes_end_; ++plane) {
        const auto inside = static_cast<std::size_t>(
            std::count_if(outline.begin(), outline.end(),
                          [&](const ClipVertex& vertex) { return distance_to(plane, vertex) >= 0; }));
        if (inside == 0) {
            outline.clear();
            return false;
        }
        crossed |= inside < outline.size() && plane < clip_planes_end_ ? 1U << plane : 0;
    }
    for_each_lane(crossed, [&](unsigned plane) { clip_to(plane, outline); });
    if (std::any_of(outline.begin(), outline.end(), cannot_be_projected)) {
        outline.clear();
    }
    return crossed != 0;
}

/// A new vertex is always computed from the inside towards the outside, whichever way its edge runs.
void Clipper::clip_to(unsigned plane, Outline& outline) {
    const bool is_line = outline.size() == 2;
    kept_.clear();
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const ClipVertex& from = outline[index];
        const ClipVertex& to = outline[(index + 1) % outline.size()];
        const double start = distance_to(plane, from);
        const double end = distance_to(plane, to);
        if (start >= 0) {
            kept_.push_back(from);
        }
        if ((start >= 0) != (end >= 0) && !(is_line && index == 1)) {
            kept_.push_back(start >= 0 ? between(from, to, start / (start - end))
                                       : between(to, from, end / (end - start)));
        }
    }
    outline.swap(kept_);
}

} // namespace durango::detail
