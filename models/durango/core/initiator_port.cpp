#include <durango/core/initiator_port.hpp>

#include <durango/core/annotation.hpp>
#include <durango/core/direct_access.hpp>

namespace durango {

using detail::Path;

InitiatorEnd::InitiatorEnd(sc_core::sc_object& socket)
    : alarm_(socket, [this] { partner_ != nullptr ? wake_natively() : wake_by_phases(); }), socket_(socket) {
    events_ = &alarm_.event_queue();
}

void InitiatorEnd::connect(tlm::tlm_fw_nonblocking_transport_if<>* forward,
                           tlm::tlm_transport_dbg_if<>* debug, tlm::tlm_fw_direct_mem_if<>* direct) {
    direct_ = direct;
    forward_ = forward;
    debug_ = debug;
    holds_requests_ = !detail::reads_annotations(forward, Path::forward);
    if (const auto* native = dynamic_cast<detail::NativeTarget*>(forward);
        native != nullptr && native->end.events_ == events_) {
        partner_ = &native->end;
        partner_->partner_ = this;
    }
}

void InitiatorEnd::send_by_phases(Transaction& transaction, Time time) {
    // Before simulation starts, the port does not know its target yet.
    const bool may_call = forward_ != nullptr && events_->path != Path::backward;
    if (may_call && backlog() == 0 && !(holds_requests_ && must_hold(time))) {
        begin_request(transaction, time);
    } else {
        enqueue(transaction, time);
    }
}

bool InitiatorEnd::debug(Transaction& transaction) {
    auto* const wanted = transaction.find<detail::DirectAccess>();
    const std::uint64_t address = transaction.get_address();
    if (wanted == nullptr || wanted->is_internal || direct_ == nullptr) {
        const bool is_served =
            debug_ != nullptr && debug_->transport_dbg(transaction) == transaction.get_data_length();
        transaction.set_address(address); // a router may have changed it
        return is_served;
    }
    tlm::tlm_dmi dmi;
    const bool is_granted = direct_->get_direct_mem_ptr(transaction, dmi) && dmi.is_read_allowed();
    transaction.set_address(address);
    if (!is_granted) {
        return false;
    }
    wanted->byte = dmi.get_dmi_ptr() + (address - dmi.get_start_address());
    wanted->clip(address - dmi.get_start_address(), dmi.get_end_address() - address);
    wanted->is_writable = wanted->is_writable && dmi.is_write_allowed();
    return true;
}

void InitiatorEnd::debug_write(std::uint64_t line, ByteMask bytes, const LineData& data) {
    TransactionPool pool;
    while (bytes != 0) {
        const ByteMask run = bytes & ~(bytes + (bytes & -bytes));
        Transaction& write = pool.make_in_line(tlm::TLM_WRITE_COMMAND, line, run, {});
        write.read_from(data.data());
        if (!debug(write)) {
            write.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
            report_failure(write);
        }
        write.release();
        bytes ^= run;
    }
}

void InitiatorEnd::report_failure(Transaction& response) {
    using Error = detail::TransactionFlags::Error;
    Error& error = response.flags().error;
    lost_writes_ += response.is_write() && error != Error::page_fault ? 1 : 0;
    if (error == Error::unreported) {
        error = Error::reported;
        detail::report_warning(response.is_write() ? detail::lost_write_message : detail::failed_read_message,
                               socket_,
                               "a " +
                                   detail::describe_access(response.is_write(), response.get_address(),
                                                           response.get_data_length()) +
                                   " got " + response.get_response_string());
    }
}

void InitiatorEnd::propagate_dmi_invalidation() const {
    detail::revoke_direct_access(*socket_.get_parent_object());
}

void InitiatorEnd::wake_by_phases() {
    const std::size_t backlog_before = backlog();
    send_queued();
    const bool progressed = backlog() < backlog_before;
    while (!answered_early_.empty()) {
        const Timed response = answered_early_.pop();
        on_response_(*response.transaction, std::max(response.time, alarm_.now()));
    }
    if (progressed && on_progress_) {
        on_progress_();
    }
}

/// For a target that may ignore timing annotation: whether a request for `time` must wait. If so, it arranges
/// the retry.
bool InitiatorEnd::must_hold(Time time) {
    if (const Time due = std::max(time, accepted_at_); due > alarm_.now()) {
        alarm_.set(due);
        return true;
    }
    return events_->defer_if_ahead(alarm_);
}

void InitiatorEnd::send_queued() {
    while (awaiting_end_req_ == nullptr && !queue_.empty()) {
        if (holds_requests_ && must_hold(queue_.front().time)) {
            return;
        }
        const Timed request = queue_.pop();
        if (forward_ != nullptr) {
            begin_request(*request.transaction, request.time);
        } else {
            request.transaction->set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
            answered_early_.push(request);
        }
    }
}

void InitiatorEnd::begin_request(Transaction& transaction, Time time) {
    awaiting_end_req_ = &transaction;
    ++begun_;
    transaction.sent_addresses_[transaction.depth_] = transaction.get_address();
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    sc_core::sc_time delay = annotation_for(*events_, std::max(time, accepted_at_));
    const tlm::tlm_sync_enum reply = forward_->nb_transport_fw(transaction, phase, delay);
    if (reply == tlm::TLM_ACCEPTED) {
        return;
    }
    const Time replied = annotated_time(*events_, delay);
    end_request(replied);
    if (reply == tlm::TLM_UPDATED && phase == tlm::END_REQ) {
        return;
    }
    if (reply == tlm::TLM_UPDATED) {
        if (phase != tlm::BEGIN_RESP) {
            detail::report_violation(socket_, "phase order: TLM_UPDATED needs END_REQ or BEGIN_RESP");
        }
        phase = tlm::END_RESP;
        forward_->nb_transport_fw(transaction, phase, delay);
    }
    ++answered_;
    transaction.set_address(transaction.sent_addresses_[transaction.depth_]);
    answered_early_.push({&transaction, replied});
    alarm_.set(Time{});
}

tlm::tlm_sync_enum InitiatorEnd::receive(tlm::tlm_generic_payload& payload, const tlm::tlm_phase& phase,
                                         const sc_core::sc_time& delay) {
    const detail::PathScope scope(*events_, Path::backward);
    const Time time = annotated_time(*events_, delay);
    events_->note_call();
    const bool responds = phase == tlm::BEGIN_RESP;

    if (&payload == awaiting_end_req_ && (responds || phase == tlm::END_REQ)) {
        on_end_req(time);
    } else if (phase == tlm::END_REQ) {
        detail::report_violation(socket_, "phase order: END_REQ came without BEGIN_REQ");
    } else if (phase == tlm::BEGIN_REQ || phase == tlm::END_RESP) {
        detail::report_violation(socket_, "phase direction: an initiator's phase came on the backward path");
    }
    if (!responds) {
        return tlm::TLM_ACCEPTED;
    }
    Transaction* transaction = Transaction::behind(payload);
    if (transaction == nullptr || answered_ == begun_) {
        detail::report_violation(socket_, "phase order: BEGIN_RESP came without BEGIN_REQ");
        return tlm::TLM_COMPLETED;
    }
    transaction->set_address(transaction->sent_addresses_[transaction->depth_]);
    on_begin_resp(*transaction, time);
    return tlm::TLM_COMPLETED;
}

} // namespace durango
