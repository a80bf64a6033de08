#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <durango/core/agenda.hpp>

#include <durango/core/clock.hpp>

#include <systemc>

#include <cmath>
#include <utility>

namespace durango {

Resolution Resolution::of_kernel() {
    return {static_cast<std::uint64_t>(std::llround(1 / sc_core::sc_get_time_resolution().to_seconds()))};
}

namespace detail {
namespace {

using Handle = sc_core::sc_attribute<std::weak_ptr<EventQueue>>;
constexpr const char* handle_name = "durango_event_queue";

/// A slot of about half a nanosecond seldom holds the edges of two clocks.
unsigned slot_bits() {
    const double ticks = 0.6e-9 * static_cast<double>(Resolution::of_kernel().ticks_per_second);
    return static_cast<unsigned>(std::max(0, std::ilogb(ticks)));
}

} // namespace

struct EventQueue::Process {
    explicit Process(sc_core::sc_object& top) : root(top) {}

    sc_core::sc_object& root;
    Handle handle{handle_name};
    sc_core::sc_event wake;
    std::shared_ptr<int> lifetime = std::make_shared<int>();
};

std::shared_ptr<EventQueue> EventQueue::of(const sc_core::sc_object& member) {
    auto* root = const_cast<sc_core::sc_object*>(&member); // the queue is attached to it as an attribute
    while (root->get_parent_object() != nullptr) {
        root = root->get_parent_object();
    }
    if (auto* handle = dynamic_cast<Handle*>(root->get_attribute(handle_name))) {
        return handle->value.lock();
    }
    auto events = std::make_shared<EventQueue>(*root);
    events->process_->handle.value = events;
    return events;
}

EventQueue* EventQueue::attached_to(sc_core::sc_object& root) {
    auto* handle = dynamic_cast<Handle*>(root.get_attribute(handle_name));
    return handle != nullptr ? handle->value.lock().get() : nullptr;
}

EventQueue::EventQueue(sc_core::sc_object& root)
    : entries_(slot_bits()), process_(std::make_unique<Process>(root)) {
    root.add_attribute(process_->handle);
    sc_core::sc_spawn_options options;
    options.spawn_method();
    options.set_sensitivity(&process_->wake);
    // The process outlives the queue if a block's constructor throws and the host carries on.
    const auto run_if_alive = [this, alive = std::weak_ptr(process_->lifetime)] {
        if (!alive.expired()) {
            run();
        }
    };
    sc_core::sc_spawn(run_if_alive, sc_core::sc_gen_unique_name("event_queue"), &options);
}

EventQueue::~EventQueue() {
    process_->root.remove_attribute(handle_name);
}

Time EventQueue::read_kernel_time() {
    return Time{sc_core::sc_time_stamp().value()};
}

Time EventQueue::now_between_runs() const {
    return std::max(now_, read_kernel_time());
}

/// If the alarm already has an entry for a later time, that entry stays and is skipped when it is reached.
[[gnu::noinline]] void EventQueue::schedule(Alarm& alarm, Time time) {
    if (!running_) {
        schedule_between_runs(alarm, time);
    } else if (time > now_) {
        alarm.due_ = time;
        entries_.add({time, &alarm});
    } else if (alarm.due_ != now_) {
        alarm.due_ = now_;
        entries_.add_due({now_, &alarm});
    }
}

void EventQueue::schedule_between_runs(Alarm& alarm, Time time) {
    alarm.due_ = std::max(time, now_between_runs());
    wake_at(alarm.due_);
    entries_.add({alarm.due_, &alarm});
    on_outside_call();
}

void EventQueue::on_outside_call() {
    for (Alarm* alarm : std::exchange(waiting_for_call_, {})) {
        alarm->set(Time{});
    }
    if (!samplers_.empty()) {
        wake_at(now_between_runs());
    }
}

bool EventQueue::defer_if_ahead(Alarm& alarm) {
    if (now() == kernel_now()) {
        return false;
    }
    deferred_.push_back(&alarm);
    if (!running_) {
        wake_at(now_);
    }
    return true;
}

template <class Predicate>
bool EventQueue::has_alarm(Predicate matches) const {
    return std::any_of(deferred_.begin(), deferred_.end(),
                       [&](const Alarm* alarm) { return matches(*alarm); }) ||
           entries_.any_of([&](const TimingWheel::Entry& entry) {
               return entry.alarm->due_ == entry.time && matches(*entry.alarm);
           });
}

bool EventQueue::has_alarms_of(const sc_core::sc_object& owner) const {
    return has_alarm([&](const Alarm& alarm) {
        const sc_core::sc_object* object = &alarm.owner_;
        while (object != nullptr && object != &owner) {
            object = object->get_parent_object();
        }
        return object != nullptr && !alarm.is_background_;
    });
}

bool EventQueue::has_alarms() const {
    return has_alarm([](const Alarm& alarm) { return !alarm.is_background_; });
}

bool EventQueue::has_work() const {
    if (has_alarms()) {
        return true;
    }
    // Two displays in different hierarchies would keep each other running for ever. The kernel does not say
    // whose events are pending, so those of queues with a background alarm are withdrawn while it is asked.
    std::vector<EventQueue*> withdrawn;
    for (sc_core::sc_object* root : sc_core::sc_get_top_level_objects()) {
        EventQueue* other = attached_to(*root);
        if (other != nullptr && other->wake_time_ != never && other->wake_time_ > read_kernel_time() &&
            other->has_alarm([](const Alarm& alarm) { return alarm.is_background_; })) {
            other->process_->wake.cancel();
            withdrawn.push_back(other);
        }
    }
    const bool is_pending = sc_core::sc_pending_activity();
    for (EventQueue* other : withdrawn) {
        other->wake_at(other->wake_time_);
    }
    return is_pending;
}

void EventQueue::wake_at(Time time) {
    wake_time_ = std::min(wake_time_, time);
    process_->wake.notify(sc_core::sc_time::from_value((time - read_kernel_time()).value));
}

inline bool EventQueue::may_run_ahead_to(Time time) const {
    return time <= run_ahead_limit_ && deferred_.empty() && samplers_.empty() &&
           (!sc_core::sc_pending_activity() || // the usual case, and much cheaper to ask
            time - kernel_now_ < Time{sc_core::sc_time_to_pending_activity().value()});
}

void EventQueue::run() {
    running_ = true;
    wake_time_ = never;
    kernel_now_ = read_kernel_time();
    now_ = std::max(now_, kernel_now_);
    for (Alarm* alarm : deferred_) {
        alarm->set(now_);
    }
    deferred_.clear();
    Time next = never;
    for (;; now_ = next) {
        fire_all_due();
        next = next_alarm_time();
        if (next == never || !may_run_ahead_to(next)) {
            break;
        }
    }
    running_ = false;
    if (next != never && deferred_.empty()) {
        wake_at(next);
    } else if (now_ > kernel_now_) {
        wake_at(now_); // lets the kernel catch up
    }
    for (const auto& sample : samplers_) {
        sample();
    }
}

inline Time EventQueue::next_alarm_time() {
    while (const TimingWheel::Entry* entry = entries_.earliest()) {
        if (entry->alarm->due_ == entry->time) {
            return entry->time;
        }
        entries_.drop_earliest();
    }
    return never;
}

inline void EventQueue::fire_all_due() {
    entries_.advance_to(now_);
    while (entries_.has_due()) {
        Alarm& alarm = entries_.take_due();
        if (alarm.due_ <= now_) {
            alarm.due_ = never;
            alarm.action_();
        }
    }
}

} // namespace detail
} // namespace durango
