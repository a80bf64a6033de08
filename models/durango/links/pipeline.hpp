/// What the fixed-function stages must know of a draw, beyond its targets and its shaders.
#pragma once

#include <durango/links/draw.hpp>
#include <durango/links/optional_stages.hpp>
#include <durango/links/pipeline_state.hpp>

namespace durango::detail {

/// What a vertex has besides its position.
struct VertexLayout {
    static constexpr unsigned most_parameters = 32;
    static constexpr unsigned most_distances = 8;

    unsigned parameters = 0; ///< of four channels each
    unsigned clip_distances = 0;
    unsigned cull_distances = 0;
};

/// Where an input of a compiled pixel shader comes from.
struct PixelInput {
    static constexpr unsigned primitive_id = VertexLayout::most_parameters;

    unsigned parameter = 0; ///< of the vertices, or `primitive_id`
    bool is_flat = false;   ///< the first vertex's value holds for the whole primitive
};

struct Pipeline {
    static constexpr unsigned most_control_points = 32;

    InputAssembly assembly;
    DrawRange range;
    RasterState raster;
    /// The vertices start as those of `DrawCall::geometry`, and positions are in pixels.
    bool is_screen_space = false;
    unsigned step_rate = 1;        ///< the instances that share one value of a per-instance attribute
    bool ids_include_base = false; ///< the numbers that the vertex shader sees include the range's offsets
    VertexLayout vertices;         ///< as they reach the rasteriser

    std::optional<TessellationSetup> tessellation;
    std::optional<GeometrySetup> geometry;
    std::vector<StreamOutBuffer> stream_out;
    bool rasterises = true; ///< otherwise the draw ends with its stream-out, and has no targets

    std::vector<PixelInput> pixel_inputs;
    std::uint32_t pixel_registers = 0;    ///< SPI_PS_INPUT_ADDR: which VGPRs a pixel wave starts with
    bool interpolates_at_samples = false; ///< whichever place the shader asks for
    /// The depth test is late only because the shader may remove coverage. So hidden pixels need no shading.
    bool only_removes_coverage = false;
};

/// For a draw of `geometry` with the default state. Its attributes make four parameters.
Pipeline screen_space_pipeline(const Geometry& geometry);
/// The call's own, or else that one.
Pipeline pipeline_of(const DrawCall& call);

/// Whether a draw with this state may change the stencil.
bool writes_stencil(const RenderState& state);

/// Throws `InputError` if a member is out of range.
void check_pipeline(const Pipeline& pipeline);

} // namespace durango::detail
