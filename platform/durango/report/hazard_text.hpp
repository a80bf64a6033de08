/// Hazards and needless flushes in words.
#pragma once

#include <durango/results/run_results.hpp>

namespace durango::detail {

/// What happened, and how to fix it. `cause` is from `RunResults::cause_of`.
std::string explain(const Hazard& hazard, const Race* cause);
std::string explain(const UnneededFlush& flush);

} // namespace durango::detail
