/// How much of a texture a pixel covers, by section 7.18.11 of Direct3D 11.3's functional specification.
#pragma once

#include <array>

namespace durango::detail::isa {

/// The steps in texels that a step across the screen makes, and one down.
using TexelGradients = std::array<std::array<float, 3>, 2>;

struct LevelOfDetail {
    float level = 0;
    unsigned probes = 1;
    std::array<float, 2> probe_step{}; ///< in texels
};

/// With `most_probes` of 1, the level is that of the longer step. Otherwise it is that of the minor axis of
/// the ellipse that the pixel covers, and the probes lie along the major axis.
LevelOfDetail level_of_detail(const TexelGradients& gradients, unsigned most_probes);

} // namespace durango::detail::isa
