#pragma once

namespace durango {

enum class Timing {
    full,
    off,     ///< shaders only compute their data, much faster. No time, metric or hazard is then meaningful
    sampled, ///< all work computes its data, a part is timed, and the rest is estimated. No hazard is seen
};

} // namespace durango
