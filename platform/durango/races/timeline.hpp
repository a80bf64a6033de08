/// Happens-before, by vector clocks. Each queue has a timeline, on which its commands are numbered from 1.
/// One command precedes another only if a chain of barriers, signals, fences and waits makes sure of it.
#pragma once

#include <durango/core/attributes.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

namespace durango::detail {

/// For each timeline, the number up to which its commands are sure to have ended.
class VectorClock {
public:
    std::uint64_t operator[](std::size_t timeline) const {
        return timeline < numbers_.size() ? numbers_[timeline] : 0;
    }

    void raise(std::size_t timeline, std::uint64_t number);
    void join(const VectorClock& other);
    bool includes(const VectorClock& other) const;

private:
    std::vector<std::uint64_t> numbers_;
};

/// One execution of a command.
struct Task {
    /// The text outlives the run.
    struct Origin {
        AgentId agent = 0; // 0 for the host
        std::string_view place = {};
        std::string_view name = {};
    };

    Origin origin;
    std::size_t timeline;
    std::uint64_t number;
    std::shared_ptr<const VectorClock> submitted_after;
    /// When it was submitted, or a fence wait before it ended, among all commands. Only advice uses this.
    std::uint64_t turn = 0;
    VectorClock started_after = {};
    bool has_started = false;
    bool has_ended = false;
    std::size_t flush = 0; // for a flush, its number from `FlushAudit::number_of`

    bool precedes(const Task& later) const { return later.started_after[timeline] >= number; }

    /// What is known once it and the earlier commands of its timeline have ended.
    VectorClock end_clock() const;
};

class Timeline {
public:
    /// The place after the commands that have been submitted so far.
    struct Position {
        std::shared_ptr<const Task> last;
        std::shared_ptr<const VectorClock> submitted_after;

        /// Call it when those commands have ended.
        VectorClock clock() const;
    };

    explicit Timeline(std::size_t index) : index_(index) {}

    std::size_t index() const { return index_; }
    std::uint64_t last_number() const { return last_ ? last_->number : 0; }
    Position position() const { return {last_, submitted_after_}; }
    /// What is known now, without waiting for any command.
    VectorClock known() const;

    /// Orders the commands that are submitted from now on after the clock.
    void submit_after(const VectorClock& clock);
    std::shared_ptr<Task> submit(Task::Origin origin);

    /// Commands start in order. An exclusive one starts when all earlier ones have ended, and ends before the
    /// next starts.
    void start(Task& task, bool is_exclusive);
    void end(Task& task, bool is_exclusive);
    /// The newest command that has started waits for the clock, and holds up the later ones.
    void acquire(Task& task, const VectorClock& clock);

    /// A wait for a fence has ended, so the commands behind it count as submitted in this turn.
    void resume(std::uint64_t turn) { resumed_ = turn; }

    /// A delay has ended. It waited for the earlier commands, and what follows is submitted at a time that no
    /// other timeline can rely on.
    void after_delay();

private:
    std::size_t index_;
    std::shared_ptr<const Task> last_;
    std::shared_ptr<const VectorClock> submitted_after_ = std::make_shared<VectorClock>();
    VectorClock started_after_;
    std::uint64_t resumed_ = 0;
};

/// The rising values that a fence or the count of a signal has had, each with its writer's clock.
class Releases {
public:
    /// A value below the newest starts afresh. One equal to it changes nothing: a wait for it needs only the
    /// first.
    void add(std::uint64_t value, const VectorClock& clock);
    /// The clock of the first value that is at least this, or null.
    const VectorClock* find(std::uint64_t value) const;

private:
    std::map<std::uint64_t, VectorClock> clocks_;
};

} // namespace durango::detail
