/// Lists everything that may limit one agent, each with the time that it would take if nothing else did. The
/// times are `Estimate`s in GPU clocks. `forecast.hpp` combines them.
#pragma once

#include <durango/analysis/limit_rules.hpp>
#include <durango/analysis/machine_estimates.hpp>

namespace durango::detail {

/// The exponent with which the limits of one subsystem overlap: the slowest counts, and others if they are
/// close.
constexpr double subsystem_exponent = 10;

struct Limit {
    Bottleneck what; ///< its share is zero for a window that never filled
    Subsystem subsystem;
    Estimate time;
    bool is_wait; ///< its time may be long only because a later stage is slow
};

/// `spans` is how often the work started anew: the times that a step ran.
std::vector<Limit> find_limits(const Counters& counters, const Reliefs& machine, double spans);

} // namespace durango::detail
