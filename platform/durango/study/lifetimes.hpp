/// Finds the resources that one GPU queue needs for only some of its steps, so that they can share ESRAM.
#pragma once

#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// A step, by its index in the stream and then in each `repeat` that it is in. Paths sort in program order.
using StepPath = std::vector<std::size_t>;

struct Lifetime {
    StepPath first;               // the step that first writes it
    std::optional<StepPath> last; // the step that last reads it; none for an output, which is kept
    bool needs_flush = false;     // its last write has not been flushed by then
};

struct Lifetimes {
    std::size_t stream = 0;
    std::map<std::size_t, Lifetime> resources;
};

/// Steps of different queues have no fixed order, so this takes the queue with the most bytes that could
/// share. A resource has no lifetime if it has contents at the start, or anything else uses it.
Lifetimes find_lifetimes(const ScenarioData& scenario);

} // namespace durango::detail
