#include <durango/run/draw_builder.hpp>

#include <durango/render/geometry.hpp>

namespace durango::detail {

using DrawOperation = RenderState::Operation;

std::uint64_t DrawBuilder::load(const Draw& draw, const Bindings& bindings, Job& job) {
    auto loaded = std::make_unique<Loaded>();
    DrawCall& call = loaded->call;
    call.state = draw.state;
    call.geometry = (loaded->geometry = draw.geometry).get();
    for (const std::size_t resource : draw.colors) {
        call.state.colors.push_back(target_for(draw, resource, bindings, job));
    }
    if (draw.depth) {
        call.state.depth = target_for(draw, *draw.depth, bindings, job);
    }
    if (draw.indices) {
        const Bytes needed{draw.geometry->primitives * static_cast<unsigned>(draw.geometry->topology) *
                           draw.index_size};
        const AddressRange range =
            at_place("indices", [&] { return place_in(bindings[*draw.indices], 0, needed); });
        call.indices = {range.first, draw.index_size, TitleMemory::id_of(*draw.indices)};
        job.uses.push_back({range});
    }
    if (draw.vertices) {
        job.uses.push_back({bindings[*draw.vertices]});
    }
    if (draw.vertex_kernel) {
        loaded->vertex_shader = shaders_.bind(*draw.vertex_kernel, bindings, job);
    } else if (draw.vertices) {
        loaded->vertex_shader = shaders_.bind_vertex_fetch(*draw.vertices, draw.stride, bindings);
    }
    call.tests_depth_late = draw.state.alpha_to_mask;
    if (draw.pixel_kernel) {
        loaded->pixel_shader = shaders_.bind(*draw.pixel_kernel, bindings, job);
        const Kernel& kernel = scenario_.kernels[*draw.pixel_kernel].kernel;
        call.tests_depth_late = call.tests_depth_late || kernel.decides_visibility ||
                                std::any_of(kernel.buffers.begin(), kernel.buffers.end(),
                                            [](const auto& use) { return use.second; });
    } else if (draw.state.operation == DrawOperation::draw && !draw.colors.empty()) {
        loaded->pixel_shader = shaders_.bind_constant_color();
    }
    call.vertex_shader = loaded->vertex_shader.get();
    call.pixel_shader = loaded->pixel_shader.get();
    const std::uint64_t handle = processor_.load(call);
    loaded_[handle] = std::move(loaded);
    return handle;
}

void DrawBuilder::unload(std::uint64_t handle) {
    processor_.unload(handle);
    loaded_.erase(handle);
}

/// Colour of one sample has a use for its metadata only between a clear and its decompression.
RenderTarget DrawBuilder::target_for(const Draw& draw, std::size_t resource, const Bindings& bindings,
                                     Job& job) {
    const AddressRange range = bindings[resource];
    job.uses.push_back({range, true});
    const Surface& surface = *memory_.surface_of(resource);
    Compression& compression = compression_[range.first];
    const bool clears = draw.state.operation == DrawOperation::clear;
    compression.cleared_to = clears ? draw.state.color : compression.cleared_to;
    const bool uses_metadata =
        scenario_.resources[resource].is_compressible &&
        (compression.is_compressed || clears || surface.description().samples > 1 || resource == draw.depth);
    compression.is_compressed = uses_metadata && draw.state.operation != DrawOperation::decompress;
    return {&surface, range.first,
            uses_metadata ? std::optional(memory_.metadata_of(resource, range.first)) : std::nullopt,
            compression.cleared_to, TitleMemory::id_of(resource)};
}

std::optional<Draw> DrawBuilder::decompression_of(std::size_t resource, const Bindings& bindings) const {
    const auto compression = compression_.find(bindings[resource].first);
    const std::optional<Surface::Description>& surface = scenario_.resources[resource].surface;
    if (!surface || compression == compression_.end() || !compression->second.is_compressed ||
        surface->samples > 1) {
        return std::nullopt;
    }
    Draw draw;
    draw.state.operation = DrawOperation::decompress;
    if (surface->format->use == Format::Use::color) {
        draw.colors = {resource};
    } else {
        draw.depth = resource;
    }
    draw.geometry =
        std::make_shared<ListedGeometry>(ListedGeometry::fullscreen(surface->width, surface->height));
    return draw;
}

} // namespace durango::detail
