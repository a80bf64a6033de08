#pragma once

#include <durango/analysis/step_book.hpp>
#include <durango/core/agenda.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// Carries out an agent's own kinds of step.
class Performer {
public:
    virtual ~Performer() = default;

    /// `done` is called at the time of the step's last completion, and never from inside this call.
    virtual void perform(const Step& step, StepId account, std::function<void()> done) = 0;

    /// Cuts short the step under way.
    virtual void stop() = 0;

    /// The share of the step under way that has been issued; zero between steps.
    virtual double progress() const = 0;
};

class Strand;

/// What strands share.
class Stage {
public:
    virtual StepBook& steps() = 0;
    virtual std::uint64_t times_signalled(const std::string& signal) const = 0;
    virtual void signal(const std::string& signal) = 0;

    /// Starts the strand that was set aside for a background step.
    virtual void start_background(const Step& step) = 0;

    /// A foreground strand has finished, or has begun to wait for a signal.
    virtual void on_strand_blocked() = 0;

protected:
    ~Stage() = default;
};

/// One line of control: a stream, or a background step that repeats beside it.
/// It runs the steps that any stream has, and hands the rest to its performer.
class Strand {
public:
    /// `names` are those of the repeats around a background step.
    Strand(sc_core::sc_object& owner, Stage& stage, Performer& performer, std::string agent,
           std::vector<NamedStep*> names = {});

    void run(const Steps& steps);

    /// Does nothing if it is running already.
    void run_until_stopped(const Step& step);
    void stop();

    /// Goes on if the signal that it waits for has come.
    void recheck_signal();

    bool is_finished() const { return frames_.empty(); }
    const std::string& agent() const { return agent_; }

    /// The `wait` step that holds it up, or null.
    const Step* waiting_at() const { return waiting_ ? current_ : nullptr; }
    std::uint64_t times_waited(const std::string& signal) const { return waits_.at(signal); }

    /// Not counting repeats, and with a fraction for the one under way.
    double steps_done() const { return static_cast<double>(steps_done_) + performer_.progress(); }

private:
    /// A list of steps under way.
    struct Frame {
        const Step* next;
        const Step* end;
        const Step* repeat = nullptr; // whose body this is
        std::uint64_t iteration = 0;
        Time iteration_start;
    };

    void resume();
    bool begin(const Step& step);
    void begin_repeat(const Step& step);
    void end_iteration();
    void load_body(Frame& frame) const;
    void end(const Step& step);

    Stage& stage_;
    Performer& performer_;
    std::string agent_;
    std::vector<NamedStep*> names_;
    std::vector<Frame> frames_;
    const Step* current_ = nullptr; // begun and not ended
    const Step* endless_ = nullptr;
    bool waiting_ = false;
    std::map<std::string, std::uint64_t> waits_;
    std::uint64_t steps_done_ = 0;
    Alarm alarm_;
};

} // namespace durango::detail
