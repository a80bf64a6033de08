#pragma once

#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// Sets every pixel of every mip level in a surface's bytes, and leaves the rest. Of several samples, it sets
/// the first.
void paint(const Surface& surface, const ColorFill& fill, std::string& bytes);

} // namespace durango::detail
