#include <durango/run/strand.hpp>

#include <durango/core/clock.hpp>

#include <utility>

namespace durango::detail {

Strand::Strand(sc_core::sc_object& owner, Stage& stage, Performer& performer, std::string agent,
               std::vector<NamedStep*> names)
    : stage_(stage), performer_(performer), agent_(std::move(agent)), names_(std::move(names)),
      alarm_(owner, [this] { resume(); }) {}

void Strand::run(const Steps& steps) {
    frames_.push_back({steps.data(), steps.data() + steps.size(), nullptr, 0, alarm_.now()});
    alarm_.set(Time{});
}

void Strand::run_until_stopped(const Step& step) {
    if (endless_ == nullptr) {
        endless_ = &step;
        frames_.push_back({&step, &step + 1, nullptr, 0, alarm_.now()});
        alarm_.set(Time{});
    }
}

void Strand::stop() {
    frames_.clear();
    alarm_.cancel();
    performer_.stop();
}

void Strand::recheck_signal() {
    if (!waiting_) {
        return;
    }
    const std::string& signal = std::get<Wait>(current_->action).signal;
    if (stage_.times_signalled(signal) >= waits_[signal]) {
        waiting_ = false;
        alarm_.set(Time{});
    }
}

void Strand::resume() {
    if (current_ != nullptr) {
        end(*std::exchange(current_, nullptr));
    }
    while (!frames_.empty()) {
        if (frames_.back().next == frames_.back().end) {
            end_iteration();
            continue;
        }
        const Step& step = *frames_.back().next++;
        if (step.background && &step != endless_) {
            stage_.start_background(step);
        } else if (!begin(step)) {
            current_ = &step;
            break;
        }
    }
    if (endless_ == nullptr && (waiting_ || is_finished())) {
        stage_.on_strand_blocked();
    }
}

/// Returns whether the strand can go on at once.
bool Strand::begin(const Step& step) {
    if (!step.name.empty()) {
        names_.push_back(&stage_.steps().named(step.name, agent_));
        names_.back()->begin(alarm_.now());
    }
    if (std::holds_alternative<Repeat>(step.action)) {
        begin_repeat(step);
        return true;
    }
    if (const auto* signal = std::get_if<Signal>(&step.action)) {
        stage_.signal(signal->name);
    } else if (const auto* wait = std::get_if<Wait>(&step.action)) {
        waiting_ = ++waits_[wait->signal] > stage_.times_signalled(wait->signal);
        if (waiting_) {
            return false;
        }
    } else if (const auto* delay = std::get_if<Delay>(&step.action)) {
        alarm_.set(alarm_.now() + Resolution::of_kernel().time(delay->span));
        return false;
    } else {
        performer_.perform(step, stage_.steps().account_for(names_), [this] { resume(); });
        return false;
    }
    end(step);
    return true;
}

void Strand::begin_repeat(const Step& step) {
    if (std::get<Repeat>(step.action).count == 0) {
        end(step);
    } else {
        load_body(frames_.emplace_back(Frame{nullptr, nullptr, &step, 0, {}}));
    }
}

void Strand::load_body(Frame& frame) const {
    const std::vector<Steps>& bodies = std::get<Repeat>(frame.repeat->action).bodies;
    const Steps& body = bodies[frame.iteration % bodies.size()];
    frame.next = body.data();
    frame.end = body.data() + body.size();
    frame.iteration_start = alarm_.now();
}

void Strand::end_iteration() {
    Frame& frame = frames_.back();
    const Time span = alarm_.now() - frame.iteration_start;
    if (frame.repeat == nullptr) {
        // A background step that takes no time would repeat for ever without the run advancing.
        if (endless_ != nullptr && span > Time{}) {
            frame.next = endless_;
            frame.iteration_start = alarm_.now();
        } else {
            frames_.pop_back();
        }
        return;
    }
    const Step& step = *frame.repeat;
    const auto& repeat = std::get<Repeat>(step.action);
    if (!step.name.empty() && frame.iteration >= repeat.warmup) {
        names_.back()->iterations->add(span);
    }
    if (++frame.iteration < repeat.count) {
        load_body(frame);
    } else {
        frames_.pop_back();
        end(step);
    }
}

void Strand::end(const Step& step) {
    steps_done_ += std::holds_alternative<Repeat>(step.action) ? 0U : 1U;
    if (!step.name.empty()) {
        names_.back()->end(alarm_.now());
        names_.pop_back();
    }
}

} // namespace durango::detail
