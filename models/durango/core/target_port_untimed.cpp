/// The part of `TargetEnd` that takes no time: debug accesses, fast mode and DMI.
#include <durango/core/target_port.hpp>

#include <durango/core/direct_access.hpp>

namespace durango {

unsigned TargetEnd::receive_debug(tlm::tlm_generic_payload& payload) {
    const bool transfers = payload.is_read() || payload.is_write();
    return transfers && on_debug_ ? splitter_.debug(payload, granule_, default_attributes_, on_debug_) : 0;
}

void TargetEnd::set_fast(bool is_fast) {
    is_fast_ = is_fast && speaks_base_protocol_ && on_debug_;
    if (!is_fast_) {
        revoke_direct_access();
    }
}

/// The debug path knows neither byte enables nor streaming, so each run of bytes goes by itself.
tlm::tlm_response_status TargetEnd::serve_fast(tlm::tlm_generic_payload& payload) {
    const unsigned length = payload.get_data_length();
    const unsigned width = payload.get_streaming_width() == 0 ? length : payload.get_streaming_width();
    const auto is_enabled = [&](unsigned byte) {
        return payload.get_byte_enable_ptr() == nullptr ||
               payload.get_byte_enable_ptr()[byte % payload.get_byte_enable_length()] != 0;
    };

    bool is_served = true;
    for (unsigned first = 0, end = 0; first < length; first = end) {
        for (end = first + 1; end < length && end % width != 0 && is_enabled(end) == is_enabled(first);) {
            ++end;
        }
        if (is_enabled(first)) {
            Transaction& run = untimed_.make(payload.get_command(), payload.get_address() + first % width,
                                             end - first, attributes_of(payload, default_attributes_));
            run.set_data_ptr(payload.get_data_ptr() + first);
            is_served = receive_debug(run) == end - first && is_served;
            run.release();
        }
    }
    payload.set_dmi_allowed(is_served);
    return is_served ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE;
}

bool TargetEnd::receive_direct(const tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
    dmi.init();
    dmi.allow_read_write(); // if it is refused, then for every address and direction
    if (!is_fast_) {
        return false;
    }
    const std::uint64_t address = payload.get_address();
    Transaction& access = direct_requests_.make(tlm::TLM_READ_COMMAND, address, 1, default_attributes_);
    const detail::DirectAccess& granted = access.extension<detail::DirectAccess>() = {};
    const bool is_granted =
        on_debug_(access) && granted.byte != nullptr && (granted.is_writable || !payload.is_write());
    dmi.set_start_address(is_granted ? address - granted.before : address);
    dmi.set_end_address(is_granted ? address + granted.after : address);
    if (is_granted) {
        dmi.set_dmi_ptr(granted.byte - granted.before);
        granted.is_writable ? dmi.allow_read_write() : dmi.allow_read();
        has_granted_ = true;
    }
    access.release();
    return is_granted;
}

void TargetEnd::revoke_direct_access() {
    if (std::exchange(has_granted_, false) && direct_users_ != nullptr) {
        direct_users_->invalidate_direct_mem_ptr(0, ~sc_dt::uint64{0});
    }
}

} // namespace durango
