/// Finds writes to bytes that another agent's work reads, between that work's submission and its end.
/// GPU queues order their own sharing with barriers and atomics, so two of them never count.
#pragma once

#include <durango/core/observer.hpp>
#include <durango/hazards/hazard.hpp>
#include <durango/hazards/line_map.hpp>
#include <durango/runtime/jobs.hpp>

#include <forward_list>

namespace durango::detail {

class Overwrites {
public:
    Overwrites(const Jobs& jobs, IncidentHandler report) : jobs_(jobs), report_(std::move(report)) {}

    /// Remembering every access would be slow, so it watches only the resources that it is told of.
    void watch(ResourceId resource);
    bool watches(ResourceId resource) const { return resource < watched_.size() && watched_[resource]; }

    /// Takes an agent's own read or write. Returns the bytes that it has reported.
    ByteMask on_access(const MemoryEvent& event, std::uint64_t line);

private:
    struct Access {
        ByteMask bytes;
        Time time;
        Party party;
        JobId job;
        Holder holder;
        bool writes;
    };

    const Jobs& jobs_;
    IncidentHandler report_;
    std::vector<bool> watched_;
    LineMap<std::forward_list<Access>> lines_;
};

} // namespace durango::detail
