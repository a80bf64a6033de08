#include <durango/run/strand.hpp>

#include <durango/core/clock.hpp>

#include <utility>

namespace durango::detail {

Strand::Strand(sc_core::sc_object& owner, Stage& stage, Performer& performer, Bindings& bindings,
               std::string agent, std::vector<NamedStep*> names)
    : stage_(stage), performer_(performer), bindings_(bindings), agent_(std::move(agent)),
      names_(std::move(names)), alarm_(owner, [this] { resume(); }), delay_(owner, [this] { release(); }) {}

void Strand::run(const Steps& steps) {
    frames_.push_back({steps.data(), steps.data() + steps.size(), nullptr, 0, {}});
    alarm_.set(Time{});
}

void Strand::run_until_stopped(const Step& step) {
    if (endless_ == nullptr) {
        endless_ = &step;
        round_start_ = alarm_.now();
        frames_.push_back({&step, &step + 1, nullptr, 0, {}});
        alarm_.set(Time{});
    }
}

void Strand::stop() {
    frames_.clear();
    delay_.cancel();
    performer_.stop();
}

const Step* Strand::waiting_at() const {
    if (!under_way_.empty()) {
        return performer_.blocked_at();
    }
    return held_by_ != nullptr && std::holds_alternative<Wait>(held_by_->action) ? held_by_ : nullptr;
}

void Strand::recheck_signal() {
    const Wait* wait = held_by_ != nullptr ? std::get_if<Wait>(&held_by_->action) : nullptr;
    if (wait != nullptr && stage_.times_signalled(wait->signal) >= waits_[wait->signal]) {
        release();
    }
}

bool Strand::may_go_on() const {
    if (frames_.empty() || held_by_ != nullptr || !performer_.has_room()) {
        return false;
    }
    const bool ends_round = endless_ != nullptr && frames_.size() == 1;
    return under_way_.size() < (ends_round ? 1 : Performer::most_ahead);
}

void Strand::record(const Steps& steps, const Strand& caller, const Step& step) {
    names_ = caller.names_;
    if (!step.name.empty()) {
        names_.push_back(&stage_.steps().named(step.name, agent_));
    }
    frames_.push_back({steps.data(), steps.data() + steps.size(), nullptr, 0, {}});
    while (!frames_.empty()) {
        take_next();
    }
}

void Strand::resume() {
    while (may_go_on()) {
        take_next();
    }
    if (endless_ == nullptr) {
        stage_.on_strand_paused();
    }
}

void Strand::take_next() {
    if (frames_.back().next == frames_.back().end) {
        end_iteration();
    } else if (const Step& step = *frames_.back().next++; step.background && &step != endless_) {
        stage_.start_background(step);
    } else {
        try {
            begin(step);
        } catch (const InputError& error) {
            frames_.clear();
            stage_.on_error(InputError(step.place, error.what()));
        }
    }
}

void Strand::begin(const Step& step) {
    Timing timing;
    if (!step.name.empty()) {
        timing = std::make_shared<Timer>(Timer{&stage_.steps().named(step.name, agent_), {}});
        unstarted_.push_back(timing);
    }
    if (const auto* repeat = std::get_if<Repeat>(&step.action)) {
        if (repeat->count == 0) {
            end_in_order(timing);
            return;
        }
        if (timing) {
            names_.push_back(timing->step);
        }
        load_body(frames_.emplace_back(Frame{nullptr, nullptr, &step, 0, timing}));
    } else if (const auto* signal = std::get_if<Signal>(&step.action)) {
        end_at_once(timing);
        under_way_.after_all([this, signal] { stage_.signal(signal->name); });
    } else if (const auto* swap = std::get_if<Swap>(&step.action)) {
        bindings_.apply(*swap);
        end_at_once(timing);
    } else if (const auto* placement = std::get_if<SetPlacement>(&step.action)) {
        bindings_.apply(*placement);
        end_at_once(timing);
    } else if (std::holds_alternative<Wait>(step.action) || std::holds_alternative<Delay>(step.action)) {
        hold(step, timing);
    } else {
        perform(step, timing);
    }
}

void Strand::perform(const Step& step, const Timing& timing) {
    std::vector<NamedStep*> names = names_;
    if (timing) {
        names.push_back(timing->step);
    }
    const auto on_end = [this, timing, ticket = under_way_.open()] {
        if (timing) {
            timing->step->end(alarm_.now());
        }
        ++steps_done_;
        under_way_.close(ticket);
        alarm_.set(Time{});
    };
    performer_.perform(step, stage_.steps().account_for(names), {take_starts(), on_end});
}

void Strand::hold(const Step& step, const Timing& timing) {
    held_by_ = &step;
    held_timing_ = timing;
    under_way_.after_all(take_starts());
    if (const auto* delay = std::get_if<Delay>(&step.action)) {
        under_way_.after_all(
            [this, delay] { delay_.set(delay_.now() + Resolution::of_kernel().time(delay->span)); });
    } else {
        ++waits_[std::get<Wait>(step.action).signal];
        recheck_signal();
    }
}

void Strand::release() {
    held_by_ = nullptr;
    ++steps_done_;
    end_in_order(std::exchange(held_timing_, nullptr));
    alarm_.set(Time{});
}

void Strand::load_body(Frame& frame) {
    const std::vector<Steps>& bodies = std::get<Repeat>(frame.repeat->action).bodies;
    const Steps& body = bodies[frame.iteration % bodies.size()];
    frame.next = body.data();
    frame.end = body.data() + body.size();
}

void Strand::end_iteration() {
    Frame& frame = frames_.back();
    if (frame.repeat == nullptr) {
        // A background step that takes no time would repeat for ever without the run advancing.
        if (endless_ != nullptr && std::exchange(round_start_, alarm_.now()) < alarm_.now()) {
            frame.next = endless_;
        } else {
            frames_.pop_back();
        }
        return;
    }
    const auto& repeat = std::get<Repeat>(frame.repeat->action);
    if (frame.timing) {
        under_way_.after_all(take_starts());
        under_way_.after_all([this, timing = frame.timing, counts = frame.iteration >= repeat.warmup] {
            const Time span = alarm_.now() - std::exchange(timing->lap_start, alarm_.now());
            if (counts) {
                timing->step->iterations->add(span);
            }
        });
    }
    if (++frame.iteration < repeat.count) {
        load_body(frame);
        return;
    }
    if (frame.timing) {
        names_.pop_back();
        end_in_order(frame.timing);
    }
    frames_.pop_back();
}

std::function<void()> Strand::take_starts() {
    return [this, timings = std::exchange(unstarted_, {})] {
        for (const Timing& timing : timings) {
            timing->lap_start = alarm_.now();
            timing->step->begin(alarm_.now());
        }
    };
}

void Strand::end_at_once(const Timing& timing) {
    ++steps_done_;
    end_in_order(timing);
}

void Strand::end_in_order(const Timing& timing) {
    if (timing) {
        under_way_.after_all(take_starts());
        under_way_.after_all([this, timing] { timing->step->end(alarm_.now()); });
    }
}

} // namespace durango::detail
