/// What the fixed-function stages must know of a draw's tessellation, geometry shader and stream-out.
#pragma once

#include <durango/links/tessellation.hpp>
#include <durango/links/wave_program.hpp>

namespace durango::detail {

/// The draw's vertex shader is then a group of two waves, of which the second is the hull shader.
struct TessellationSetup {
    TessellatorState state;
    unsigned output_points = 1; ///< the hull shader's threads for a patch
    unsigned patches_per_group = 1;
    unsigned patch_stride = 0;     ///< in the tessellation ring
    std::uint64_t factor_ring = 0; ///< its address
    Shader* domain_shader = nullptr;
};

struct GeometrySetup {
    unsigned instances = 1;
    unsigned output_corners = 1; ///< 1 for points, 2 for line strips, 3 for triangle strips
    unsigned input_size = 0;     ///< the bytes of the ESGS ring for one wave of the stage before it
    unsigned output_size = 0;    ///< the bytes of the GSVS ring for one of its own waves
    Shader* shader = nullptr;    ///< which is also its copy shader
};

struct StreamOutBuffer {
    static constexpr unsigned most_buffers = 4;

    struct Range {
        std::uint64_t address;
        std::uint64_t size;
        ResourceId resource;

        AddressRange addresses() const { return {address, address + size}; }
    };

    Range memory;
    unsigned stream = 0;
    std::vector<unsigned> channels;    ///< a `Batch::Channel` for each word of a vertex
    std::optional<Range> counter = {}; ///< a word with the bytes that are filled
};

} // namespace durango::detail
