/// Compares a run's results with what its scenario expects.
#pragma once

#include <durango/results/run_results.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// Compares each expectation with its metric. Throws `InputError` for an unknown metric or a bad bound, so
/// calling it on the measurements of a machine that has not run yet validates them.
std::vector<ExpectationResult> evaluate(const std::vector<Expectation>& expectations,
                                        const Measurements& measured);

/// Marks the hazards that were expected, and lists the expected ones that did not occur.
void match_hazards(const std::vector<ExpectedHazard>& expected, RunResults& results);

/// Likewise for races, of which each that is not expected fails the run.
void match_races(const std::vector<ExpectedRace>& expected, RunResults& results);

} // namespace durango::detail
