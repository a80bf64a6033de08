#include <durango/races/timeline.hpp>

namespace durango::detail {

void VectorClock::raise(std::size_t timeline, std::uint64_t number) {
    numbers_.resize(std::max(numbers_.size(), timeline + 1));
    numbers_[timeline] = std::max(numbers_[timeline], number);
}

void VectorClock::join(const VectorClock& other) {
    for (std::size_t timeline = other.numbers_.size(); timeline-- > 0;) {
        raise(timeline, other[timeline]);
    }
}

bool VectorClock::includes(const VectorClock& other) const {
    for (std::size_t timeline = 0; timeline < other.numbers_.size(); ++timeline) {
        if ((*this)[timeline] < other[timeline]) {
            return false;
        }
    }
    return true;
}

VectorClock Task::end_clock() const {
    VectorClock clock = started_after;
    clock.raise(timeline, number);
    return clock;
}

VectorClock Timeline::Position::clock() const {
    VectorClock clock = last ? last->end_clock() : VectorClock{};
    clock.join(*submitted_after);
    return clock;
}

VectorClock Timeline::known() const {
    VectorClock clock = started_after_;
    clock.join(*submitted_after_);
    return clock;
}

void Timeline::submit_after(const VectorClock& clock) {
    if (!submitted_after_->includes(clock)) {
        auto joined = std::make_shared<VectorClock>(*submitted_after_);
        joined->join(clock);
        submitted_after_ = std::move(joined);
    }
}

std::shared_ptr<Task> Timeline::submit(Task::Origin origin) {
    auto task = std::make_shared<Task>(Task{origin, index_, last_number() + 1, submitted_after_});
    last_ = task;
    return task;
}

void Timeline::start(Task& task, bool is_exclusive) {
    started_after_.join(*task.submitted_after);
    started_after_.raise(index_, is_exclusive ? task.number - 1 : 0);
    task.started_after = started_after_;
    task.turn = std::max(task.turn, resumed_);
    task.has_started = true;
}

void Timeline::end(Task& task, bool is_exclusive) {
    started_after_.raise(index_, is_exclusive ? task.number : 0);
    task.has_ended = true;
}

void Timeline::acquire(Task& task, const VectorClock& clock) {
    started_after_.join(clock);
    task.started_after.join(clock);
}

void Timeline::after_delay() {
    const std::shared_ptr<Task> delay = submit({});
    start(*delay, true);
    submit_after(delay->end_clock());
}

void Releases::add(std::uint64_t value, const VectorClock& clock) {
    // A wait that is further behind gets a later clock. That can hide a race, but never invents one.
    constexpr std::size_t most_values = 4096;
    if (!clocks_.empty() && value < clocks_.rbegin()->first) {
        clocks_.clear();
    }
    clocks_.try_emplace(value, clock);
    if (clocks_.size() > most_values) {
        const VectorClock oldest = std::move(clocks_.extract(clocks_.begin()).mapped());
        clocks_.begin()->second.join(oldest);
    }
}

const VectorClock* Releases::find(std::uint64_t value) const {
    const auto found = clocks_.lower_bound(value);
    return found != clocks_.end() ? &found->second : nullptr;
}

} // namespace durango::detail
