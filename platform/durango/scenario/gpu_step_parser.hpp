#pragma once

#include <durango/scenario/field.hpp>
#include <durango/scenario/scenario.hpp>

/// The steps of the GPU's queues.
namespace durango::detail {

Dispatch read_dispatch(const Fields& fields, const Scenario& scenario);
/// Without a resource, the whole of the caches.
GpuFlush read_gpu_flush(const Fields& fields, const Scenario& scenario);
Fence read_fence(const Fields& fields, const Scenario& scenario, bool waits);

} // namespace durango::detail
