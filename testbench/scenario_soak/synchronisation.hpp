/// The waits and barriers before each operation, and a model of what they order. The model is a graph, and
/// shares no code with the simulator's race detector.
#pragma once

#include "plan.hpp"

#include <set>

namespace durango::soak {

struct Synchronisation {
    std::vector<std::size_t> signals; ///< the operations whose signals its stream waits for
    std::vector<std::size_t> fences;  ///< and those whose fences its queue waits for
    bool has_barrier = false;
};

/// Removes one wait or barrier without which two operations are sure to race. `choice` picks among those.
/// Returns the regions that are then raced on; none if there is no such wait or barrier.
std::set<std::size_t> remove_needed_step(const std::vector<Operation>& operations,
                                         std::vector<Synchronisation>& before, std::uint64_t choice);

} // namespace durango::soak
