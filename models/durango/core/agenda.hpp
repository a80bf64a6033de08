/// The event queue that drives the blocks. An `Alarm` is a timer that costs much less than an `sc_event`. All
/// alarms under one top-level module share one event queue, which is a single method process. Alarms fire in
/// order of time; those for the same time fire in the order in which they were set.
#pragma once

#include <durango/core/ring.hpp>
#include <durango/core/timing_wheel.hpp>
#include <durango/core/units.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace sc_core {
class sc_object;
}

namespace durango {

namespace detail {

/// The TLM path (forward or backward) that is being called at the moment.
enum class Path { none, forward, backward };

class EventQueue {
public:
    /// The event queue of the hierarchy that `member` is in. Call it during elaboration.
    static std::shared_ptr<EventQueue> of(const sc_core::sc_object& member);

    explicit EventQueue(sc_core::sc_object& root);
    ~EventQueue();

    Time now() const { return running_ ? now_ : now_between_runs(); }

    /// The kernel's time, which timing annotations count from.
    Time kernel_now() const { return running_ ? kernel_now_ : read_kernel_time(); }

    /// Lets alarms up to `limit` fire before the kernel's time reaches them, but never at or after the
    /// kernel's next event. Only the caller of `sc_start` knows a safe limit.
    void run_ahead_until(Time limit) { run_ahead_limit_ = limit; }

    /// If the queue is ahead of the kernel, arranges for `alarm` to fire when the kernel has caught up, and
    /// returns true. Call it before calling a model that goes by `sc_time_stamp`.
    bool defer_if_ahead(Alarm& alarm);

    /// Whether `owner`, or an object below it, has set an alarm that is not a background alarm.
    bool has_alarms_of(const sc_core::sc_object& owner) const;
    /// The same for the whole hierarchy.
    bool has_alarms() const;

    /// Whether anything is scheduled, here or in the kernel, other than background alarms.
    bool has_work() const;

    void schedule(Alarm& alarm, Time time);

    /// Fires `alarm` once, when a model outside this queue next calls a port or sets an alarm.
    void set_on_next_call(Alarm& alarm) { waiting_for_call_.push_back(&alarm); }
    /// The ports call this whenever they are called through their sockets.
    void note_call() {
        if (!running_) {
            on_outside_call();
        }
    }

    /// Calls `sample` at the end of every time step in which something happened. It turns off running ahead.
    void add_sampler(std::function<void()> sample) { samplers_.push_back(std::move(sample)); }

    Path path = Path::none;

private:
    struct Process;

    static Time read_kernel_time();
    static EventQueue* attached_to(sc_core::sc_object& root);
    [[gnu::cold]] Time now_between_runs() const;
    [[gnu::noinline]] void schedule_between_runs(Alarm& alarm, Time time);
    template <class Predicate>
    bool has_alarm(Predicate matches) const;
    bool may_run_ahead_to(Time time) const;
    void run();
    Time next_alarm_time();
    void fire_all_due();
    void wake_at(Time time);
    void on_outside_call();

    bool running_ = false;
    Time now_;
    TimingWheel entries_;
    Time kernel_now_;
    Time run_ahead_limit_;
    Time wake_time_ = never; // of the pending kernel event
    std::vector<Alarm*> deferred_;
    std::vector<Alarm*> waiting_for_call_;
    std::vector<std::function<void()>> samplers_;
    std::unique_ptr<Process> process_;
};

class PathScope {
public:
    PathScope(EventQueue& events, Path path) : event_queue_(events), outer_(events.path) {
        events.path = path;
    }
    PathScope(const PathScope&) = delete;
    PathScope& operator=(const PathScope&) = delete;
    ~PathScope() { event_queue_.path = outer_; }

private:
    EventQueue& event_queue_;
    Path outer_;
};

} // namespace detail

/// Calls an action at a chosen time. Like `sc_event`, it keeps only the earliest pending time.
class Alarm {
public:
    Alarm(sc_core::sc_object& owner, std::function<void()> action)
        : event_queue_(detail::EventQueue::of(owner)), action_(std::move(action)), owner_(owner) {}
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;

    /// A time in the past means now. `never` does nothing.
    void set(Time time) {
        if (time < due_) {
            event_queue_->schedule(*this, time);
        }
    }

    void cancel() { due_ = never; }

    /// A background alarm, such as the display's row timer, fires as usual but does not count as pending
    /// work.
    void set_background(bool is_background) { is_background_ = is_background; }

    /// The current time. Blocks use this, since it may be ahead of `sc_time_stamp`.
    Time now() const { return event_queue_->now(); }

    detail::EventQueue& event_queue() const { return *event_queue_; }
    /// The name of `event_queue` in 0.1.0.
    detail::EventQueue& agenda() const { return event_queue(); }

private:
    friend class detail::EventQueue;

    std::shared_ptr<detail::EventQueue> event_queue_;
    Time due_ = never;
    std::function<void()> action_;
    const sc_core::sc_object& owner_;
    bool is_background_ = false;
};

} // namespace durango
