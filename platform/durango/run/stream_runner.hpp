/// Steps through one stream. It handles the steps that need no agent (`repeat`, `signal`, `wait`, `delay`,
/// `swap` and `set_placement`) and times the named ones, and passes the others to its `StepExecutor`.
#pragma once

#include <durango/device/in_order.hpp>
#include <durango/run/step_executor.hpp>

namespace durango::detail {

class StreamScheduler;

class StreamRunner {
public:
    /// `outer_names` are those of the repeats around a background step.
    StreamRunner(Driver& driver, StreamScheduler& scheduler, StepExecutor& executor, Bindings& bindings,
                 const std::vector<std::string>& outer_names);

    void run(const Steps& steps);
    /// Executes all the steps inside a `submit` at once. They also count for the names that it has in
    /// `parent`.
    void run_submitted(const Step& submit, const StreamRunner& parent);
    /// Does nothing if it is running already.
    void run_until_stopped(const Step& step, const StreamRunner& parent);
    void stop();
    /// Resumes if the signal that it waits for has come.
    void recheck_signal();

    bool is_finished() const { return frames_.empty() && in_flight_.empty(); }
    /// The step at which it can do nothing but wait for a signal or a fence, or null.
    const Step* waiting_at() const;
    std::uint64_t times_waited(const std::string& signal) const { return waits_.at(signal); }
    /// Not counting repeats, and with a fraction for the one that is running.
    double steps_done() const { return static_cast<double>(steps_done_) + executor_.queue().progress(); }

private:
    /// One execution of a named step. It is shared, since the step's work ends after the runner has moved on.
    struct Timer {
        NamedStep* step;
        Time iteration_start;
    };
    using Timing = std::shared_ptr<Timer>;

    /// The position in one list of steps.
    struct Frame {
        const Step* next;
        const Step* end;
        const Step* repeat = nullptr; // whose body this is
        std::uint64_t iteration = 0;
        Timing timing;
    };

    NamedStep& named(const std::string& name) const {
        return driver_.steps.named(name, executor_.queue().agent().name);
    }
    Timeline* timeline() const { return executor_.queue().timeline(); }

    void resume();
    void take_next();
    bool may_go_on() const;
    void begin(const Step& step);
    void execute(const Step& step, const Timing& timing);
    void hold(const Step& step, const Timing& timing);
    void release();
    void end_iteration();
    static void load_body(Frame& frame);
    std::function<void()> start_pending_timers();
    void end_at_once(const Timing& timing);
    void end_in_order(const Timing& timing);

    Driver& driver_;
    StreamScheduler& scheduler_;
    StepExecutor& executor_;
    Bindings& bindings_;
    std::vector<NamedStep*> names_;
    std::vector<Frame> frames_;
    std::vector<Timing> unstarted_; // they start when the next step does
    InOrder in_flight_;
    const Step* held_by_ = nullptr; // a wait or a delay
    Timing held_timing_;
    const Step* background_step_ = nullptr;
    Time round_start_; // of the background step's current repetition
    std::map<std::string, std::uint64_t> waits_;
    std::uint64_t steps_done_ = 0;
    Alarm alarm_;
    Alarm delay_;
};

} // namespace durango::detail
