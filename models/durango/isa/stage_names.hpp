/// The names of the shader stages, in options and messages.
#pragma once

#include <durango/core/names.hpp>
#include <durango/isa/code_object.hpp>

namespace durango::detail {

const Choices<isa::Stage>& stage_names();

} // namespace durango::detail
