/// Arbitrates a block's input ports. It accepts their requests in order of time, picks a winner among those
/// that are ready together, and counts each request's waiting time under the stall cause that the block
/// gives.
#pragma once

#include <durango/core/index_set.hpp>
#include <durango/core/round_robin.hpp>
#include <durango/core/statistics.hpp>
#include <durango/core/target_port.hpp>

#include <algorithm>

namespace durango::detail {

/// The earliest time at which a block can accept a request, and the cause of the wait. `never` means that the
/// block will call `reconsider` when it has room.
struct Admission {
    Time from;
    Cause* cause = nullptr;
    bool gate_only = false; ///< only the block's gate can delay this request

    /// Adds a condition. The wait is attributed to the condition that ends last.
    Admission& not_before(Time time, Cause& reason) {
        if (time > from) {
            from = time;
            cause = &reason;
        }
        return *this;
    }

    Admission& unless(bool blocked, Cause& reason) { return not_before(blocked ? never : Time{}, reason); }
};

enum class Pace {
    when_due, ///< accept each request at its time; needed by a block that holds data
    ahead,    ///< with one port, accept at once with a future timestamp, which saves an event
};

/// The parameters after `Owner` are its member functions, so that they are called without indirection:
/// - `Admission Admit(const Transaction&)` says when a request can be accepted.
/// - `void Take(Transaction&, Time)` receives an accepted request.
/// - `Time Gate()`, which is optional, is the part of the admission that is the same for all requests. With
///   many inputs it saves calling `Admit` for each. Such a wait is counted under the cause that applied when
///   it began.
template <class Owner, auto Admit, auto Take, auto Gate = nullptr>
class InputArbiter {
public:
    /// `parent` is the SystemC object that `owner` is, or belongs to. `debug` serves debug accesses.
    InputArbiter(Owner& owner, sc_core::sc_object& parent, const std::vector<TargetEnd*>& ports,
                 const ArbiterFactory& make_arbiter, Pace pace,
                 const std::function<bool(Transaction&)>& debug = {})
        : owner_(owner), ahead_(pace == Pace::ahead && ports.size() == 1), inputs_(ports.size()),
          waiting_(ports.size()), alarm_(parent, [this] { reconsider(); }),
          arbiter_(make_arbiter(ports.size())) {
        round_robin_ = dynamic_cast<PriorityRoundRobin*>(arbiter_.get());
        for (std::size_t index = 0; index < ports.size(); ++index) {
            inputs_[index].port = ports[index];
            ports[index]->on_offer([this, index] { on_offer(index); });
            ports[index]->on_debug(debug);
            ports[index]->set_wait_cause(&inputs_[index].cause);
        }
    }

    /// The block calls this when it has made room.
    void reconsider() {
        if (waiting_count_ != 0 && !serving_) {
            serve();
        }
    }

private:
    struct Input {
        TargetEnd* port = nullptr;
        Cause* cause = nullptr;
        Time counted_until;
        bool gate_only = false;
    };

    static constexpr bool has_gate = !std::is_null_pointer_v<decltype(Gate)>;
    static constexpr std::size_t nobody = ~std::size_t{0};

    void on_offer(std::size_t index) {
        Input& input = inputs_[index];
        input.cause = nullptr;
        input.counted_until = input.port->offer_time();
        const Time time = earliest_grant(input, alarm_.now());
        if (ahead_ && !serving_ && time != never) {
            serving_ = true;
            grant(input, time);
            serving_ = false;
            return;
        }
        if (round_robin_ != nullptr) {
            round_robin_->set_priority(index, input.port->offer()->attributes().priority);
        }
        if constexpr (has_gate) {
            gate_only_count_ += input.gate_only ? 1 : 0;
            latest_offer_ = std::max(latest_offer_, input.counted_until);
        }
        waiting_.insert(index);
        ++waiting_count_;
        alarm_.set(time);
    }

    /// Counts the waiting time so far, and returns when the input's request can be accepted.
    Time earliest_grant(Input& input, Time now) {
        const Transaction& offer = *input.port->offer();
        if (now > input.counted_until) {
            if (input.cause != nullptr) {
                input.cause->add(offer.attributes(), input.counted_until, now);
            }
            input.counted_until = now;
        }
        const Admission admission = (owner_.*Admit)(offer);
        input.cause = admission.cause;
        input.gate_only = admission.gate_only;
        return std::max(admission.from, input.counted_until);
    }

    [[gnu::noinline]] void serve() {
        const Time now = alarm_.now();
        serving_ = true;
        if (!ahead_) {
            while (waiting_count_ != 0 && serve_one(now)) {
            }
        } else if (const Time time = earliest_grant(inputs_.front(), now); time != never) {
            grant_waiting(0, time);
        }
        serving_ = false;
    }

    /// Accepts one request now. If there is none to accept, it sets the alarm and returns false.
    bool serve_one(Time now) {
        if constexpr (has_gate) {
            if (const Time opens = (owner_.*Gate)(); opens > now) {
                alarm_.set(opens);
                return false;
            }
        }
        const std::size_t winner = round_robin_ != nullptr ? choose_round_robin(now) : choose_from_list(now);
        if (winner != nobody) {
            grant_waiting(winner, now);
        }
        return winner != nobody;
    }

    /// Visits the inputs whose requests can be accepted now, in order of port. Returns the earliest time at
    /// which one of the others can be.
    template <class Visitor>
    Time for_each_due(Time now, Visitor visit) {
        Time next = never;
        waiting_.for_each([&](std::size_t index) {
            Input& input = inputs_[index];
            if (const Time time =
                    has_gate && input.gate_only ? input.counted_until : earliest_grant(input, now);
                time > now) {
                next = std::min(next, time);
            } else {
                visit(index);
            }
        });
        return next;
    }

    std::size_t choose_round_robin(Time now) {
        PriorityRoundRobin& arbiter = *round_robin_;
        PriorityRoundRobin::Rank best = 0;
        const auto enter = [&](std::size_t index) { best = std::max(best, arbiter.enter(index)); };
        if (has_gate && gate_only_count_ == waiting_count_ && latest_offer_ <= now) {
            waiting_.for_each(enter);
        } else if (const Time next = for_each_due(now, enter); best == 0) {
            alarm_.set(next);
            return nobody;
        }
        return arbiter.grant(best);
    }

    [[gnu::noinline, gnu::cold]] std::size_t choose_from_list(Time now) {
        contenders_.clear();
        const Time next = for_each_due(now, [this](std::size_t index) {
            const TargetEnd& port = *inputs_[index].port;
            const Attributes& who = port.offer()->attributes();
            contenders_.push_back({index, who.agent, who.priority, port.offer_time()});
        });
        if (contenders_.empty()) {
            alarm_.set(next);
            return nobody;
        }
        return inputs_.size() == 1 ? 0 : contenders_.at(arbiter_->choose(contenders_)).port;
    }

    void grant_waiting(std::size_t index, Time time) {
        waiting_.erase(index);
        gate_only_count_ -= has_gate && inputs_[index].gate_only ? 1 : 0;
        --waiting_count_;
        grant(inputs_[index], time);
    }

    void grant(const Input& input, Time time) {
        if (input.cause != nullptr) {
            input.cause->add(input.port->offer()->attributes(), input.counted_until, time);
        }
        (owner_.*Take)(input.port->accept(time), time);
    }

    alignas(host_line_size) Owner& owner_;
    unsigned waiting_count_ = 0;
    unsigned gate_only_count_ = 0; // among those that wait
    bool ahead_;
    bool serving_ = false;
    PriorityRoundRobin* round_robin_ = nullptr; // `arbiter_`, if it is of this class
    Time latest_offer_;
    std::vector<Input> inputs_;
    IndexSet waiting_; // the inputs that have a request
    Alarm alarm_;
    std::unique_ptr<Arbiter> arbiter_;
    std::vector<Contender> contenders_;
};

/// Collects the ports of one or more vectors, for the constructor of `InputArbiter`.
template <class... Vectors>
std::vector<TargetEnd*> ends_of(Vectors&... vectors) {
    std::vector<TargetEnd*> ends;
    const auto append = [&](auto& ports) {
        for (auto& port : ports) {
            ends.push_back(&port);
        }
    };
    (append(vectors), ...);
    return ends;
}

} // namespace durango::detail
