/// The blend state that applies to one colour target, in whichever way the draw gives it.
#pragma once

#include <durango/links/draw.hpp>

namespace durango::detail {

/// Only a draw blends or masks; a clear or a resolve replaces whole pixels.
TargetBlend blend_of(const RenderState& state, unsigned target);

/// False if both equations replace the destination, which turns blending off.
bool is_blending(const TargetBlend& blend);
bool uses_second_source(const TargetBlend& blend);

} // namespace durango::detail
