#include <durango/simulation/kernel_loop.hpp>

#include <durango/core/quantity.hpp>
#include <durango/simulation/workload.hpp>

#include <utility>

namespace durango::detail {

LoopEnd run_kernel(Workload& workload, Duration max_time, const ProgressHandler& on_progress,
                   const std::function<bool()>& is_done, CounterSampler* sampler) {
    constexpr Duration slice{20e-6};
    const Resolution resolution = Resolution::of_kernel();
    // One tick more, since the kernel stops short of what happens at the very end of its time.
    const Time limit = resolution.time(max_time) + Time{1};
    if (!sc_core::sc_is_running()) {
        sc_core::sc_start(sc_core::SC_ZERO_TIME);
    }
    while (!is_done || !is_done()) {
        const Time now = workload.now();
        if (!sc_core::sc_pending_activity()) {
            return LoopEnd::no_events_left;
        }
        if (workload.has_failed()) {
            return LoopEnd::failed;
        }
        if (!workload.has_ended() && now >= limit) {
            return LoopEnd::out_of_time;
        }
        if (on_progress && !on_progress({{resolution.seconds(now)}, workload.progress()})) {
            return LoopEnd::interrupted;
        }
        const Time idle{sc_core::sc_time_to_pending_activity().value()};
        const Time until =
            std::min(now + idle + (sampler != nullptr ? sampler->interval() : resolution.time(slice)),
                     workload.has_ended() ? never : limit);
        workload.event_queue().run_ahead_until(until);
        sc_core::sc_start(sc_core::sc_time::from_value((until - now).value));
        if (sampler != nullptr) {
            const Time reached = is_done ? workload.now() : until; // the workload may have paused the kernel
            sampler->take_if_due(reached);
            if (workload.has_ended() || (!is_done && !sc_core::sc_pending_activity())) {
                std::exchange(sampler, nullptr)->take(reached);
            }
        }
    }
    return LoopEnd::done;
}

void claim_kernel(const RunOptions& options) {
    if (const Duration longest = RunOptions{}.max_time;
        !(options.max_time.seconds >= 0 && options.max_time.seconds <= longest.seconds)) {
        throw InputError("max_time", "it is out of range; expected at most " + to_text(longest));
    }
    if (sc_core::sc_get_status() != sc_core::SC_ELABORATION || !sc_core::sc_get_top_level_objects().empty()) {
        throw std::logic_error(
            "SystemC elaborates once, so a process can have one Simulation or one run(), and "
            "no module beside it; use a Device in a platform of your own");
    }
    sc_core::sc_set_time_resolution(1, sc_core::SC_FS);
}

} // namespace durango::detail
