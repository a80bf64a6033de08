/// Chooses the one limit that every report names for a run or a step; docs/results.md has the method.
#pragma once

#include <durango/analysis/forecast.hpp>

namespace durango::detail {

/// Sets the measurement's `verdict`, and its `bottlenecks` with the verdict's first.
void add_verdict(const Forecast& forecast, const Counters& counters, const Reliefs& machine,
                 Measurement& measured);

} // namespace durango::detail
