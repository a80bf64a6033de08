#pragma once

#include <durango/core/random.hpp>
#include <durango/soc/soc_config.hpp>

namespace durango {

/// Jitters every latency by up to a factor of two, and shrinks about half of the queues, some to one entry.
/// A correct workload gives the same bytes on the result.
void perturb(SocConfig& config, Random random);

} // namespace durango
