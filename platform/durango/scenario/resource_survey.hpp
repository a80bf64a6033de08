/// Finds how a scenario's steps use each resource, from which its `BufferUsage` is set.
#pragma once

#include <durango/scenario/scenario.hpp>

#include <set>

namespace durango::detail {

struct ResourceSurvey {
    explicit ResourceSurvey(const ScenarioData& scenario);
    /// Of one step, with those inside it.
    ResourceSurvey(const ScenarioData& scenario, const Step& step);

    std::set<std::size_t> written;
    /// Those that a CPU, a DMA engine or the display may use while other work does.
    std::set<std::size_t> shared;
    /// Those that something besides a render back end reads.
    std::set<std::size_t> read_uncompressed;
    /// Those that `map_pages` or `unmap_pages` changes.
    std::set<std::size_t> remapped;
    /// The compiled kernels that run.
    std::set<std::size_t> kernels;
};

} // namespace durango::detail
