#include <durango/scenario/resource_survey.hpp>

#include <durango/scenario/pipeline_calls.hpp>

namespace durango::detail {
namespace {

struct UseFinder {
    const ScenarioData& scenario;
    ResourceSurvey& survey;

    void visit(const Steps& steps) const {
        for (const Step& step : steps) {
            std::visit(*this, step.action);
        }
    }

    void note(std::size_t resource, bool writes, bool is_shared) const {
        (writes ? survey.written : survey.read_uncompressed).insert(resource);
        if (is_shared) {
            survey.shared.insert(resource);
        }
    }

    void note_kernel(std::optional<std::size_t> kernel) const {
        if (!kernel) {
            return;
        }
        auto resource = scenario.kernels[*kernel].arguments.begin();
        for (const auto& [slot, is_written] : scenario.kernels[*kernel].kernel.buffers) {
            note(*resource, false, false);
            note(*resource++, is_written, false);
        }
    }

    void note_arguments(std::size_t kernel, const StepArguments& arguments) const {
        survey.kernels.insert(kernel);
        for (const auto& [name, extent] : arguments.extents) {
            note(extent.resource, false, false);
            note(extent.resource, may_write(find_argument(*scenario.kernels[kernel].compiled->entry, name)),
                 false);
        }
    }

    void note_call(const PipelineCall& call) const {
        for (const auto& [stage, use] : call.stages) {
            note_arguments(use.kernel, use.arguments);
        }
        for (const PipelineCall::Attribute& attribute : call.attributes) {
            note(attribute.extent.resource, false, false);
        }
        if (call.indices) {
            note(call.indices->extent.resource, false, false);
        }
        for (const PipelineCall::StreamOut& out : call.stream_outs) {
            note(out.to.resource, true, false);
            if (out.counter) {
                note(out.counter->resource, true, false);
            }
        }
    }

    void operator()(const Traffic& traffic) const {
        note(traffic.resource, false, false);
        note(traffic.resource, traffic.pattern.write_share > 0, traffic.pattern.write_share > 0);
    }
    void operator()(const CpuAccess& access) const {
        note(access.extent.resource, access.writes, access.writes);
    }
    void operator()(const CpuCopy& copy) const {
        note(copy.from.resource, false, false);
        note(copy.to.resource, true, true);
    }
    void operator()(const SetPlacement& placement) const {
        note(placement.resource, true, true);
        note(placement.where.resource, true, true);
    }
    void operator()(const Dispatch& dispatch) const {
        note_kernel(dispatch.kernel);
        note_arguments(dispatch.kernel, dispatch.arguments);
    }
    void operator()(const FenceStep& fence) const { note(fence.word.resource, true, false); }
    void operator()(const Draw& draw) const {
        note_kernel(draw.vertex_kernel);
        note_kernel(draw.pixel_kernel);
        for (const std::optional<std::size_t> input : {draw.vertices, draw.indices}) {
            if (input) {
                note(*input, false, false);
            }
        }
        if (draw.pipeline) {
            for (const PipelineCall& call : *draw.pipeline) {
                note_call(call);
            }
        }
        survey.written.insert(draw.colors.begin(), draw.colors.end());
        if (draw.depth) {
            note(*draw.depth, true, false);
        }
    }
    void operator()(const DmaStep& dma) const {
        note(dma.to.resource, true, true);
        if (dma.from) {
            note(dma.from->resource, false, true);
        }
    }
    void operator()(const Flip& flip) const {
        for (const Flip::Change& change : flip.changes) {
            for (unsigned eye = 0; change.eyes && eye < change.eyes->size(); ++eye) {
                note((*change.eyes)[eye], false, true);
            }
        }
    }
    void operator()(const PageMapping& mapping) const {
        for (const Extent& part : mapping.parts) {
            survey.remapped.insert(part.resource);
        }
    }
    void operator()(const Submit& submit) const { visit(submit.steps); }
    void operator()(const Repeat& repeat) const {
        for (const Steps& body : repeat.bodies) {
            visit(body);
        }
    }
    template <class Other>
    void operator()(const Other& /*step*/) const {}
};

} // namespace

ResourceSurvey::ResourceSurvey(const ScenarioData& scenario, const Step& step) {
    std::visit(UseFinder{scenario, *this}, step.action);
}

ResourceSurvey::ResourceSurvey(const ScenarioData& scenario) {
    const UseFinder finder{scenario, *this};
    for (std::size_t index = 0; index < scenario.resources.size(); ++index) {
        const Resource& resource = scenario.resources[index];
        if (resource.driver || resource.placement) {
            finder.note(index, true, true);
        }
        if (resource.placement) {
            finder.note(resource.placement->resource, true, true);
        }
        if (resource.expected) {
            finder.note(index, false, false);
        }
    }
    for (const Stream& stream : scenario.streams) {
        finder.visit(stream.steps);
    }
}

} // namespace durango::detail
