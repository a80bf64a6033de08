#include <durango/device/pipeline_linker.hpp>

#include <durango/core/names.hpp>
#include <durango/device/pipeline_inputs.hpp>
#include <durango/device/program_loader.hpp>
#include <durango/isa/graphics_info.hpp>
#include <durango/links/target_blend.hpp>
#include <durango/runtime/varyings.hpp>

namespace durango::detail {
namespace {

std::vector<isa::Varying> screen_space_outputs() {
    std::vector<isa::Varying> outputs;
    for (unsigned slot = 0; slot < Vertex::most_attributes / 4; ++slot) {
        outputs.push_back({"", "TEXCOORD" + std::to_string(slot), slot, slot});
    }
    return outputs;
}

Pipeline screen_space_part(const DrawDesc& draw, const PipelineDraw& given) {
    if (given.raster.viewport || !given.attributes.empty()) {
        throw InputError("a viewport and attributes need a compiled vertex shader");
    }
    if (given.hull_program || given.domain_program || given.geometry_program ||
        !given.stream_outputs.empty()) {
        throw InputError("tessellation, a geometry shader and stream-out need a compiled vertex shader");
    }
    return screen_space_pipeline(*draw.geometry);
}

Pipeline vertex_part(const isa::EntryPoint& shader, const PipelineDraw& given) {
    Pipeline pipeline;
    pipeline.assembly = given.assembly;
    pipeline.range = given.range;
    pipeline.step_rate = common_step_rate(given.attributes);
    pipeline.ids_include_base = shader.graphics->ids_include_base;
    return pipeline;
}

std::vector<PixelInput> link_pixel_inputs(const isa::EntryPoint& shader,
                                          const std::vector<isa::Varying>& outputs) {
    std::vector<PixelInput> inputs;
    for (const isa::Varying& input : shader.inputs) {
        const bool is_primitive_id = is_called(input, isa::primitive_id_semantic);
        const bool is_exported = std::any_of(outputs.begin(), outputs.end(), [](const isa::Varying& output) {
            return is_called(output, isa::primitive_id_semantic);
        });
        if (is_primitive_id && !is_exported) {
            inputs.push_back({PixelInput::primitive_id, true});
            continue;
        }
        const isa::Varying* source = find_source(input, outputs);
        if (source == nullptr) {
            throw InputError("nothing feeds the pixel shader's input " + in_quotes(label_of(input)) +
                             "; the stage before it gives " + list_varyings(outputs));
        }
        inputs.push_back({source->slot, input.interpolation == isa::Varying::Interpolation::flat});
    }
    return inputs;
}

bool exports_depth(const Kernel::Code& code) {
    return std::any_of(code.begin(), code.end(), [](const Kernel::Operation& operation) {
        const auto* output = std::get_if<Kernel::Export>(&operation.what);
        const auto* loop = std::get_if<Kernel::Loop>(&operation.what);
        const auto* branch = std::get_if<Kernel::If>(&operation.what);
        return (output != nullptr && output->what == WaveIo::Output::depth) ||
               (loop != nullptr && exports_depth(loop->body)) ||
               (branch != nullptr && (exports_depth(branch->then) || exports_depth(branch->otherwise)));
    });
}

/// What a pixel shader does that bears on the time of the depth test.
struct PixelEffects {
    bool removes_coverage = false;
    bool must_run_first = false; // it gives the values that are tested, or writes to memory
};

PixelEffects effects_of(const Program& program) {
    if (const isa::EntryPoint* entry = ProgramLoader::entry_of(program)) {
        const isa::GraphicsInfo& info = *entry->graphics;
        const bool writes =
            std::any_of(entry->arguments.begin(), entry->arguments.end(),
                        [](const isa::Argument& one) { return one.is_used && may_write(one); });
        return {info.discards || info.exports_coverage, writes || info.exports_depth || info.exports_stencil};
    }
    const Kernel* kernel = ProgramLoader::kernel_of(program);
    if (kernel == nullptr) {
        return {true, true}; // nothing is known of a shader of the host's own
    }
    return {kernel->decides_visibility,
            exports_depth(kernel->code) || std::any_of(kernel->buffers.begin(), kernel->buffers.end(),
                                                       [](const auto& use) { return use.second; })};
}

/// A target that the shader gives no colour keeps its pixels.
void link_targets(const isa::EntryPoint& shader, const DrawDesc& draw, RenderState& state) {
    std::vector<TargetBlend> blends;
    for (unsigned target = 0; target < draw.colors.size(); ++target) {
        const auto output = std::find_if(shader.outputs.begin(), shader.outputs.end(),
                                         [&](const isa::Varying& one) { return one.slot == target; });
        const Format& format = draw.colors[target].surface->format();
        blends.push_back(blend_of(state, target));
        blends.back().write_mask &=
            output == shader.outputs.end() ? 0 : static_cast<unsigned>(first_lanes(output->components));
        if (output != shader.outputs.end() &&
            has_integers(format) == (output->scalar == isa::ScalarType::f32)) {
            throw InputError("colour target " + std::to_string(target) + " has the format " + format.name +
                             ", but the pixel shader gives it " +
                             (has_integers(format) ? "floats" : "integers"));
        }
    }
    state.target_blends = blends;
}

} // namespace

bool only_streams_out(const DrawDesc& draw) {
    return draw.colors.empty() && !draw.depth && !draw.pixel_program &&
           ProgramLoader::entry_of(draw.vertex_program) != nullptr && draw.pipeline &&
           !draw.pipeline->stream_outputs.empty();
}

LinkedDraw link_draw(const DrawDesc& draw) {
    static const PipelineDraw defaults;
    const PipelineDraw& given = draw.pipeline ? *draw.pipeline : defaults;
    const isa::EntryPoint* vertex = ProgramLoader::entry_of(draw.vertex_program);
    const isa::EntryPoint* pixel = ProgramLoader::entry_of(draw.pixel_program);
    LinkedDraw linked{vertex != nullptr ? vertex_part(*vertex, given) : screen_space_part(draw, given),
                      draw.state};
    linked.pipeline.raster = given.raster;
    if (vertex != nullptr) {
        linked.stages = link_stages(*draw.vertex_program, given, linked.pipeline);
        linked.pipeline.rasterises = !only_streams_out(draw);
    }
    if (pixel != nullptr) {
        linked.pipeline.pixel_inputs = link_pixel_inputs(
            *pixel, vertex != nullptr ? outputs_in_stream(linked.stages.last(), 0) : screen_space_outputs());
        linked.pipeline.pixel_registers = pixel->pixel_inputs;
        linked.pipeline.interpolates_at_samples = draw.state.per_sample;
        linked.state.per_sample = draw.state.per_sample || pixel->graphics->runs_per_sample;
        link_targets(*pixel, draw, linked.state);
    }
    const PixelEffects effects = draw.pixel_program ? effects_of(*draw.pixel_program) : PixelEffects{};
    const bool holds_back_writes = (effects.removes_coverage || draw.state.alpha_to_mask) &&
                                   (draw.state.writes_depth || writes_stencil(draw.state));
    linked.tests_depth_late =
        (effects.must_run_first || holds_back_writes) && (pixel == nullptr || !pixel->graphics->tests_early);
    linked.pipeline.only_removes_coverage = !effects.must_run_first;
    return linked;
}

} // namespace durango::detail
