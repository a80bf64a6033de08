/// The `ShaderCopy` of a watched shader. It compares the waves' uses of the LDS itself, since those concern
/// no other group. Their other accesses and their barriers it records, and replays them at `commit`.
#pragma once

#include <durango/links/shader_copy.hpp>
#include <durango/races/shader_accesses.hpp>

namespace durango::detail {

/// Only `commit` uses the footprint and the accesses, which are the original's.
std::unique_ptr<ShaderCopy> watch_copy(std::unique_ptr<ShaderCopy> copy, const CodePlace& code,
                                       Footprint& footprint, ShaderAccesses& accesses);

} // namespace durango::detail
