#pragma once

#include <durango/isa/code_object.hpp>
#include <durango/results/kernel_profile.hpp>

namespace durango::detail {

/// Sums a profile by source line.
KernelProfile profile_by_line(std::string name, const std::shared_ptr<const isa::CodeObject>& code,
                              const isa::EntryPoint& entry, const ShaderProfile& profile);

} // namespace durango::detail
