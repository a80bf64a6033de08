/// What the driver must know of a graphics shader to set up the fixed-function stages around it.
#pragma once

#include <durango/isa/ring_interface.hpp>

namespace durango::detail::isa {

/// A pixel shader gets the primitive's number as a flat input with this semantic.
constexpr const char* primitive_id_semantic = "SV_PrimitiveID";

struct GraphicsInfo {
    // A vertex shader.
    bool ids_include_base =
        false; ///< as in GLSL, the vertex's and the instance's number include the draw's base

    // The last stage before the rasteriser. The cull distances are exported after the clip distances.
    unsigned clip_distances = 0;
    unsigned cull_distances = 0;

    RingInterface rings; ///< of any stage before the rasteriser

    // A pixel shader.
    bool discards = false;
    bool exports_depth = false;
    bool exports_stencil = false;
    bool exports_coverage = false;
    bool runs_per_sample = false;
    bool tests_early = false; ///< the source asks for the depth and stencil tests before the shader
};

} // namespace durango::detail::isa
