/// The counters of append and consume buffers. Where the driver has put one into the GDS, a wave changes it
/// once for all its lanes, and after the waves that started before it.
#pragma once

#include <durango/spirv/translation.hpp>

#include <functional>

namespace durango::detail::spirv {

/// Whether the pointer is to a counter, in a stage whose waves the GDS can order.
bool is_orderable_counter(Translation& translation, const Pointer& pointer);
/// Adds the constant `step` for each lane, and returns the value that each finds. `in_memory` does the same
/// for a counter that is not in the GDS.
Operand count_in_order(Translation& translation, const Pointer& counter, Operand step,
                       const std::function<Operand()>& in_memory);
/// Call it after the shader's last instruction.
void finish_ordered_counts(Translation& translation);

} // namespace durango::detail::spirv
