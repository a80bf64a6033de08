/// Derives the state of the fixed-function stages from a draw and from what its shaders declare.
#pragma once

#include <durango/device/command_list.hpp>
#include <durango/device/stage_linker.hpp>

namespace durango::detail {

struct LinkedDraw {
    Pipeline pipeline;
    RenderState state; ///< the draw's, with what its pixel shader implies
    bool tests_depth_late = false;
    LinkedStages stages = {}; ///< none without a compiled vertex shader
};

/// Whether the draw ends with its stream-out, and so needs no target.
bool only_streams_out(const DrawDesc& draw);

/// A draw without a compiled vertex shader must have its `geometry`. Throws `InputError` if the stages do not
/// fit together.
LinkedDraw link_draw(const DrawDesc& draw);

} // namespace durango::detail
