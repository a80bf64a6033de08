/// What a `draw` step asks of the stages before the render back ends: one call, or for a scene, one for each
/// primitive. Each becomes a `PipelineDraw` when the step runs.
#pragma once

#include <durango/links/pipeline_state.hpp>
#include <durango/scenario/step_arguments.hpp>

namespace durango::detail {

struct PipelineCall {
    struct Stage {
        std::size_t kernel = 0;
        StepArguments arguments = {};
    };

    struct Attribute {
        std::string name;
        Extent extent;
        const Format* format = nullptr;
        unsigned stride = 0;
        unsigned step_rate = 0;
    };

    struct Indices {
        Extent extent;
        unsigned size = 4;
    };

    struct StreamOut {
        Extent to;
        std::vector<std::string> outputs;
        unsigned stream = 0;
        std::optional<Extent> counter = {};
    };

    std::map<isa::Stage, Stage> stages; ///< those with compiled shaders
    InputAssembly assembly;
    DrawRange range; ///< empty without a compiled vertex shader
    std::vector<Attribute> attributes;
    std::optional<Indices> indices; ///< a scene's, in place of the step's
    RasterState raster;
    std::vector<StreamOut> stream_outs;
};

struct PipelineCalls : std::vector<PipelineCall> {};

} // namespace durango::detail
