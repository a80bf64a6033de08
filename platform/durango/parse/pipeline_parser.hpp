/// The compiled shaders of a `draw`, with their arguments and their vertices, and its rasteriser state.
#pragma once

#include <durango/parse/scenario_draft.hpp>

namespace durango::detail {

/// Sets the draw's kernels, and its `pipeline` if it needs one. Returns whether the vertex shader is
/// compiled: the pipeline then has the geometry too.
bool read_pipeline(const Fields& fields, const Surface::Description& target, ScenarioDraft& scenario,
                   Draw& draw);

} // namespace durango::detail
