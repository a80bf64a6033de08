#pragma once

#include <durango/analysis/results.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// Compares each expectation with its metric. Throws `InputError` for an unknown metric or a bad bound, so
/// calling it on the measurements of a machine that has not run yet validates them.
std::vector<ExpectationResult> evaluate(const std::vector<Expectation>& expectations,
                                        const Measurements& measured);

} // namespace durango::detail
