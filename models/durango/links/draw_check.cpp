#include <durango/links/draw_check.hpp>

#include <durango/core/input_error.hpp>
#include <durango/links/pipeline.hpp>
#include <durango/links/target_blend.hpp>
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
    require_of_draw(is_power_of_two(format.bytes) && format.packing == Packing::separate,
                    std::string("its format is ") + format.name + ", which no target can have");
    require_of_draw(surface.width() >= first.surface->width() && surface.height() >= first.surface->height(),
                    "it is smaller than the first target");
    // No pixel may cross a cache line.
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

void check_blend(const RenderState& state, unsigned target) {
    const TargetBlend blend = blend_of(state, target);
    for (const BlendEquation& equation : {blend.color, blend.alpha}) {
        require_of_draw(std::max(equation.source, equation.destination) <=
                                BlendFactor::inverse_second_source_alpha &&
                            equation.operation <= BlendOperation::max,
                        "a blend factor or operation is unknown");
    }
    require_of_draw(!uses_second_source(blend) || state.colors.size() == 1,
                    "it blends with a second source; expected a draw with one colour target");
    const Format& format = state.colors[target].surface->format();
    require_of_draw(
        !has_integers(format) || (!is_blending(blend) && state.operation != RenderState::Operation::resolve),
        std::string("its format is ") + format.name + "; integers can be neither blended nor resolved");
}

void check_targets(const RenderState& state) {
    require_of_draw(!state.colors.empty() || state.depth, "the draw has no colour or depth target");
    require_of_draw(state.colors.size() <= RenderState::most_targets,
                    "the draw has " + std::to_string(state.colors.size()) +
                        " colour targets; expected at most " + std::to_string(RenderState::most_targets));
    const bool resolves = state.operation == RenderState::Operation::resolve;
    require_of_draw(!resolves || state.colors.size() == 2, "a resolve needs two colour targets");
    require_of_draw(state.target_blends.empty() || state.target_blends.size() == state.colors.size(),
                    "the draw has " + std::to_string(state.target_blends.size()) +
                        " blend states; expected one for each colour target");
    const RenderTarget& first = state.colors.empty() ? *state.depth : state.colors.front();
    for (unsigned index = 0; index < state.colors.size(); ++index) {
        at_place("colour target " + std::to_string(index), [&] {
            check_target(state.colors[index], first, false);
            check_blend(state, index);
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
            require_of_draw((!state.stencil && !state.back_stencil) || surface.stencil(),
                            "it has no stencil; expected a format such as d24s8");
        });
    }
}

void check_enumerators(const RenderState& state) {
    const auto is_known = [](const std::optional<RenderState::Stencil>& stencil) {
        constexpr auto last = RenderState::Stencil::Update::decrement_wrap;
        return !stencil ||
               (is_enumerator(stencil->test, Comparison::never) && is_enumerator(stencil->on_pass, last) &&
                is_enumerator(stencil->on_depth_fail, last) && is_enumerator(stencil->on_fail, last));
    };
    require_of_draw(is_enumerator(state.operation, RenderState::Operation::resolve) &&
                        is_enumerator(state.blend, RenderState::Blend::multiply) &&
                        is_enumerator(state.depth_test, Comparison::never) && is_known(state.stencil) &&
                        is_known(state.back_stencil),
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
    if (call.pipeline == nullptr || call.pipeline->rasterises) {
        check_targets(call.state);
    }
}

} // namespace durango::detail
