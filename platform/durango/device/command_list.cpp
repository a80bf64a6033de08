#include <durango/device/commands.hpp>

#include <durango/device/pipeline_linker.hpp>
#include <durango/device/program_loader.hpp>
#include <durango/links/draw_check.hpp>
#include <durango/render/geometry.hpp>

namespace durango {
namespace {

namespace command = detail::command;
using detail::CommandListAccess;

constexpr unsigned largest_stride = 256;

/// Returns the layout of the first.
const Surface& check_targets(const DrawDesc& draw) {
    const std::vector<Buffer> targets = detail::targets_of(draw);
    if (targets.empty() || !draw.state.colors.empty() || draw.state.depth) {
        throw InputError("a draw needs its targets in 'colors' or 'depth', and none in 'state'");
    }
    for (const Buffer& target : targets) {
        if (target.surface == nullptr) {
            throw InputError("a draw's target is not a whole image; expected one from create_image");
        }
    }
    return *targets.front().surface;
}

/// Applies the command processor's checks now, so that a bad draw is refused before anything is submitted.
void check_as_call(const DrawDesc& draw, const detail::LinkedDraw& linked) {
    const auto target_for = [](const Buffer& image) {
        return RenderTarget{image.surface, image.addresses.first, 0}; // the driver will supply the metadata
    };
    DrawCall call;
    call.state = linked.state;
    call.pipeline = &linked.pipeline;
    call.geometry = draw.geometry.get();
    std::transform(draw.colors.begin(), draw.colors.end(), std::back_inserter(call.state.colors), target_for);
    call.state.depth = draw.depth ? std::optional(target_for(*draw.depth)) : std::nullopt;
    if (draw.indices) {
        call.indices = {draw.indices->addresses.first, draw.index_size, draw.indices->resource};
    }
    detail::check_draw(call);
}

} // namespace

std::vector<Buffer> detail::targets_of(const DrawDesc& draw) {
    std::vector<Buffer> targets = draw.colors;
    if (draw.depth) {
        targets.push_back(*draw.depth);
    }
    return targets;
}

void detail::refuse_overlap(const Buffer& from, const Buffer& to) {
    if (from.addresses.overlaps(to.addresses)) {
        throw InputError("the source and the destination overlap");
    }
}

CommandList::CommandList() = default;
CommandList::CommandList(const CommandList& other) = default;
CommandList::CommandList(CommandList&& other) noexcept = default;
CommandList::~CommandList() = default;

CommandList& CommandList::operator=(CommandList other) noexcept {
    commands_.swap(other.commands_);
    label_.swap(other.label_);
    return *this;
}

CommandList& CommandList::dispatch(Program program, Grid grid) {
    if (grid.threads == 0 || grid.threads > UINT16_MAX) {
        throw InputError("a group of " + std::to_string(grid.threads) + " threads cannot be dispatched");
    }
    return CommandListAccess::append(*this, command::Dispatch{std::move(program), grid});
}

CommandList& CommandList::dispatch_3d(Program program, std::array<std::uint32_t, 3> groups,
                                      std::optional<std::array<std::uint32_t, 3>> threads) {
    return CommandListAccess::append(
        *this, command::Dispatch{std::move(program), detail::LaunchShape{groups, threads}});
}

CommandList& CommandList::draw(DrawDesc draw) {
    const Surface* const surface = detail::only_streams_out(draw) ? nullptr : &check_targets(draw);
    const bool has_clip_space = detail::ProgramLoader::entry_of(draw.vertex_program) != nullptr;
    if (has_clip_space && !draw.pipeline) {
        throw InputError("a draw with a compiled vertex shader needs its 'pipeline'");
    }
    if (!draw.geometry && !has_clip_space && surface != nullptr) {
        draw.geometry =
            std::make_shared<ListedGeometry>(ListedGeometry::fullscreen(surface->width(), surface->height()));
    }
    if (draw.stride == 0 || draw.stride > largest_stride || draw.stride % word_size != 0) {
        throw InputError("stride", "expected a multiple of 4, from 4 to " + std::to_string(largest_stride));
    }
    const auto desc = std::make_shared<DrawDesc>(std::move(draw));
    const auto linked = std::make_shared<const detail::LinkedDraw>(detail::link_draw(*desc));
    check_as_call(*desc, *linked);
    if (desc->indices) {
        const detail::DrawRange& range = linked->pipeline.range;
        const Bytes needed{(range.first + range.count) * desc->index_size};
        desc->indices = at_place("indices", [&] { return desc->indices->part(0, needed); });
    }
    return CommandListAccess::append(*this, command::Draw{desc, linked});
}

CommandList& CommandList::barrier() {
    return CommandListAccess::append(*this, command::Barrier{});
}

CommandList& CommandList::flush(std::optional<Buffer> buffer) {
    if (buffer && buffer->size() == Bytes{}) {
        throw InputError("the buffer to flush is empty");
    }
    return CommandListAccess::append(*this, command::Flush{buffer});
}

CommandList& CommandList::map_esram(Buffer buffer) {
    return CommandListAccess::append(*this, command::MapEsram{buffer, true});
}

CommandList& CommandList::map_pages(Buffer part, Location location) {
    return CommandListAccess::append(*this, command::MapPages{part, location});
}

CommandList& CommandList::unmap_esram(Buffer buffer) {
    return CommandListAccess::append(*this, command::MapEsram{buffer, false});
}

CommandList& CommandList::copy(Buffer from, Buffer to) {
    const Bytes size = std::min(from.size(), to.size());
    const command::Copy copy{from.part(0, size), to.part(0, size)};
    detail::refuse_overlap(copy.from, copy.to);
    return CommandListAccess::append(*this, copy);
}

CommandList& CommandList::fill(Buffer buffer, std::uint32_t word) {
    return CommandListAccess::append(*this, command::Fill{buffer, word});
}

CommandList& CommandList::signal(Fence fence, std::uint32_t value) {
    return CommandListAccess::append(*this, command::Signal{fence, value});
}

CommandList& CommandList::wait(Fence fence, std::uint32_t value) {
    return CommandListAccess::append(*this, command::Wait{fence, value});
}

CommandList& CommandList::label(std::string name) {
    if (name.find('.') != std::string::npos) {
        throw InputError("expected a label without dots, got " + detail::in_quotes(name));
    }
    label_ = std::move(name);
    return *this;
}

} // namespace durango
