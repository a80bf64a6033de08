#pragma once

#include <durango/sampling/timing_sampler.hpp>
#include <durango/soc/soc.hpp>

namespace durango::detail {

/// Builds a sampler in the module that is being constructed, and connects it to the SoC. It needs a port into
/// the L2 of its own.
std::shared_ptr<TimingSampler> attach_sampler(Soc& soc, const SocConfig& machine, TargetPort& l2,
                                              std::function<Time()> quiet_until);

} // namespace durango::detail
