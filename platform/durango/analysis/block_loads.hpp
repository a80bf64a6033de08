#pragma once

#include <durango/results/measurement.hpp>

namespace durango::detail {

/// How much of the time each block is busy or stalled, and why.
std::vector<BlockLoad> find_loads(const std::vector<Sample>& samples);

} // namespace durango::detail
