#pragma once

#include <durango/parse/scenario_draft.hpp>

/// The steps of the GPU's queues.
namespace durango::detail {

Dispatch read_dispatch(const Fields& fields, ScenarioDraft& scenario);
/// Without a resource, the flush covers everything in the caches.
GpuFlush read_gpu_flush(const Fields& fields, const ScenarioData& scenario);
FenceStep read_fence(const Fields& fields, const ScenarioData& scenario, bool waits);

} // namespace durango::detail
