/// LLVM 15's code generator for this GPU makes wrong code from a few forms of IR. The kernel soak found them,
/// and this rewrites them into forms that it gets right.
#pragma once

#include <string>

namespace durango::detail {

/// Part of the cache's keys. Raise it with any change to how IR is rewritten, here or for OpenCL C.
constexpr const char* ir_changes_version = "10";

/// An option for the code generator. The pass moves a use of a loop's counter to after the loop, where the
/// SGPR has the last value of the whole wave and not that of each thread.
constexpr const char* no_machine_sinking = "-disable-machine-sink";

/// For optimised IR, on its way to the code generator.
std::string avoid_llvm_faults(const std::string& text);

} // namespace durango::detail
