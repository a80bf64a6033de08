/// Makes primitives from a sequence of vertices, by the draw's topology. A primitive's first corner gives its
/// flat attributes, and the triangles of a strip all have the winding of its first.
#pragma once

#include <durango/links/pipeline.hpp>

namespace durango::detail {

/// The vertices of one primitive, with its adjacent ones.
unsigned vertices_per_primitive(const InputAssembly& assembly);
bool has_adjacency(Topology topology);
/// Whether primitives share vertices, so that an index can restart the sequence.
bool is_strip(Topology topology);

class PrimitiveAssembler {
public:
    /// With adjacency, a line is corners 1 and 2, and a triangle corners 0, 2 and 4.
    using Corners = std::array<std::uint64_t, Pipeline::most_control_points>;

    explicit PrimitiveAssembler(const InputAssembly& assembly)
        : topology_(assembly.topology), size_(vertices_per_primitive(assembly)) {}

    /// Both return whether that completes a primitive, which is then in `corners`.
    bool add(std::uint64_t vertex);
    /// Ends the strip, and drops the vertices of an incomplete primitive.
    bool restart();

    const Corners& corners() const { return corners_; }

private:
    /// By its position since the last restart. Only the newest are kept.
    std::uint64_t at(std::uint64_t position) const { return recent_[position % recent_.size()]; }
    void take_newest();
    void take_triangle_with_adjacency(std::uint64_t triangle, bool is_last);

    Topology topology_;
    unsigned size_;
    std::uint64_t count_ = 0; // since the last restart
    std::uint64_t first_ = 0; // the centre of a fan
    Corners recent_{};
    Corners corners_{};
};

} // namespace durango::detail
