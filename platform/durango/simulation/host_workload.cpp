#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <durango/simulation/host_workload.hpp>

#include <durango/device/race_tracker.hpp>

namespace durango::detail {

HostWorkload::HostWorkload(const SocConfig& config, const RunSetup& setup,
                           const std::vector<std::string>& queues)
    : DeviceWorkload(config, setup, DeviceLayout::of(queues)) {
    collector().add_blocks({&driver().statistics});
    if (driver().races) {
        driver().races->host_sees_ends = true;
    }
    driver().on_command_end = [this] { pause_if_over(); };
    sc_core::sc_spawn_options method;
    method.spawn_method();
    method.dont_initialize();
    method.set_sensitivity(&pause_);
    sc_core::sc_spawn([] { sc_core::sc_pause(); }, sc_core::sc_gen_unique_name("pause"), &method);
}

Queue& HostWorkload::open_queue(const std::string& name) {
    AgentQueue& queue = driver().queue(driver().layout.index_of(name));
    if (std::find(queues_.begin(), queues_.end(), &queue) == queues_.end()) {
        queues_.push_back(&queue);
        queue.on_failed_poll = driver().on_command_end;
    }
    return queue;
}

bool HostWorkload::is_idle() const {
    return std::all_of(queues_.begin(), queues_.end(), [](const Queue* queue) { return queue->is_idle(); });
}

RunStatus HostWorkload::run_until(std::function<bool()> is_done, const ProgressHandler& on_progress) {
    if (sc_core::sc_get_status() == sc_core::SC_RUNNING) {
        throw std::logic_error("a callback cannot run the simulation that called it");
    }
    is_done_ = std::move(is_done);
    while (!has_failed() && !is_interrupted() && !is_done_()) {
        if (is_stuck()) {
            report_waiting();
        } else {
            advance(on_progress, [this] { return is_done_() || is_stuck(); });
        }
    }
    is_done_ = nullptr;
    throw_if_aborted();
    const bool fails_on_races =
        setup().options.fail_on_races && !driver().races->detector.log.findings().empty();
    return has_failed()                      ? RunStatus::error
           : is_interrupted()                ? RunStatus::interrupted
           : has_hazards() || fails_on_races ? RunStatus::failed
                                             : RunStatus::passed;
}

/// Whether no queue can get on, because each is idle or waits for a fence.
bool HostWorkload::is_stuck() const {
    return std::all_of(queues_.begin(), queues_.end(), [](const AgentQueue* queue) {
        return queue->is_idle() ||
               (queue->is_blocked() && queue->last_wait()->fence.value() < queue->last_wait()->value);
    });
}

/// The model may be ahead of the kernel, so the pause is an event at the model's time.
void HostWorkload::pause_if_over() {
    if (is_done_ && (is_done_() || is_stuck())) {
        pause_.notify(sc_core::sc_time::from_value((now() - event_queue().kernel_now()).value));
    }
}

void HostWorkload::report_waiting() {
    for (const AgentQueue* queue : queues_) {
        if (queue->is_blocked()) {
            const auto& [fence, value] = *queue->last_wait();
            report({queue->agent().name, "deadlock",
                    "it waits for a fence to reach " + std::to_string(value) + ", but the fence has " +
                        std::to_string(fence.value())});
        }
    }
    if (is_done_) {
        report({"host", "deadlock", "it waits for something that no submitted command can bring about"});
    }
}

} // namespace durango::detail
