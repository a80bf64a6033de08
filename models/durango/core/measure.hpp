/// Reads blocks' statistics out as flat, dotted metrics.
#pragma once

#include <durango/core/statistics.hpp>

namespace durango {

using StatisticsList = std::vector<const Statistics*>;

/// One sample for each group, in order of first appearance.
std::vector<Sample> sample_groups(const StatisticsList& blocks, Time elapsed,
                                  const Selection& selection = {});

/// Every metric of `blocks`, with the instances of a group taken together. Rates are over `elapsed`.
std::vector<Reading> measure(const StatisticsList& blocks, Time elapsed, const Selection& selection = {});

/// Null if there is no metric of that name.
const Reading* find_reading(const std::vector<Reading>& readings, const std::string& name);

} // namespace durango
