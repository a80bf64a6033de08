/// Divides the time of a round trip among the parameters on its way. The latencies come from the machine, and
/// the share of requests that go each way from the measurement.
#pragma once

#include <durango/analysis/relief.hpp>
#include <durango/results/measurement.hpp>

namespace durango::detail {

enum class LatencyPath {
    none,
    vector, ///< a wave's load or store
    miss,   ///< from a TCP to the L2, and on if it misses
    scalar,
    code,
    memory, ///< from an MCD
    hub,
    packet,
    flush,
    cpu,
    agent, ///< whichever of these a traffic generator's requests take
};

/// For each parameter, its share of the round trip. Time in queues belongs to none of them. `group` is the
/// block that waits.
std::map<std::string, double> divide_latency(LatencyPath path, const std::string& group,
                                             const Measurement& measured, const Reliefs& machine);

} // namespace durango::detail
