#pragma once

#include <durango/core/measure.hpp>

namespace durango::detail {

/// The counters of PIX, the console's profiler, as `pix.NAME`. A counter that each CU has shows the busiest.
/// There are none for a machine without a GPU.
std::vector<Reading> pix_counters(const StatisticsList& blocks, const Selection& selection);

} // namespace durango::detail
