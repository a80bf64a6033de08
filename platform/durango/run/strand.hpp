#pragma once

#include <durango/analysis/step_book.hpp>
#include <durango/core/agenda.hpp>
#include <durango/run/bindings.hpp>
#include <durango/run/in_order.hpp>
#include <durango/run/performer.hpp>

namespace durango::detail {

/// What strands share.
class Stage {
public:
    virtual StepBook& steps() = 0;
    virtual std::uint64_t times_signalled(const std::string& signal) const = 0;
    virtual void signal(const std::string& signal) = 0;
    /// Starts the strand that was set aside for a background step.
    virtual void start_background(const Step& step) = 0;
    /// A foreground strand has got as far as it can for now.
    virtual void on_strand_paused() = 0;
    /// A step has turned out to be wrong, which ends the run.
    virtual void on_error(const InputError& error) = 0;

protected:
    ~Stage() = default;
};

/// One line of control: a stream, or a background step that repeats beside it.
/// It runs the steps that any stream has, and hands the rest to its performer.
class Strand {
public:
    /// `names` are those of the repeats around a background step.
    Strand(sc_core::sc_object& owner, Stage& stage, Performer& performer, Bindings& bindings,
           std::string agent, std::vector<NamedStep*> names = {});

    void run(const Steps& steps);
    /// Hands over all of `steps` at once. They count for the names of `step`, which `caller` is performing.
    void record(const Steps& steps, const Strand& caller, const Step& step);
    void after_all(std::function<void()> action) { under_way_.after_all(std::move(action)); }
    /// Does nothing if it is running already.
    void run_until_stopped(const Step& step);
    void stop();
    /// Goes on if the signal that it waits for has come.
    void recheck_signal();

    bool is_finished() const { return frames_.empty() && under_way_.empty(); }
    const std::string& agent() const { return agent_; }
    /// The step at which it can do nothing but wait for a signal or a fence, or null.
    const Step* waiting_at() const;
    std::uint64_t times_waited(const std::string& signal) const { return waits_.at(signal); }
    /// Not counting repeats, and with a fraction for the one under way.
    double steps_done() const { return static_cast<double>(steps_done_) + performer_.progress(); }

private:
    /// One execution of a named step. It outlives the step's place in the stream, since work ends later.
    struct Timer {
        NamedStep* step;
        Time lap_start;
    };
    using Timing = std::shared_ptr<Timer>;

    /// A list of steps under way.
    struct Frame {
        const Step* next;
        const Step* end;
        const Step* repeat = nullptr; // whose body this is
        std::uint64_t iteration = 0;
        Timing timing;
    };

    void resume();
    void take_next();
    bool may_go_on() const;
    void begin(const Step& step);
    void perform(const Step& step, const Timing& timing);
    void hold(const Step& step, const Timing& timing);
    void release();
    void end_iteration();
    static void load_body(Frame& frame);
    std::function<void()> take_starts();
    void end_at_once(const Timing& timing);
    void end_in_order(const Timing& timing);

    Stage& stage_;
    Performer& performer_;
    Bindings& bindings_;
    std::string agent_;
    std::vector<NamedStep*> names_;
    std::vector<Frame> frames_;
    std::vector<Timing> unstarted_; // they start with the next step that does anything
    InOrder under_way_;
    const Step* held_by_ = nullptr; // a wait or a delay
    Timing held_timing_;
    const Step* endless_ = nullptr;
    Time round_start_; // of the endless step
    std::map<std::string, std::uint64_t> waits_;
    std::uint64_t steps_done_ = 0;
    Alarm alarm_;
    Alarm delay_;
};

} // namespace durango::detail
