#pragma once

#include <durango/core/statistics.hpp>
#include <durango/soc/soc_config.hpp>

namespace durango::detail {

/// Every metric of a machine, with NAME for the name of an agent, a step or a resource. It builds the
/// machine, so a process can call it once, and can run no trial afterwards.
std::vector<Reading> metric_catalogue(const SocConfig& config = {});

} // namespace durango::detail
