/// How the stages before the rasteriser pass values to each other, through the LDS and the rings in memory.
/// The stage that reads them fixes their layout: a record for each vertex, and one for each patch, with 16
/// bytes for each value. The driver tells the stage that writes them where each of its outputs belongs.
#pragma once

#include <durango/isa/code_object.hpp>
#include <durango/links/tessellation.hpp>

namespace durango::detail::isa {

struct RingValue {
    Varying varying; ///< a system value has its name in HLSL as its semantic, and a location of its own
    bool is_per_patch = false;
    unsigned offset = 0; ///< of an input, in its record
};

struct RingInterface {
    static constexpr unsigned most_outputs = 128;

    Stage next_stage = Stage::pixel; ///< that a vertex or domain shader was compiled for
    std::vector<RingValue> inputs;   ///< those that the code reads
    std::vector<RingValue> outputs;  ///< in the order of `RingTable::offsets`
    unsigned vertex_size = 0;        ///< the bytes from one input vertex's record to the next
    unsigned patch_size = 0;         ///< of the record before a domain shader's control points
    unsigned input_vertices = 0;     ///< as the source declares them; 0 if it takes any number
    /// The control points of a hull shader, or the most vertices that a geometry shader emits.
    unsigned output_vertices = 0;
    /// The bytes of a hull shader's outputs in the LDS for one patch, or of a geometry shader's in the GSVS
    /// ring for one wave.
    unsigned output_size = 0;

    // A hull or a domain shader. Either may declare each of these.
    std::optional<Domain> domain;
    std::optional<Partitioning> partitioning;
    std::optional<bool> is_clockwise;
    bool makes_points = false;

    // A geometry shader.
    unsigned instances = 1;
    unsigned output_corners = 1;          ///< 1 for points, 2 for line strips, 3 for triangle strips
    std::vector<unsigned> output_streams; ///< of each of `EntryPoint::outputs`
};

/// What `UserData::rings` points to.
struct RingTable {
    static constexpr std::uint32_t unread = UINT32_MAX;

    using Descriptor = std::array<std::uint32_t, 4>;

    Descriptor input_ring{};
    Descriptor output_ring{};
    Descriptor factor_ring{};
    std::uint32_t vertex_stride = 0;  ///< in the next stage's inputs
    std::uint32_t patch_stride = 0;   ///< likewise
    std::uint32_t control_points = 0; ///< of a patch that the stage reads
    std::uint32_t lds_outputs = 0;    ///< where a hull shader's outputs start
    /// For each output, its place among the next stage's inputs of the first vertex, or `unread`.
    std::array<std::uint32_t, RingInterface::most_outputs> offsets{};
};

} // namespace durango::detail::isa
