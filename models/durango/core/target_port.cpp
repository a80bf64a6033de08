#include <durango/core/target_port.hpp>

#include <durango/core/annotation.hpp>
#include <durango/core/initiator_port.hpp>

#include <utility>

namespace durango {

using detail::Path;

TargetEnd::TargetEnd(sc_core::sc_object& socket, bool speaks_base_protocol,
                     detail::PayloadCheck is_well_formed)
    : alarm_(socket,
             [this] {
                 send_backward();
                 make_offer();
             }),
      socket_(socket), speaks_base_protocol_(speaks_base_protocol), is_well_formed_(is_well_formed) {
    events_ = &alarm_.event_queue();
}

tlm::tlm_sync_enum TargetEnd::receive(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                      sc_core::sc_time& delay) {
    const detail::PathScope scope(*events_, Path::forward);
    const Time time = annotated_time(*events_, delay);
    events_->note_call();

    if (phase == tlm::BEGIN_REQ) {
        if (awaiting_end_req_ != nullptr) {
            detail::report_violation(socket_, "request exclusion: BEGIN_REQ came before the last END_REQ");
            return tlm::TLM_ACCEPTED;
        }
        if (payload.has_mm()) {
            payload.acquire();
        }
        if (Transaction* own = Transaction::behind(payload)) {
            own->flags().has_foreign_extensions = true;
        }
        awaiting_end_req_ = &payload;
        receiving_ = true;
        enqueue(payload, time);
        receiving_ = false;
        if (end_req_time_ == never) {
            return tlm::TLM_ACCEPTED;
        }
        awaiting_end_req_ = nullptr;
        phase = tlm::END_REQ;
        delay = annotation_for(*events_, std::exchange(end_req_time_, never));
        return tlm::TLM_UPDATED;
    }
    if (phase == tlm::END_RESP && &payload == awaiting_end_resp_) {
        end_response(time);
        alarm_.set(Time{});
        return tlm::TLM_COMPLETED;
    }
    if (phase == tlm::END_RESP) {
        detail::report_violation(socket_, "phase order: END_RESP came without BEGIN_RESP");
    } else if (phase == tlm::END_REQ || phase == tlm::BEGIN_RESP) {
        detail::report_violation(socket_, "phase direction: a target's phase came on the forward path");
    }
    return tlm::TLM_ACCEPTED; // any other phase is ignorable
}

void TargetEnd::enqueue(tlm::tlm_generic_payload& payload, Time time) {
    ++arrived_;
    arrivals_.push({&payload, time});
    has_arrivals_ = true;
    make_offer();
}

void TargetEnd::make_offer() {
    if (offer_ != nullptr || arrivals_.empty() || has_response_backlog()) {
        return;
    }
    tlm::tlm_generic_payload& payload = *arrivals_.front().payload;
    const Time time = std::max({arrivals_.front().time, offer_time_, alarm_.now()});
    if (split_ == nullptr) {
        const bool is_valid = partner_ != nullptr || is_well_formed_ == nullptr || is_well_formed_(payload);
        if (Transaction* own = Transaction::behind(payload); own != nullptr && !is_fast_ && is_valid) {
            if (can_pass_whole(*own)) {
                offer_to_block(*own, time, nullptr);
                return;
            }
            // If it is split only because its hop records are used up, the piece needs its extensions.
            own->flags().has_foreign_extensions |= own->depth_ + 1 == Transaction::max_hops;
        }
        if (answer_untimed(payload)) {
            end_request(time);
            finish(payload, time);
            return;
        }
        split_ = &splitter_.begin(payload, granule_, default_attributes_);
    }
    offer_to_block(splitter_.next_piece(*split_), time, split_);
}

void TargetEnd::accept_arrival(Time time) {
    if (split_ != nullptr && !split_->all_issued()) {
        alarm_.set(time);
    } else {
        split_ = nullptr;
        end_request(time);
    }
}

void TargetEnd::end_request(Time time) {
    const bool wants_phase = arrivals_.pop().payload == awaiting_end_req_;
    has_arrivals_ = !arrivals_.empty();
    if (has_arrivals_) {
        alarm_.set(time);
    }
    if (wants_phase) {
        end_req_time_ = time;
        if (!receiving_) {
            send_backward();
        }
    }
}

void TargetEnd::finish_piece(Transaction& piece, Time time) {
    if (const auto joined = splitter_.join(piece, time); joined.whole != nullptr) {
        finish(*joined.whole, joined.time);
    }
}

void TargetEnd::finish(tlm::tlm_generic_payload& payload, Time time) {
    if (!blocking_calls_.empty() && finish_blocking(payload, time)) {
        return;
    }
    responses_.push({&payload, time});
    send_backward();
}

void TargetEnd::send_backward() {
    if (events_->path == Path::forward) {
        alarm_.set(Time{});
        return;
    }
    if (holds_responses_ && end_req_time_ != never && events_->defer_if_ahead(alarm_)) {
        return;
    }
    if (end_req_time_ != never && partner_ != nullptr) {
        const detail::PathScope scope(*events_, Path::backward);
        awaiting_end_req_ = nullptr;
        partner_->on_end_req(std::max(std::exchange(end_req_time_, never), events_->now()));
    } else if (end_req_time_ != never) {
        tlm::tlm_phase phase = tlm::END_REQ;
        sc_core::sc_time delay = annotation_for(*events_, std::exchange(end_req_time_, never));
        tlm::tlm_generic_payload& payload = *std::exchange(awaiting_end_req_, nullptr);
        backward_->nb_transport_bw(payload, phase, delay);
    }
    while (awaiting_end_resp_ == nullptr && !responses_.empty()) {
        if (const Time due = std::max(responses_.front().time, responses_free_at_);
            holds_responses_ && due > events_->now()) {
            alarm_.set(due);
            return;
        }
        if (holds_responses_ && events_->defer_if_ahead(alarm_)) {
            return;
        }
        send_response(responses_.pop());
    }
}

void TargetEnd::send_response(Timed response) {
    if (partner_ != nullptr) {
        respond_natively(static_cast<Transaction&>(*response.payload), response.time);
        return;
    }
    awaiting_end_resp_ = response.payload;
    tlm::tlm_phase phase = tlm::BEGIN_RESP;
    sc_core::sc_time delay = annotation_for(*events_, std::max(response.time, responses_free_at_));
    const tlm::tlm_sync_enum reply = backward_->nb_transport_bw(*response.payload, phase, delay);
    if (reply == tlm::TLM_COMPLETED || (reply == tlm::TLM_UPDATED && phase == tlm::END_RESP)) {
        end_response(annotated_time(*events_, delay));
    }
}

void TargetEnd::end_response(Time time) {
    tlm::tlm_generic_payload& payload = *std::exchange(awaiting_end_resp_, nullptr);
    responses_free_at_ = time;
    ++finished_;
    if (payload.has_mm()) {
        payload.release();
    }
}

} // namespace durango
