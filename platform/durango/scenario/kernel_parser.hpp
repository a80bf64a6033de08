#pragma once

#include <durango/scenario/field.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// One entry of `kernels`. Its buffers are the resources, by index, and after them the scratch memory.
NamedKernel read_kernel(const Field& entry, const std::vector<Resource>& resources);

} // namespace durango::detail
