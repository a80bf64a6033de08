/// Lists everything that may limit one agent, each with the time that it would take if nothing else did. The
/// times are `Estimate`s in GPU clocks. `forecast.hpp` combines them.
#pragma once

#include <durango/analysis/limit_rules.hpp>
#include <durango/analysis/machine_estimates.hpp>

namespace durango::detail {

/// The exponent with which the limits of one subsystem overlap: the slowest counts, and others if they are
/// close.
constexpr double subsystem_exponent = 10;

/// A verdict rests on the causes and the parameters that account for this share of its limit's time.
constexpr double least_share_relied_on = 0.1;

struct Limit {
    Bottleneck what; ///< its share is zero for a window that never filled
    Subsystem subsystem;
    Estimate time;
    bool is_wait;                              ///< its time may be long only because a later stage is slow
    std::vector<std::string_view> set_by = {}; ///< from `parameters_behind_causes()`
};

/// `spans` is how often the work started anew: the times that a step ran.
std::vector<Limit> find_limits(const Counters& counters, const Reliefs& machine, double spans);

} // namespace durango::detail
