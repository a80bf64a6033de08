/// The path of a request between two of Durango's ports that are bound directly. It keeps the order and the
/// times of the base protocol, without its phases. Nearly every request takes it, so the cases that need a
/// queue or a split are left to the ports' general code.
#include <durango/core/initiator_port.hpp>
#include <durango/core/target_port.hpp>

namespace durango {

using detail::Path;

inline Time TargetEnd::receive_natively(Transaction& transaction, Time time) {
    const detail::PathScope scope(*events_, Path::forward);
    const Time now = events_->now();
    receiving_ = true;
    if (!has_arrivals_ && responses_.size() < max_untaken_responses && !is_fast_ &&
        can_pass_whole(transaction)) {
        ++arrived_;
        is_offer_native_ = true;
        offer_to_block(transaction, std::max({time, offer_time_, now}), nullptr);
    } else {
        awaiting_end_req_ = &transaction;
        enqueue(transaction, time);
        awaiting_end_req_ = end_req_time_ == never ? awaiting_end_req_ : nullptr;
    }
    receiving_ = false;
    return std::max(std::exchange(end_req_time_, never), now);
}

[[gnu::always_inline]] inline void InitiatorEnd::begin_natively(Transaction& transaction, Time time) {
    awaiting_end_req_ = &transaction;
    ++begun_;
    if (const Time ended = partner_->receive_natively(transaction, std::max(time, accepted_at_));
        ended != never) {
        end_request(ended);
    }
}

void InitiatorEnd::send(Transaction& transaction, Time time) {
    if (partner_ == nullptr) {
        send_by_phases(transaction, time);
    } else if (awaiting_end_req_ == nullptr && queue_.empty() && events_->path != Path::backward) {
        begin_natively(transaction, time);
    } else {
        enqueue(transaction, time);
    }
}

void InitiatorEnd::wake_natively() {
    const std::size_t backlog_before = backlog();
    while (awaiting_end_req_ == nullptr && !queue_.empty()) {
        const Timed request = queue_.pop();
        if (!queue_.empty()) {
            detail::prefetch(*queue_.front().transaction);
        }
        begin_natively(*request.transaction, request.time);
    }
    if (backlog() < backlog_before && on_progress_) {
        on_progress_();
    }
}

void TargetEnd::end_request_natively() {
    if (has_arrivals_) {
        alarm_.set(end_req_time_);
    }
    if (events_->path != Path::forward) {
        const detail::PathScope scope(*events_, Path::backward);
        partner_->on_end_req(std::max(std::exchange(end_req_time_, never), events_->now()));
    }
    if (end_req_time_ != never || !responses_.empty()) {
        send_backward();
    }
}

void TargetEnd::respond_natively(Transaction& transaction, Time time) {
    const detail::PathScope scope(*events_, Path::backward);
    awaiting_end_resp_ = &transaction;
    responses_free_at_ = std::max({time, responses_free_at_, events_->now()});
    partner_->on_begin_resp(transaction, responses_free_at_);
    awaiting_end_resp_ = nullptr;
    ++finished_;
}

[[gnu::flatten]] void Transaction::respond(Time time) {
    const detail::Hop& arrival = hop();
    TargetEnd& port = *arrival.port;
    time = std::max(time, arrival.accepted);
    set_address(arrival.address);
    --depth_;
    if (arrival.split != nullptr) {
        port.finish_piece(*this, time);
    } else if (port.partner_ == nullptr || !port.responses_.empty() || port.end_req_time_ != never ||
               port.awaiting_end_resp_ != nullptr || port.events_->path == Path::forward) {
        port.finish(*this, time);
    } else {
        port.respond_natively(*this, time);
        if (!port.responses_.empty() || port.end_req_time_ != never) {
            port.send_backward();
        }
    }
}

} // namespace durango
