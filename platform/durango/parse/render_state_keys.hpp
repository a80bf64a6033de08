/// The keys of a `draw` for the rasteriser, for stencil and for blending, and the values that they choose
/// among.
#pragma once

#include <durango/input/keys.hpp>
#include <durango/links/draw.hpp>
#include <durango/links/pipeline_state.hpp>

namespace durango::detail {

Choices<Comparison> comparisons();
Choices<RenderState::Stencil::Update> stencil_updates();
Choices<RenderState::Blend> blend_names();
Choices<BlendFactor> blend_factors();
Choices<BlendOperation> blend_operations();
Choices<RasterState::Cull> cull_modes();
/// Whether a front face is clockwise.
Choices<bool> front_windings();

const Keys& raster_keys();
const Keys& viewport_keys();
Keys scissor_keys();
const Keys& depth_bias_keys();
/// Those for the faces of one side, and those with `back`.
const Keys& stencil_face_keys();
Keys stencil_keys();
const Keys& blend_equation_keys();
Keys target_blend_keys();

} // namespace durango::detail
