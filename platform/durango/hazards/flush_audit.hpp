/// Finds the flushes that a run did not need. For each line that a flush invalidates, it records the copy
/// that the cache would otherwise have kept. The flush was needed if that copy would have made a later access
/// see or write back wrong bytes.
#pragma once

#include <durango/core/observer.hpp>
#include <durango/hazards/hazard.hpp>
#include <durango/hazards/line_map.hpp>
#include <durango/memory/page_table.hpp>
#include <durango/runtime/jobs.hpp>

#include <forward_list>

namespace durango {

/// One flush in a scenario, over all the times that it runs.
struct FlushSite {
    std::string step;
    std::string place;
    std::string agent;
    std::string name;
    std::string resource;

    bool operator<(const FlushSite& other) const {
        return std::tie(place, agent, step, name, resource) <
               std::tie(other.place, other.agent, other.step, other.name, other.resource);
    }
};

struct FlushCost {
    FlushSite site;
    std::uint64_t count = 0;
    Time time;
};

namespace detail {

class FlushAudit {
public:
    explicit FlushAudit(const Jobs& jobs) : jobs_(jobs) {}

    /// For `Job::flush`. It is the same for equal sites, and never 0.
    std::size_t number_of(const FlushSite& site);
    void add_time(std::size_t flush, Time time);
    /// Counts it as needed, for a reason that the events do not show.
    void keep(std::size_t flush) { entries_[flush - 1].needed = true; }

    /// Call for an eviction or an invalidation. `stale` marks the bytes that were stale in the cache.
    void on_drop(const MemoryEvent& event, std::uint64_t line, ByteMask stale);
    /// Call for an agent's own read or write, as opposed to a cache's fill or write-back.
    void on_access(const MemoryEvent& event, std::uint64_t line, const Page& page);

    std::vector<FlushCost> unneeded() const;

private:
    struct Entry {
        FlushCost cost;
        bool needed = false;
    };

    /// A line as a cache would hold it without the flush.
    struct DroppedCopy {
        ByteMask dirty;
        ByteMask stale;
        std::uint32_t flush;
        AgentId agent;
        Holder holder;
    };

    const Jobs& jobs_;
    std::map<FlushSite, std::size_t> numbers_;
    std::vector<Entry> entries_;
    LineMap<std::forward_list<DroppedCopy>> dropped_copies_;
};

} // namespace detail
} // namespace durango
