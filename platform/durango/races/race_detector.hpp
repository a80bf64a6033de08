/// Finds races by happens-before, so whether or not this run's timing let them do harm. It needs no timing.
///
/// A command collects its `Footprint` while it runs. When it ends, `AccessHistory` checks that against the
/// commands that ended earlier. `WatchedShader` compares the waves and groups within a command.
#pragma once

#include <durango/races/access_history.hpp>
#include <durango/races/footprint.hpp>

#include <deque>

namespace durango::detail {

class RaceDetector {
public:
    struct ResourceFacts {
        bool is_tracked; // otherwise nothing ever writes it
        bool is_placed;
    };
    using FactsOf = std::function<ResourceFacts(ResourceId)>;

    RaceDetector(const PageTable& page_table, FactsOf facts, RaceLog::Locate locate)
        : pages(page_table), facts_of(std::move(facts)), log(std::move(locate)), history(page_table, log) {}

    Timeline& add_timeline() { return timelines_.emplace_back(timelines_.size()); }

    std::uint64_t next_turn() { return ++turns_; }

    /// The result lasts until `close`.
    Footprint& open(Timeline& timeline, Task::Origin origin);
    /// Moves what the command has done so far into the history.
    void commit(Footprint& footprint);
    void close(Footprint& footprint);

    /// The commands that have ended, up to the first of each timeline that has not.
    VectorClock ended() const;

    /// A fence packet has started, and later has ended. A wait may see its value in between.
    void begin_fence_write(const Task& task, std::uint64_t address, std::uint32_t value);
    void end_fence_write(const Task& task, std::uint64_t address);
    /// What a wait knows once the word at the address has the value.
    VectorClock clock_of_fence(std::uint64_t address, std::uint32_t value);

    /// What a `map` of the range knows: the ends of the GPU's commands that use it, if they were sure to be
    /// submitted before it.
    VectorClock clock_of_users(AddressRange range, const Task& map) const;

    /// Both first commit the commands that are still running.
    std::vector<Race> findings();
    std::set<std::size_t> needed_flushes();

    const PageTable& pages;
    const FactsOf facts_of;
    RaceLog log;
    AccessHistory history;

private:
    struct FenceWord {
        Releases released;
        std::vector<std::pair<const Task*, std::uint32_t>> in_flight;
        bool is_awaited = false;
    };

    void commit(FootprintPart& part);
    void commit(std::vector<TargetUse>& targets, const Task& holder);
    void commit_all();

    std::uint64_t turns_ = 0;
    std::deque<Timeline> timelines_;
    std::map<std::pair<std::size_t, std::uint64_t>, Footprint> open_; // by timeline and number
    std::map<std::uint64_t, FenceWord> fences_;
};

} // namespace durango::detail
