#include <durango/run/stream_runner.hpp>

#include <durango/run/stream_scheduler.hpp>

#include <utility>

namespace durango::detail {
namespace {

/// How many steps a stream submits beyond the oldest that has not ended.
constexpr std::size_t most_steps_ahead = 512;

} // namespace

StreamRunner::StreamRunner(Driver& driver, StreamScheduler& scheduler, StepExecutor& executor,
                           Bindings& bindings, const std::vector<std::string>& outer_names)
    : driver_(driver), scheduler_(scheduler), executor_(executor), bindings_(bindings),
      alarm_(driver.owner, [this] { resume(); }), delay_(driver.owner, [this] { release(); }) {
    for (const std::string& name : outer_names) {
        names_.push_back(&named(name));
    }
}

void StreamRunner::run(const Steps& steps) {
    frames_.push_back({steps.data(), steps.data() + steps.size(), nullptr, 0, {}});
    alarm_.set(Time{});
}

void StreamRunner::run_until_stopped(const Step& step, const StreamRunner& parent) {
    if (background_step_ == nullptr) {
        if (timeline() != nullptr) {
            timeline()->submit_after(parent.timeline()->known());
        }
        background_step_ = &step;
        round_start_ = alarm_.now();
        frames_.push_back({&step, &step + 1, nullptr, 0, {}});
        alarm_.set(Time{});
    }
}

void StreamRunner::stop() {
    frames_.clear();
    delay_.cancel();
    executor_.queue().stop();
}

const Step* StreamRunner::waiting_at() const {
    if (!in_flight_.empty()) {
        return executor_.blocked_at();
    }
    return held_by_ != nullptr && std::holds_alternative<Wait>(held_by_->action) ? held_by_ : nullptr;
}

void StreamRunner::recheck_signal() {
    const Wait* wait = held_by_ != nullptr ? std::get_if<Wait>(&held_by_->action) : nullptr;
    if (wait != nullptr && scheduler_.times_signalled(wait->signal) >= waits_[wait->signal]) {
        release();
    }
}

bool StreamRunner::may_go_on() const {
    if (frames_.empty() || held_by_ != nullptr || !executor_.queue().has_room()) {
        return false;
    }
    const bool ends_round = background_step_ != nullptr && frames_.size() == 1;
    return in_flight_.size() < (ends_round ? 1 : most_steps_ahead);
}

void StreamRunner::run_submitted(const Step& submit, const StreamRunner& parent) {
    if (const Timeline* core = parent.timeline()) {
        VectorClock clock = core->known();
        clock.raise(core->index(), core->last_number() + 1); // the submission itself, with its write barrier
        timeline()->submit_after(clock);
    }
    names_ = parent.names_;
    if (!submit.name.empty()) {
        names_.push_back(&named(submit.name));
    }
    const Steps& steps = std::get<Submit>(submit.action).steps;
    frames_.push_back({steps.data(), steps.data() + steps.size(), nullptr, 0, {}});
    while (!frames_.empty()) {
        take_next();
    }
}

void StreamRunner::resume() {
    while (may_go_on()) {
        take_next();
    }
    if (background_step_ == nullptr) {
        scheduler_.on_stream_paused();
    }
}

void StreamRunner::take_next() {
    if (frames_.back().next == frames_.back().end) {
        end_iteration();
    } else if (const Step& step = *frames_.back().next++; step.background && &step != background_step_) {
        scheduler_.start_background(step, *this);
    } else {
        try {
            begin(step);
        } catch (const InputError& error) {
            frames_.clear();
            driver_.on_error(InputError(step.place, error.what()));
        }
    }
}

void StreamRunner::begin(const Step& step) {
    Timing timing;
    if (!step.name.empty()) {
        timing = std::make_shared<Timer>(Timer{&named(step.name), {}});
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
        in_flight_.after_all(
            [this, signal,
             position = timeline() != nullptr ? std::optional(timeline()->position()) : std::nullopt] {
                scheduler_.signal(signal->name, position ? position->clock() : VectorClock{});
            });
    } else if (const auto* swap = std::get_if<Swap>(&step.action)) {
        bindings_.apply(*swap);
        end_at_once(timing);
    } else if (const auto* placement = std::get_if<SetPlacement>(&step.action)) {
        bindings_.apply(*placement);
        end_at_once(timing);
    } else if (std::holds_alternative<Wait>(step.action) || std::holds_alternative<Delay>(step.action)) {
        hold(step, timing);
    } else {
        execute(step, timing);
    }
}

void StreamRunner::execute(const Step& step, const Timing& timing) {
    std::vector<NamedStep*> names = names_;
    if (timing) {
        names.push_back(timing->step);
    }
    const auto on_end = [this, timing, ticket = in_flight_.open()] {
        if (timing) {
            timing->step->end(alarm_.now());
        }
        ++steps_done_;
        in_flight_.close(ticket);
        alarm_.set(Time{});
    };
    executor_.execute(step, driver_.steps.account_for(names), {start_pending_timers(), on_end});
}

void StreamRunner::hold(const Step& step, const Timing& timing) {
    held_by_ = &step;
    held_timing_ = timing;
    in_flight_.after_all(start_pending_timers());
    if (const auto* delay = std::get_if<Delay>(&step.action)) {
        in_flight_.after_all([this, delay] {
            const Time end = delay_.now() + Resolution::of_kernel().time(delay->span);
            driver_.expect_work_at(end);
            delay_.set(end);
        });
    } else {
        ++waits_[std::get<Wait>(step.action).signal];
        recheck_signal();
    }
}

void StreamRunner::release() {
    if (const auto* wait = std::get_if<Wait>(&held_by_->action); wait != nullptr && timeline() != nullptr) {
        timeline()->submit_after(scheduler_.clock_of(wait->signal, waits_[wait->signal]));
    } else if (timeline() != nullptr) {
        timeline()->after_delay();
    }
    held_by_ = nullptr;
    ++steps_done_;
    end_in_order(std::exchange(held_timing_, nullptr));
    alarm_.set(Time{});
}

void StreamRunner::load_body(Frame& frame) {
    const std::vector<Steps>& bodies = std::get<Repeat>(frame.repeat->action).bodies;
    const Steps& body = bodies[frame.iteration % bodies.size()];
    frame.next = body.data();
    frame.end = body.data() + body.size();
}

void StreamRunner::end_iteration() {
    Frame& frame = frames_.back();
    if (frame.repeat == nullptr) {
        // A background step that takes no time would repeat for ever without the run advancing.
        if (background_step_ != nullptr && std::exchange(round_start_, alarm_.now()) < alarm_.now()) {
            frame.next = background_step_;
            if (timeline() != nullptr) { // the round before has ended
                timeline()->submit_after(timeline()->position().clock());
            }
        } else {
            frames_.pop_back();
        }
        return;
    }
    const auto& repeat = std::get<Repeat>(frame.repeat->action);
    if (frame.timing) {
        in_flight_.after_all(start_pending_timers());
        in_flight_.after_all([this, timing = frame.timing, counts = frame.iteration >= repeat.warmup] {
            const Time span = alarm_.now() - std::exchange(timing->iteration_start, alarm_.now());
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

/// Returns the action that starts them, for when the next step starts.
std::function<void()> StreamRunner::start_pending_timers() {
    return [this, timings = std::exchange(unstarted_, {})] {
        for (const Timing& timing : timings) {
            timing->iteration_start = alarm_.now();
            timing->step->begin(alarm_.now());
        }
    };
}

void StreamRunner::end_at_once(const Timing& timing) {
    ++steps_done_;
    end_in_order(timing);
}

void StreamRunner::end_in_order(const Timing& timing) {
    if (timing) {
        in_flight_.after_all(start_pending_timers());
        in_flight_.after_all([this, timing] { timing->step->end(alarm_.now()); });
    }
}

} // namespace durango::detail
