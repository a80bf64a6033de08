#include <durango/links/target_blend.hpp>

namespace durango::detail {

TargetBlend blend_of(const RenderState& state, unsigned target) {
    using Blend = RenderState::Blend;
    using Factor = BlendFactor;
    if (state.operation != RenderState::Operation::draw) {
        return {};
    }
    if (target < state.target_blends.size()) {
        return state.target_blends[target];
    }
    const BlendEquation equation = state.blend == Blend::none  ? BlendEquation{}
                                   : state.blend == Blend::add ? BlendEquation{Factor::one, Factor::one}
                                   : state.blend == Blend::multiply
                                       ? BlendEquation{Factor::zero, Factor::source_color}
                                       : BlendEquation{Factor::one, Factor::inverse_source_alpha};
    TargetBlend blend{equation, equation, state.write_mask};
    blend.color.source = state.blend == Blend::alpha ? Factor::source_alpha : equation.source;
    return blend;
}

bool is_blending(const TargetBlend& blend) {
    const auto replaces = [](const BlendEquation& equation) {
        return equation.source == BlendFactor::one && equation.destination == BlendFactor::zero &&
               equation.operation == BlendOperation::add;
    };
    return !replaces(blend.color) || !replaces(blend.alpha);
}

bool uses_second_source(const TargetBlend& blend) {
    return std::max({blend.color.source, blend.color.destination, blend.alpha.source,
                     blend.alpha.destination}) >= BlendFactor::second_source_color;
}

} // namespace durango::detail
