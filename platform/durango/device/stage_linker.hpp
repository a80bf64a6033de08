/// Links a compiled vertex shader with the draw's hull, domain and geometry shaders and its stream-out.
#pragma once

#include <durango/device/pipeline_draw.hpp>
#include <durango/isa/ring_interface.hpp>
#include <durango/links/pipeline.hpp>

namespace durango::detail {

struct LinkedStages {
    struct Stage {
        const isa::EntryPoint* entry;
        const Program* program;
        isa::RingTable table = {}; ///< without what depends on the machine: the descriptors and `lds_outputs`
    };

    std::vector<Stage> stages; ///< in order, from the vertex shader to the last before the rasteriser

    const isa::EntryPoint& last() const { return *stages.back().entry; }
};

/// The parameters that the last stage exports in a stream. Only stream 0 reaches the rasteriser.
std::vector<isa::Varying> outputs_in_stream(const isa::EntryPoint& shader, unsigned stream);

/// Fills in the pipeline's vertex layout and optional stages, apart from their shaders and what depends on
/// the machine. Throws `InputError` if the stages do not fit together.
LinkedStages link_stages(const Program& vertex_program, const PipelineDraw& given, Pipeline& pipeline);

} // namespace durango::detail
