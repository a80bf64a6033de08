/// Chooses the one limit that every report names for a run or a step; docs/results.md has the method.
#pragma once

#include <durango/analysis/limits.hpp>

namespace durango::detail {

/// Sets the measurement's `verdict`, and its `bottlenecks` with the verdict's first. It has its metrics.
void add_verdict(std::vector<Limit> limits, const Reliefs& machine, Measurement& measured);

} // namespace durango::detail
