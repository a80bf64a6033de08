/// What a draw reads and writes outside its shaders.
#pragma once

#include <durango/device/command_list.hpp>
#include <durango/races/footprint.hpp>

namespace durango::detail {

/// Adds the draw's targets, stream outputs and indices. A draw counts as using the whole of a target,
/// whichever pixels it covers.
void add_draw(const DrawDesc& draw, Footprint& footprint);

} // namespace durango::detail
