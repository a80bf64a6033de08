#include <durango/links/pipeline.hpp>

#include <durango/core/input_error.hpp>

#include <cmath>

namespace durango::detail {
namespace {

void check_viewport(const Viewport& viewport) {
    constexpr float bound = 32768; // Direct3D's
    const auto fits = [](float first, float size) {
        return first >= -bound && size >= 0 && first + size <= bound;
    };
    const auto is_depth = [](float depth) { return depth >= 0 && depth <= 1; };
    if (!fits(viewport.x, viewport.width) || !fits(viewport.y, viewport.height)) {
        throw InputError("the viewport must lie between -32768 and 32768, and its size may not be negative");
    }
    if (!is_depth(viewport.min_depth) || !is_depth(viewport.max_depth)) {
        throw InputError("the viewport's depths must lie between 0 and 1");
    }
}

void check_stream_out(const std::vector<StreamOutBuffer>& buffers) {
    constexpr std::size_t most_channels = 128;
    if (buffers.size() > StreamOutBuffer::most_buffers) {
        throw InputError("a draw may have at most 4 stream-out buffers");
    }
    std::vector<AddressRange> written;
    for (const auto& [memory, stream, channels, counter] : buffers) {
        if (channels.empty() || channels.size() > most_channels) {
            throw InputError("a vertex in a stream-out buffer must have from 1 to 128 numbers");
        }
        if (memory.size > UINT32_MAX) {
            throw InputError("a stream-out buffer must be smaller than 4 GiB");
        }
        for (const std::optional<StreamOutBuffer::Range>& part : {std::optional(memory), counter}) {
            const AddressRange range = part ? part->addresses() : AddressRange{0, 0};
            if (range.first % word_size != 0) {
                throw InputError("a stream-out buffer or counter must start at a multiple of 4 bytes");
            }
            if (std::any_of(written.begin(), written.end(),
                            [&](AddressRange other) { return other.overlaps(range); })) {
                throw InputError("the stream-out buffers and counters of a draw may not overlap");
            }
            written.push_back(range);
        }
    }
}

} // namespace

Pipeline screen_space_pipeline(const Geometry& geometry) {
    Pipeline pipeline;
    pipeline.assembly.topology = geometry.topology == Geometry::Topology::points  ? Topology::point_list
                                 : geometry.topology == Geometry::Topology::lines ? Topology::line_list
                                                                                  : Topology::triangle_list;
    pipeline.range.count = geometry.primitives * static_cast<unsigned>(geometry.topology);
    pipeline.is_screen_space = true;
    pipeline.vertices.parameters = Vertex::most_attributes / 4;
    return pipeline;
}

Pipeline pipeline_of(const DrawCall& call) {
    return call.pipeline != nullptr ? *call.pipeline : screen_space_pipeline(*call.geometry);
}

bool writes_stencil(const RenderState& state) {
    const auto writes = [](const std::optional<RenderState::Stencil>& stencil) {
        constexpr auto keep = RenderState::Stencil::Update::keep;
        return stencil && stencil->write_mask != 0 &&
               (stencil->on_pass != keep || stencil->on_depth_fail != keep || stencil->on_fail != keep);
    };
    return writes(state.stencil) || writes(state.back_stencil);
}

void check_pipeline(const Pipeline& pipeline) {
    const auto& [constant, slope, clamp] = pipeline.raster.depth_bias;
    const VertexLayout& vertices = pipeline.vertices;
    if (pipeline.assembly.topology > Topology::patch_list || pipeline.assembly.control_points == 0 ||
        pipeline.assembly.control_points > Pipeline::most_control_points) {
        throw InputError("the topology is unknown, or its patches do not have 1 to 32 control points");
    }
    if (pipeline.assembly.topology == Topology::patch_list && !pipeline.tessellation && pipeline.rasterises) {
        throw InputError("patches need a hull and a domain shader, unless they only go to stream-out");
    }
    check_stream_out(pipeline.stream_out);
    if (pipeline.raster.viewport) {
        check_viewport(*pipeline.raster.viewport);
    }
    if (!std::isfinite(constant) || !std::isfinite(slope) || std::isnan(clamp)) {
        throw InputError("the depth bias is not a finite number");
    }
    if (pipeline.step_rate == 0 || vertices.parameters > VertexLayout::most_parameters ||
        std::uint64_t{vertices.clip_distances} + vertices.cull_distances > VertexLayout::most_distances) {
        throw InputError(
            "expected a step rate of at least 1, at most 32 parameters, and at most 8 distances");
    }
}

} // namespace durango::detail
