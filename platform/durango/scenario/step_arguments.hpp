#pragma once

#include <durango/runtime/shader_arguments.hpp>
#include <durango/scenario/extent.hpp>

namespace durango::detail {

/// What a step gives a compiled kernel. A `MemoryArgument` gets its resource and its addresses from
/// `extents`, when the step runs.
struct StepArguments {
    ArgumentValues values;
    std::map<std::string, Extent> extents;
};

} // namespace durango::detail
