#pragma once

#include <durango/texture/tap_list.hpp>

namespace durango::detail {

/// Adds a lane's texels in `mip`, which `taps` has in use. Filtering continues on the neighbouring faces. At
/// a corner, three texels share the weight of the missing fourth.
void add_cube_taps(const ImageRequest& request, unsigned lane, unsigned mip, bool is_linear, float weight,
                   TapList& taps);

} // namespace durango::detail
