/// The work that has been submitted and has not ended, with the memory that it uses.
#pragma once

#include <durango/core/attributes.hpp>
#include <durango/core/line.hpp>
#include <durango/core/units.hpp>

#include <functional>
#include <map>
#include <vector>

namespace durango {

namespace detail {
class Footprint;
}

struct Job {
    struct Use {
        AddressRange range;
        bool writes = false;
    };

    Time since; ///< Submission time. A later write to memory that the job reads is an `overwrite_in_use`
                ///< hazard
    std::vector<Use> uses;
    std::size_t flush = 0; ///< for a flush, its number from `FlushAudit::number_of`
    detail::Footprint* footprint =
        nullptr; ///< where its shaders note their accesses, if races are looked for
};

class Jobs {
public:
    /// The result is never 0.
    JobId open(Job job);
    void close(JobId id);

    /// Null once it has been closed.
    Job* find(JobId id);
    const Job* find(JobId id) const;
    bool empty() const { return open_.empty(); }

    /// Calls `action` when every job that now uses some of `range` has been closed; at once if there is none.
    void when_done_with(AddressRange range, std::function<void()> action);

private:
    struct Waiter {
        std::vector<JobId> jobs;
        std::function<void()> action;
    };

    std::map<JobId, Job> open_;
    std::vector<Waiter> waiters_;
    JobId last_ = 0;
};

} // namespace durango
