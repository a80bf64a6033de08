/// Turns a surface into the descriptors through which a shader sees it. Each function throws `InputError` if
/// the surface does not suit what the shader declares.
#pragma once

#include <durango/isa/descriptors.hpp>
#include <durango/runtime/shader_arguments.hpp>

namespace durango::detail {

isa::ImageWords image_descriptor(const isa::Argument& argument, const MemoryArgument& memory);
/// A multisampled texture has this second descriptor. It is null if each sample has a plane of its own.
isa::ImageWords fragment_mask_descriptor(const isa::Argument& argument, const MemoryArgument& memory);

} // namespace durango::detail
