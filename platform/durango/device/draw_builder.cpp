#include <durango/device/draw_builder.hpp>

#include <durango/device/commands.hpp>
#include <durango/device/pipeline_linker.hpp>
#include <durango/render/geometry.hpp>

namespace durango::detail {

using DrawOperation = RenderState::Operation;

struct DrawBuilder::Loaded {
    DrawCall call;
    Pipeline pipeline;
    std::shared_ptr<const Geometry> geometry;
    std::vector<std::shared_ptr<Shader>> vertex_stages; // the vertex shader, and any up to the rasteriser
    std::shared_ptr<Shader> pixel_shader;
};

void DrawBuilder::reserve(const command::Draw& command) {
    const DrawDesc& draw = *command.desc;
    for (const Buffer& image : targets_of(draw)) {
        resources_.check(image, true);
    }
    for (const std::optional<Buffer>& buffer : {draw.vertices, draw.indices}) {
        if (buffer) {
            resources_.check(*buffer, false);
        }
    }
    if (ProgramLoader::entry_of(draw.vertex_program) != nullptr) {
        stages_.reserve(command.linked->stages, *draw.pipeline, command.linked->pipeline);
    } else if (draw.vertex_program) {
        programs_.check(*draw.vertex_program, isa::Stage::vertex);
    }
    if (draw.pixel_program) {
        programs_.check(*draw.pixel_program, isa::Stage::pixel);
    }
    for (const Buffer& image : targets_of(draw)) {
        if (starts_compression(draw.state, image)) {
            resources_.metadata_of(image);
        }
    }
    vertex_program_of(draw);
    pixel_program_of(draw);
}

std::uint64_t DrawBuilder::load(const command::Draw& command, Job& job,
                                const KernelLaunch::FaultHandler& on_fault) {
    const DrawDesc& draw = *command.desc;
    const LinkedDraw& linked = *command.linked;
    auto loaded = std::make_shared<Loaded>();
    DrawCall& call = loaded->call;
    call.state = linked.state;
    call.pipeline = &(loaded->pipeline = linked.pipeline);
    call.tests_depth_late = linked.tests_depth_late;
    call.geometry = (loaded->geometry = draw.geometry).get();
    for (const Buffer& image : draw.colors) {
        call.state.colors.push_back(target_for(draw.state, image, job));
    }
    if (draw.depth) {
        call.state.depth = target_for(draw.state, *draw.depth, job);
    }
    if (draw.indices) {
        call.indices = {draw.indices->addresses.first, draw.index_size, draw.indices->resource};
        job.uses.push_back({draw.indices->addresses});
    }
    if (draw.vertices) {
        job.uses.push_back({draw.vertices->addresses});
    }
    if (ProgramLoader::entry_of(draw.vertex_program) != nullptr) {
        loaded->vertex_stages = stages_.load(linked.stages, *draw.pipeline, loaded->pipeline, job, on_fault);
    } else if (const std::optional<Program> program = vertex_program_of(draw)) {
        loaded->vertex_stages = {programs_.bind(*program, StageInputs{}, job, on_fault)};
    }
    if (const std::optional<Program> program = pixel_program_of(draw)) {
        loaded->pixel_shader = programs_.bind(*program, StageInputs{}, job, on_fault);
    }
    call.vertex_shader = loaded->vertex_stages.empty() ? nullptr : loaded->vertex_stages[0].get();
    call.pixel_shader = loaded->pixel_shader.get();
    const std::uint64_t handle = processor_.load(call);
    loaded_[handle] = std::move(loaded);
    return handle;
}

void DrawBuilder::unload(std::uint64_t handle) {
    processor_.unload(handle);
    loaded_.erase(handle);
}

std::optional<Program> DrawBuilder::vertex_program_of(const DrawDesc& draw) {
    return !draw.vertex_program && draw.vertices ? programs_.vertex_fetch(*draw.vertices, draw.stride)
                                                 : draw.vertex_program;
}

std::optional<Program> DrawBuilder::pixel_program_of(const DrawDesc& draw) {
    const bool needs_one = draw.state.operation == DrawOperation::draw && !draw.colors.empty();
    return !draw.pixel_program && needs_one ? programs_.constant_color() : draw.pixel_program;
}

/// A colour target of one sample is compressed only from a clear until its decompression.
bool DrawBuilder::starts_compression(const RenderState& state, const Buffer& image) const {
    return resources_[image.resource].is_compressible &&
           (state.operation == DrawOperation::clear || image.surface->description().samples > 1 ||
            image.surface->format().use != Format::Use::color);
}

RenderTarget DrawBuilder::target_for(const RenderState& state, const Buffer& image, Job& job) {
    job.uses.push_back({image.addresses, true});
    Compression& compression = compression_[image.addresses.first];
    if (compression.target != target_key_of(image)) {
        compression = {target_key_of(image)};
    }
    compression.cleared_to = state.operation == DrawOperation::clear ? state.color : compression.cleared_to;
    const bool uses_metadata = starts_compression(state, image) ||
                               (compression.is_compressed && resources_[image.resource].is_compressible);
    compression.is_compressed = uses_metadata && state.operation != DrawOperation::decompress;
    return {image.surface, image.addresses.first,
            uses_metadata ? std::optional(resources_.metadata_of(image)) : std::nullopt,
            compression.cleared_to, image.resource};
}

std::optional<command::Draw> DrawBuilder::decompression_of(const Buffer& image) const {
    const auto compression = compression_.find(image.addresses.first);
    if (image.surface == nullptr || compression == compression_.end() || !compression->second.is_compressed ||
        compression->second.target != target_key_of(image)) {
        return std::nullopt;
    }
    DrawDesc draw;
    draw.state.operation = DrawOperation::decompress;
    if (image.surface->format().use == Format::Use::color) {
        draw.colors = {image};
    } else {
        draw.depth = image;
    }
    draw.geometry = std::make_shared<ListedGeometry>(
        ListedGeometry::fullscreen(image.surface->width(), image.surface->height()));
    const auto desc = std::make_shared<const DrawDesc>(std::move(draw));
    return command::Draw{desc, std::make_shared<const LinkedDraw>(link_draw(*desc))};
}

} // namespace durango::detail
