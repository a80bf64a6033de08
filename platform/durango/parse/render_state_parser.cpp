#include <durango/parse/render_state_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/links/target_blend.hpp>
#include <durango/parse/render_state_keys.hpp>
#include <durango/parse/surface_parser.hpp>

namespace durango::detail {
namespace {

/// Direct3D 11's bounds.
constexpr double farthest_viewport_edge = 32767;

// These three leave the value as it is if the key is missing.

template <class Value>
void update_choice(const Fields& fields, const std::string& key, const Choices<Value>& choices,
                   Value& value) {
    value = fields.find(key) ? fields[key].choice(choices) : value;
}

template <class Whole>
void update_whole(const Fields& fields, const std::string& key, std::uint64_t max, Whole& value) {
    value = fields.find(key) ? static_cast<Whole>(read_constant(fields[key], 0, max)) : value;
}

void update_real(const Fields& fields, const std::string& key, double min, double max, float& value) {
    value = fields.find(key) ? read_real(fields[key], min, max) : value;
}

Viewport read_viewport(const Field& field, const Surface::Description& target) {
    const Fields fields = field.fields(viewport_keys());
    Viewport viewport{0, 0, static_cast<float>(target.width), static_cast<float>(target.height)};
    update_real(fields, "x", -farthest_viewport_edge, farthest_viewport_edge, viewport.x);
    update_real(fields, "y", -farthest_viewport_edge, farthest_viewport_edge, viewport.y);
    update_real(fields, "width", 0, farthest_viewport_edge, viewport.width);
    update_real(fields, "height", 0, farthest_viewport_edge, viewport.height);
    update_real(fields, "min_depth", 0, 1, viewport.min_depth);
    update_real(fields, "max_depth", 0, 1, viewport.max_depth);
    return viewport;
}

Scissor read_scissor(const Field& field, const Surface::Description& target) {
    const Fields fields = field.fields(scissor_keys());
    Scissor scissor{0, 0, target.width, target.height};
    for (const auto& [key, value] :
         {std::pair{"x", &scissor.x}, std::pair{"y", &scissor.y}, std::pair{"width", &scissor.width},
          std::pair{"height", &scissor.height}}) {
        update_whole(fields, key, Surface::Description::largest_edge, *value);
    }
    return scissor;
}

DepthBias read_depth_bias(const Field& field) {
    if (!field.is_map()) {
        return {read_real(field)};
    }
    const Fields fields = field.fields(depth_bias_keys());
    const auto real = [&](const std::string& key) { return fields.find(key) ? read_real(fields[key]) : 0; };
    return {real("constant"), real("slope"), real("clamp")};
}

RenderState::Stencil read_stencil(const Fields& fields, RenderState::Stencil stencil) {
    const auto updates = stencil_updates();
    update_choice(fields, "test", comparisons(), stencil.test);
    update_choice(fields, "pass", updates, stencil.on_pass);
    update_choice(fields, "fail", updates, stencil.on_fail);
    update_choice(fields, "depth_fail", updates, stencil.on_depth_fail);
    update_whole(fields, "reference", UINT8_MAX, stencil.reference);
    update_whole(fields, "read_mask", UINT8_MAX, stencil.read_mask);
    update_whole(fields, "write_mask", UINT8_MAX, stencil.write_mask);
    return stencil;
}

unsigned read_write_mask(const Field& field) {
    unsigned mask = 0;
    for (const char letter : field.text()) {
        const std::size_t channel = std::string_view("rgbaRGBA").find(letter);
        if (channel == std::string_view::npos) {
            field.fail("expected some of the letters r, g, b and a, got " + in_quotes(field.text()));
        }
        mask |= 1U << channel % 4;
    }
    return mask;
}

BlendEquation read_equation(const Fields& fields, BlendEquation equation) {
    const Choices<BlendFactor> factors = blend_factors();
    update_choice(fields, "source", factors, equation.source);
    update_choice(fields, "destination", factors, equation.destination);
    update_choice(fields, "operation", blend_operations(), equation.operation);
    return equation;
}

TargetBlend read_target_blend(const Field& field, unsigned write_mask) {
    if (!field.is_map()) {
        RenderState named;
        named.blend = field.choice(blend_names());
        named.write_mask = write_mask;
        return blend_of(named, 0);
    }
    const Fields fields = field.fields(target_blend_keys());
    const BlendEquation color = read_equation(fields, {});
    return {color,
            fields.find("alpha") ? read_equation(fields["alpha"].fields(blend_equation_keys()), color)
                                 : color,
            fields.find("write_mask") ? read_write_mask(fields["write_mask"]) : write_mask};
}

/// A value for all targets, or a list with one for each.
Field for_target(const Field& field, std::size_t target, std::size_t targets) {
    const std::vector<Field> items = field.items();
    if (field.is_list() && items.size() != targets) {
        field.fail("expected one for all targets, or a list of " + std::to_string(targets));
    }
    return field.is_list() ? items[target] : field;
}

} // namespace

RasterState read_raster_state(const Fields& fields, const Surface::Description& target) {
    RasterState raster;
    if (const auto viewport = fields.find("viewport")) {
        raster.viewport = read_viewport(*viewport, target);
    }
    if (const auto scissor = fields.find("scissor")) {
        raster.scissor = read_scissor(*scissor, target);
    }
    if (const auto bias = fields.find("depth_bias")) {
        raster.depth_bias = read_depth_bias(*bias);
    }
    raster.cull = fields.choice("cull", cull_modes());
    raster.front_is_clockwise = fields.choice("front", front_windings());
    raster.is_wireframe = fields.parse("wireframe", parse_flag).value_or(false);
    raster.clips_depth = fields.parse("depth_clip", parse_flag).value_or(true);
    return raster;
}

void read_depth_and_stencil(const Fields& fields, RenderState& state) {
    state.depth_test = fields.choice("depth_test", comparisons());
    state.writes_depth = fields.parse("depth_write", parse_flag).value_or(true);
    if (const auto stencil = fields.find("stencil")) {
        const Fields front = stencil->fields(stencil_keys());
        state.stencil = read_stencil(front, {});
        if (const auto back = front.find("back")) {
            state.back_stencil = read_stencil(back->fields(stencil_face_keys()), *state.stencil);
        }
    }
}

void read_blending(const Fields& fields, std::size_t targets, RenderState& state) {
    const std::optional<Field> blend = fields.find("blend");
    const std::optional<Field> mask = fields.find("write_mask");
    if ((blend && (blend->is_map() || blend->is_list())) || (mask && mask->is_list())) {
        if (targets == 0) {
            fields.refuse({"blend", "write_mask"}, "has no effect without 'target'");
        }
        for (std::size_t target = 0; target < targets; ++target) {
            const unsigned channels =
                mask ? read_write_mask(for_target(*mask, target, targets)) : state.write_mask;
            state.target_blends.push_back(
                blend ? read_target_blend(for_target(*blend, target, targets), channels)
                      : TargetBlend{{}, {}, channels});
        }
    } else {
        state.blend = blend ? blend->choice(blend_names()) : state.blend;
        state.write_mask = mask ? read_write_mask(*mask) : state.write_mask;
    }
    if (const auto constant = fields.find("blend_constant")) {
        state.blend_constant = read_color(*constant);
    }
    update_whole(fields, "sample_mask", UINT32_MAX, state.sample_mask);
    state.per_sample = fields.parse("per_sample", parse_flag).value_or(false);
    state.alpha_to_mask = fields.parse("alpha_to_mask", parse_flag).value_or(false);
}

} // namespace durango::detail
