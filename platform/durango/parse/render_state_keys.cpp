#include <durango/parse/render_state_keys.hpp>

namespace durango::detail {

Choices<Comparison> comparisons() {
    return {{"less", Comparison::less},
            {"less_equal", Comparison::less_equal},
            {"equal", Comparison::equal},
            {"greater", Comparison::greater},
            {"greater_equal", Comparison::greater_equal},
            {"not_equal", Comparison::not_equal},
            {"always", Comparison::always},
            {"never", Comparison::never}};
}

Choices<RenderState::Stencil::Update> stencil_updates() {
    using Update = RenderState::Stencil::Update;
    return {{"keep", Update::keep},
            {"replace", Update::replace},
            {"zero", Update::zero},
            {"increment", Update::increment},
            {"decrement", Update::decrement},
            {"invert", Update::invert},
            {"increment_wrap", Update::increment_wrap},
            {"decrement_wrap", Update::decrement_wrap}};
}

Choices<RenderState::Blend> blend_names() {
    using Blend = RenderState::Blend;
    return {{"none", Blend::none},
            {"alpha", Blend::alpha},
            {"premultiplied", Blend::premultiplied},
            {"add", Blend::add},
            {"multiply", Blend::multiply}};
}

Choices<BlendFactor> blend_factors() {
    using Factor = BlendFactor;
    return {{"zero", Factor::zero},
            {"one", Factor::one},
            {"source_color", Factor::source_color},
            {"inverse_source_color", Factor::inverse_source_color},
            {"source_alpha", Factor::source_alpha},
            {"inverse_source_alpha", Factor::inverse_source_alpha},
            {"destination_color", Factor::destination_color},
            {"inverse_destination_color", Factor::inverse_destination_color},
            {"destination_alpha", Factor::destination_alpha},
            {"inverse_destination_alpha", Factor::inverse_destination_alpha},
            {"source_alpha_saturate", Factor::source_alpha_saturate},
            {"constant", Factor::constant},
            {"inverse_constant", Factor::inverse_constant},
            {"second_source_color", Factor::second_source_color},
            {"inverse_second_source_color", Factor::inverse_second_source_color},
            {"second_source_alpha", Factor::second_source_alpha},
            {"inverse_second_source_alpha", Factor::inverse_second_source_alpha}};
}

Choices<BlendOperation> blend_operations() {
    return {{"add", BlendOperation::add},
            {"subtract", BlendOperation::subtract},
            {"reverse_subtract", BlendOperation::reverse_subtract},
            {"min", BlendOperation::min},
            {"max", BlendOperation::max}};
}

Choices<RasterState::Cull> cull_modes() {
    using Cull = RasterState::Cull;
    return {{"none", Cull::none}, {"back", Cull::back}, {"front", Cull::front}, {"all", Cull::all}};
}

Choices<bool> front_windings() {
    return {{"counter_clockwise", false}, {"clockwise", true}};
}

const Keys& raster_keys() {
    using namespace form;
    static const Keys keys{
        {"viewport", map(viewport_keys()), "The pixels that clip space covers; by default, the target"},
        {"scissor", map(scissor_keys()), "The pixels that may be drawn; by default, the target"},
        {"cull", one_of(cull_modes()), "The faces that are dropped; none by default"},
        {"front", one_of(front_windings()), "The winding of front faces on the screen"},
        {"wireframe", flag(), "Draws only the edges of triangles"},
        {"depth_bias", either({number(), map(depth_bias_keys())}),
         "As in Direct3D 11. A number is 'constant'"},
        {"depth_clip", flag(), "'false' clamps depths in place of clipping"}};
    return keys;
}

const Keys& viewport_keys() {
    using form::number;
    static const Keys keys{{"x", number(), "The left edge, in pixels"},
                           {"y", number(), "The top edge, in pixels"},
                           {"width", number(), "In pixels; by default, the target's"},
                           {"height", number(), "In pixels; by default, the target's"},
                           {"min_depth", number(), "The depth of the near plane; 0 by default"},
                           {"max_depth", number(), "The depth of the far plane; 1 by default"}};
    return keys;
}

Keys scissor_keys() {
    return select_keys(viewport_keys(), {"x", "y", "width", "height"});
}

const Keys& depth_bias_keys() {
    using form::number;
    static const Keys keys{{"constant", number(), "In the smallest steps of the depth's format"},
                           {"slope", number(), "Is multiplied by the primitive's greatest slope in depth"},
                           {"clamp", number(), "The largest bias; 0 for no limit"}};
    return keys;
}

const Keys& stencil_face_keys() {
    using namespace form;
    static const Keys keys{
        {"test", one_of(comparisons()), "It has the reference on its left; 'always' by default"},
        {"reference", number(), "The value to compare with, and to write"},
        {"read_mask", number(), "The bits that are compared"},
        {"write_mask", number(), "The bits that may be written"},
        {"pass", one_of(stencil_updates()), "The update where both tests pass"},
        {"fail", one_of(stencil_updates()), "The update where the stencil test fails"},
        {"depth_fail", one_of(stencil_updates()), "The update where only the depth test fails"}};
    return keys;
}

Keys stencil_keys() {
    return stencil_face_keys() +
           Keys{{"back", form::map(stencil_face_keys()), "What differs for back faces"}};
}

const Keys& blend_equation_keys() {
    static const Form factor = form::named("blend_factor", [] { return form::one_of(blend_factors()); });
    static const Keys keys{{"source", factor, "The factor of the shader's colour; 'one' by default"},
                           {"destination", factor, "The factor of the target's colour; 'zero' by default"},
                           {"operation", form::one_of(blend_operations()), "How the two are combined"}};
    return keys;
}

Keys target_blend_keys() {
    return blend_equation_keys() + Keys{{"alpha", form::map(blend_equation_keys()), "What differs for alpha"},
                                        {"write_mask", form::text(), "Some of the letters r, g, b and a"}};
}

} // namespace durango::detail
