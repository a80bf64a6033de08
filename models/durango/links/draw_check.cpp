#include <durango/links/draw_check.hpp>

#include <durango/core/input_error.hpp>
#include <durango/links/pipeline.hpp>
#include <durango/surface/hardware_format.hpp>

namespace durango::detail {
namespace {

void require_of_draw(bool holds, const std::string& fault) {
    if (!holds) {
        throw InputError(fault);
    }
}

template <class Enum>
bool is_enumerator(Enum value, Enum last) {
    return static_cast<unsigned>(value) <= static_cast<unsigned>(last);
}

/// `first` is the target that gives the draw its size.
void check_target(const RenderTarget& target, const RenderTarget& first, bool is_depth) {
    require_of_draw(target.surface != nullptr, "it has no surface");
    const Surface& surface = *target.surface;
    const Format& format = surface.format();
    require_of_draw(
        (format.use != Format::Use::color) == is_depth && format.block_shift() == 0,
        std::string("its format is ") + format.name +
            (is_depth ? "; expected one for depth" : "; expected one for colour, without blocks"));
    require_of_draw(!has_integers(format),
                    std::string("its format is ") + format.name + "; drawing to integers is not supported");
    require_of_draw(surface.width() >= first.surface->width() && surface.height() >= first.surface->height(),
                    "it is smaller than the first target");
    // Neither a pixel nor the plane equation of a compressed depth tile may cross a cache line.
    const unsigned alignment = is_depth ? 16 : format.bytes;
    require_of_draw(target.base % alignment == 0,
                    "its base is not a multiple of " + std::to_string(alignment) + " bytes");
    require_of_draw(target.base <= UINT64_MAX - surface.size().value,
                    "it passes the end of the address space");
    require_of_draw(target.metadata.value_or(0) % word_size == 0,
                    "its metadata is not at a multiple of 4 bytes");
    require_of_draw(is_depth || surface.description().stored_samples == 1 || target.metadata,
                    "multisampled colour needs metadata");
}

void check_targets(const RenderState& state) {
    require_of_draw(!state.colors.empty() || state.depth, "the draw has no colour or depth target");
    require_of_draw(state.colors.size() <= RenderState::most_targets,
                    "the draw has " + std::to_string(state.colors.size()) +
                        " colour targets; expected at most " + std::to_string(RenderState::most_targets));
    const bool resolves = state.operation == RenderState::Operation::resolve;
    require_of_draw(!resolves || state.colors.size() == 2, "a resolve needs two colour targets");
    const RenderTarget& first = state.colors.empty() ? *state.depth : state.colors.front();
    for (std::size_t index = 0; index < state.colors.size(); ++index) {
        at_place("colour target " + std::to_string(index), [&] {
            check_target(state.colors[index], first, false);
            const unsigned samples = resolves && index == 1 ? 1 : first.surface->description().samples;
            require_of_draw(state.colors[index].surface->description().samples == samples,
                            "expected " + std::to_string(samples) + " samples per pixel");
        });
    }
    if (state.depth) {
        at_place("the depth target", [&] {
            check_target(*state.depth, first, true);
            const Surface& surface = *state.depth->surface;
            const Surface::Description& wanted = first.surface->description();
            require_of_draw(surface.description().samples == wanted.samples ||
                                surface.description().samples == wanted.stored_samples,
                            "it differs in samples from the first target");
            require_of_draw(!state.stencil || surface.stencil(),
                            "it has no stencil; expected a format such as d24s8");
        });
    }
}

void check_enumerators(const RenderState& state) {
    using Update = RenderState::Stencil::Update;
    const RenderState::Stencil stencil = state.stencil.value_or(RenderState::Stencil{});
    require_of_draw(is_enumerator(state.operation, RenderState::Operation::resolve) &&
                        is_enumerator(state.blend, RenderState::Blend::multiply) &&
                        is_enumerator(state.depth_test, Comparison::always) &&
                        is_enumerator(stencil.test, Comparison::always) &&
                        is_enumerator(stencil.on_pass, Update::invert) &&
                        is_enumerator(stencil.on_depth_fail, Update::invert),
                    "the draw's operation, blend mode, depth test or stencil state is unknown");
}

void check_geometry(const DrawCall& call) {
    if (call.pipeline == nullptr || call.pipeline->is_screen_space) {
        require_of_draw(call.geometry != nullptr, "the draw has no geometry");
        const auto corners = static_cast<unsigned>(call.geometry->topology);
        require_of_draw(corners >= 1 && corners <= 3, "the geometry's topology is unknown");
        require_of_draw(call.geometry->primitives <= UINT64_MAX / corners,
                        "the geometry has too many primitives");
    }
    const Pipeline pipeline = pipeline_of(call);
    check_pipeline(pipeline);
    if (!call.indices) {
        return;
    }
    const auto [address, size, resource] = *call.indices;
    require_of_draw(size == 2 || size == 4,
                    "an index has " + std::to_string(size) + " bytes; expected 2 or 4");
    require_of_draw(address % size == 0, "the address of the indices is not a multiple of their size");
    const std::uint64_t room = (UINT64_MAX - address) / size;
    require_of_draw(pipeline.range.first <= room && pipeline.range.count <= room - pipeline.range.first,
                    "the indices pass the end of the address space");
}

} // namespace

void check_draw(const DrawCall& call) {
    check_geometry(call);
    check_enumerators(call.state);
    check_targets(call.state);
}

} // namespace durango::detail
