/// Runs the next groups of a dispatch on several host threads, before they are launched.
///
/// While such a batch runs, the simulation stands still, and the groups change nothing outside their workers.
/// Later, each launch commits its group's effects, but only if all that the group has read is still the same.
/// Otherwise the group runs in the ordinary way. So the results are those of one thread, whatever the groups
/// do, and all choices here affect only the speed.
#pragma once

#include <durango/functional/ahead_worker.hpp>
#include <durango/functional/thread_team.hpp>

#include <atomic>

namespace durango::detail {

class RunAhead {
public:
    RunAhead(UntimedMemory& memory, unsigned threads);

    /// Returns whether the group has run ahead and has now ended. Its slots must have been set.
    bool commit(const GroupLaunch& launch, ResidentGroup& group);

    /// Runs a batch of the groups after one that has ended, if none is left and that is likely to pay.
    void run_after(const GroupLaunch& launch, const ResidentGroup& group);

private:
    /// Where a group's effects are kept.
    struct Place {
        AheadWorker* worker = nullptr; // null if it has not run to its end
        std::size_t index = 0;
    };

    bool is_of_batch(const GroupLaunch& launch) const;
    void end_batch();
    void work(AheadWorker& worker);

    std::mutex memory_mutex_;
    std::vector<std::unique_ptr<AheadWorker>> workers_;

    // The batch.
    GroupLaunch first_;
    std::weak_ptr<void> shader_lifetime_;
    std::vector<Place> places_;
    std::atomic<std::size_t> claimed_ = 0;
    std::atomic<bool> is_closed_ = false; // no worker may take a further group
    std::size_t committed_ = 0;

    // After a batch that was mostly wasted, it pauses for twice as many groups as it did before.
    std::uint64_t last_pause_ = 0;
    std::uint64_t pause_left_ = 0;
    std::size_t batch_limit_;

    ThreadTeam team_; // last, so that its threads end first
};

} // namespace durango::detail
