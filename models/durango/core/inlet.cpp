#include <durango/core/inlet.hpp>

namespace durango::detail {

Inlet::Inlet(sc_core::sc_object& owner, const std::vector<TargetEnd*>& ports,
             const ArbiterFactory& make_arbiter, Pace pace, Handlers handlers)
    : arbiter_(make_arbiter(ports.size())), handlers_(std::move(handlers)),
      ahead_(pace == Pace::ahead && ports.size() == 1), alarm_(owner, [this] { reconsider(); }) {
    for (TargetEnd* port : ports) {
        port->on_offer([this, index = inputs_.size()] { on_offer(index); });
        port->on_debug(handlers_.debug);
        inputs_.push_back({port, nullptr, Time{}});
    }
}

void Inlet::on_offer(std::size_t index) {
    Input& input = inputs_[index];
    input.cause = nullptr;
    input.booked_until = input.port->offer_time();
    waiting_.push_back(index);
    for (auto place = waiting_.end() - 1; place != waiting_.begin() && *(place - 1) > index; --place) {
        std::iter_swap(place, place - 1);
    }
    if (ahead_ && !serving_) {
        serve();
    } else {
        alarm_.set(assess(input, alarm_.now()));
    }
}

/// Books the wait so far, and returns when the input's offer can be taken.
Time Inlet::assess(Input& input, Time now) const {
    const Transaction& offer = *input.port->offer();
    if (now > input.booked_until) {
        if (input.cause != nullptr) {
            input.cause->add(offer.attributes(), input.booked_until, now);
        }
        input.booked_until = now;
    }
    const Admission admission = handlers_.admission(offer);
    input.cause = admission.cause;
    return std::max(admission.from, input.booked_until);
}

void Inlet::serve() {
    serving_ = true;
    if (ahead_) {
        serve_ahead();
    } else {
        serve_due();
    }
    serving_ = false;
}

void Inlet::serve_ahead() {
    Input& input = inputs_.front();
    const Time time = assess(input, alarm_.now());
    if (time == never) {
        return;
    }
    if (input.cause != nullptr) {
        input.cause->add(input.port->offer()->attributes(), input.booked_until, time);
    }
    grant(0, time);
}

void Inlet::serve_due() {
    const Time now = alarm_.now();
    while (!waiting_.empty()) {
        Time next = never;
        contenders_.clear();
        for (const std::size_t index : waiting_) {
            Input& input = inputs_[index];
            if (const Time time = assess(input, now); time > now) {
                next = std::min(next, time);
            } else {
                const Attributes& who = input.port->offer()->attributes();
                contenders_.push_back({index, who.agent, who.priority, input.port->offer_time()});
            }
        }
        if (contenders_.empty()) {
            alarm_.set(next);
            return;
        }
        grant(inputs_.size() == 1 ? 0 : contenders_.at(arbiter_->choose(contenders_)).port, now);
    }
}

void Inlet::grant(std::size_t index, Time time) {
    waiting_.erase(std::find(waiting_.begin(), waiting_.end(), index));
    handlers_.take(inputs_[index].port->accept(time), time);
}

} // namespace durango::detail
