/// Binds a draw's vertex attributes to the inputs of its compiled vertex shader.
#pragma once

#include <durango/device/pipeline_draw.hpp>
#include <durango/device/stage_inputs.hpp>

namespace durango::detail {

/// Attributes that the shader does not declare are left out. Throws `InputError` for an input without an
/// attribute, and for an attribute that does not suit its input or that a descriptor cannot hold.
StageInputs bind_attributes(const isa::EntryPoint& shader, const std::vector<VertexAttribute>& attributes);

/// The step rate of the attributes that have one. Throws `InputError` if they differ.
unsigned common_step_rate(const std::vector<VertexAttribute>& attributes);

} // namespace durango::detail
