/// Matches the inputs of one graphics stage with what the stage before it, or the draw, supplies.
#pragma once

#include <durango/isa/code_object.hpp>

namespace durango::detail {

/// A semantic matches in any letter case, and with or without a final 0. The name in the source matches
/// exactly.
bool is_called(const isa::Varying& varying, const std::string& name);

/// Its semantic, or else its name.
const std::string& label_of(const isa::Varying& varying);
/// For messages: their labels, or "none".
std::string list_varyings(const std::vector<isa::Varying>& varyings);

/// The output that feeds `input`: by semantic if both stages have semantics, and otherwise by location. Null
/// if there is none. Throws `InputError` if it has too few components, or another type.
const isa::Varying* find_source(const isa::Varying& input, const std::vector<isa::Varying>& outputs);

} // namespace durango::detail
