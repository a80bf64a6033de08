/// The part of a `DrawDesc` that compiled shaders need: vertex input, rasteriser state and the optional
/// stages. Each `Program` carries its own arguments. Stages are linked by semantic, or in GLSL by location.
#pragma once

#include <durango/device/program.hpp>
#include <durango/links/pipeline_state.hpp>

namespace durango::detail {

struct VertexAttribute {
    std::string
        name;      ///< the input's semantic in any letter case, with or without a final 0; or else its name
    Buffer buffer; ///< from the first vertex's value on. What lies past its end reads as zeros
    const Format* format = nullptr;
    unsigned stride = 0;    ///< 0 gives every vertex the same value
    unsigned step_rate = 0; ///< the instances that share a value; 0 for one value for each vertex
};

/// Writes whole primitives, in order, from the last stage before the rasteriser, while every buffer has room.
struct StreamOutput {
    Buffer buffer;
    std::vector<std::string> outputs;   ///< named as attributes are, and packed in this order
    unsigned stream = 0;                ///< of the geometry shader
    std::optional<Buffer> counter = {}; ///< a word with the bytes filled so far, where writing goes on
};

/// With a compiled vertex program, `assembly` and `range` take the place of `DrawDesc::geometry`. Without
/// one, the geometry is in screen space, and its attributes, four at a time, are TEXCOORD0 to 3, or locations
/// 0 to 3.
struct PipelineDraw {
    InputAssembly assembly = {};
    DrawRange range = {};
    std::vector<VertexAttribute> attributes = {};
    RasterState raster = {};
    std::optional<Program> hull_program = {};
    std::optional<Program> domain_program = {};
    std::optional<Program> geometry_program = {};
    std::vector<StreamOutput> stream_outputs = {};
};

} // namespace durango::detail
