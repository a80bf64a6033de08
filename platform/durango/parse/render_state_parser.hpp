/// Reads the keys of a `draw` for the rasteriser, for depth and stencil, and for blending.
#pragma once

#include <durango/input/field.hpp>
#include <durango/links/draw.hpp>
#include <durango/links/pipeline_state.hpp>

namespace durango::detail {

/// `target` gives the size of a viewport or a scissor that leaves it out.
RasterState read_raster_state(const Fields& fields, const Surface::Description& target);

void read_depth_and_stencil(const Fields& fields, RenderState& state);
void read_blending(const Fields& fields, std::size_t targets, RenderState& state);

} // namespace durango::detail
