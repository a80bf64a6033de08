/// The part of `TargetEnd` that serves `b_transport`.
#include <durango/core/target_port.hpp>

namespace durango {

void TargetEnd::receive_blocking(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (answer_untimed(payload)) {
        return;
    }
    // A temporally decoupled caller waits out its local time first, so that it holds up no other caller.
    if (delay != sc_core::SC_ZERO_TIME) {
        sc_core::wait(delay);
    }
    events_->note_call();
    BlockingCall& call = copy_of(payload);
    blocking_calls_.push_back(&call);
    try {
        {
            const detail::PathScope scope(*events_, detail::Path::forward);
            enqueue(call, events_->now());
        }
        if (call.finished == never) {
            sc_core::wait(call.done);
        }
    } catch (...) {
        // The thread was killed or reset, or had an exception thrown into it. The access still completes.
        call.is_abandoned = true;
        if (call.finished != never) {
            recycle(call);
        }
        throw;
    }
    payload.update_original_from(call);
    delay = annotation_for(*events_, call.finished);
    recycle(call);
}

TargetEnd::BlockingCall& TargetEnd::copy_of(const tlm::tlm_generic_payload& payload) {
    BlockingCall& call = call_pool_.take();
    call.finished = never;
    call.is_abandoned = false;
    call.data.resize(payload.get_data_length());
    call.enables.resize(payload.get_byte_enable_length());
    call.set_data_ptr(call.data.data());
    call.set_byte_enable_ptr(payload.get_byte_enable_ptr() != nullptr ? call.enables.data() : nullptr);
    call.deep_copy_from(payload);
    return call;
}

void TargetEnd::recycle(BlockingCall& call) {
    call.done.cancel();
    call.free_all_extensions();
    call_pool_.give(call);
}

/// Returns false if `payload` did not come by `b_transport`.
bool TargetEnd::finish_blocking(const tlm::tlm_generic_payload& payload, Time time) {
    const auto found = std::find(blocking_calls_.begin(), blocking_calls_.end(), &payload);
    if (found == blocking_calls_.end()) {
        return false;
    }
    BlockingCall& call = **found;
    blocking_calls_.erase(found);
    ++finished_;
    call.finished = time;
    if (call.is_abandoned) {
        recycle(call);
    } else {
        call.done.notify(annotation_for(*events_, time));
    }
    return true;
}

} // namespace durango
