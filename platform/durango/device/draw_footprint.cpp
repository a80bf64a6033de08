#include <durango/device/draw_footprint.hpp>

#include <durango/device/pipeline_draw.hpp>
#include <durango/links/pipeline.hpp>
#include <durango/links/target_blend.hpp>

namespace durango::detail {
namespace {

void add_image(const Buffer& image, bool reads, bool writes, Footprint& footprint) {
    const AddressRange range =
        image.surface->description().mips > 1
            ? AddressRange{image.addresses.first, image.addresses.first + image.surface->level().end()}
            : image.addresses;
    footprint.add_target(image.resource, range, AccessPath::render, reads, writes);
}

AddressRange indices_of(const DrawDesc& draw) {
    const AddressRange all = draw.indices->addresses;
    const DrawRange range = draw.pipeline ? draw.pipeline->range : DrawRange{};
    const std::uint64_t count =
        draw.geometry && range.count == 0
            ? draw.geometry->primitives * static_cast<unsigned>(draw.geometry->topology)
            : range.count;
    const std::uint64_t first = all.first + std::uint64_t{range.first} * draw.index_size;
    return {first, std::min(all.end, first + count * draw.index_size)};
}

} // namespace

void add_draw(const DrawDesc& draw, Footprint& footprint) {
    const RenderState& state = draw.state;
    for (unsigned index = 0; index < draw.colors.size(); ++index) {
        const TargetBlend blend = blend_of(state, index);
        const bool is_resolved = state.operation == RenderState::Operation::resolve && index == 0;
        add_image(draw.colors[index], is_resolved || is_blending(blend),
                  !is_resolved && blend.write_mask != 0, footprint);
    }
    if (draw.depth) {
        const bool is_draw = state.operation == RenderState::Operation::draw;
        add_image(*draw.depth, is_draw && (state.depth_test != Comparison::always || state.stencil),
                  !is_draw || state.writes_depth || writes_stencil(state), footprint);
    }
    if (draw.indices) {
        footprint.add(draw.indices->resource, indices_of(draw), AccessType::read, AccessPath::memory);
    }
    for (const StreamOutput& output :
         draw.pipeline ? draw.pipeline->stream_outputs : std::vector<StreamOutput>{}) {
        for (const std::optional<Buffer>& buffer : {std::optional(output.buffer), output.counter}) {
            if (buffer) {
                footprint.add_target(buffer->resource, buffer->addresses, AccessPath::l2, false, true);
            }
        }
    }
}

} // namespace durango::detail
