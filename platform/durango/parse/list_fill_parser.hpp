/// An `init` or an `expect` that lists its numbers: `{words: LIST}`, or `shorts`, `bytes` or `floats`.
#pragma once

#include <durango/input/field.hpp>

namespace durango::detail {

/// The bytes, if the fill is of that kind.
std::optional<std::string> read_list_fill(const Field& fill);

} // namespace durango::detail
