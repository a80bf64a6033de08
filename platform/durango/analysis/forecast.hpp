/// Combines the limits of all agents into the time of a run or a step, as it is and with each parameter
/// relieved. The counters do not say which limits overlap. So the exponent of `overlapped` is chosen to give
/// the time that was measured, and is taken to stay the same under a relief.
#pragma once

#include <durango/analysis/limits.hpp>

namespace durango::detail {

struct Forecast {
    /// As a share of the elapsed time. For the rest, no limit holds the work up.
    Estimate explained;
    /// Of all agents, with their times as shares too.
    std::vector<Limit> limits;
};

/// `everyone` includes the agents whose time does not matter, such as those in the background.
Forecast forecast(std::vector<Counters> agents, const Counters& everyone, const Reliefs& machine,
                  double spans);

} // namespace durango::detail
