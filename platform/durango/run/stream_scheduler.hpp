/// Runs a scenario's streams side by side: it carries their signals, starts their background steps, and
/// decides when the run is over.
#pragma once

#include <durango/races/timeline.hpp>
#include <durango/run/stream_plan.hpp>
#include <durango/run/stream_runner.hpp>

namespace durango::detail {

class StreamScheduler {
public:
    /// Opens the plan's queues and loads the scenario's kernels. Calls `on_end` when every stream has
    /// finished or is blocked for good. Throws `InputError` if there is no room in memory.
    StreamScheduler(const ScenarioData& scenario, const StreamPlan& plan, Device& device,
                    std::function<void()> on_end);

    void start();
    /// From 0 to 1.
    double progress() const;
    /// Reports each stream that has not finished, with what it waits for.
    void report_waiting(const ViolationHandler& report) const;
    /// After the run, a queue that can take further draws; null if there is none.
    AgentQueue* idle_graphics_queue();

    // For the runners.
    std::uint64_t times_signalled(const std::string& signal) const;
    /// `clock` is what the stream knows to have ended.
    void signal(const std::string& signal, VectorClock clock);
    /// What is known once the signal has come so many times.
    const VectorClock& clock_of(const std::string& signal, std::uint64_t times) const {
        return *signal_clocks_.at(signal).find(times);
    }
    void start_background(const Step& step, const StreamRunner& parent) {
        background_.at(&step)->runner.run_until_stopped(step, parent);
    }
    /// A foreground stream has submitted all that it can for now.
    void on_stream_paused();

private:
    struct StreamState {
        StreamState(StreamScheduler& scheduler, const StreamPlan::PlannedStream& planned,
                    std::shared_ptr<Bindings> shared, AgentQueue& queue);

        StreamPlan::PlannedStream plan;
        std::shared_ptr<Bindings> bindings; // shared with its parent
        StepExecutor executor;
        StreamRunner runner;
        unsigned failed_polls = 0; // since any stream last made progress
    };

    void add_stream(const StreamPlan::PlannedStream& planned);
    void end_if_over();
    std::string describe_wait(const StreamRunner& runner) const;

    const ScenarioData& scenario_;
    Device& device_;
    std::function<void()> on_end_; // null once it has been called
    std::vector<Program> programs_;
    std::deque<StreamState> streams_;
    std::vector<StreamState*> foreground_;
    std::map<const Step*, StreamState*> background_;
    std::map<std::string, std::uint64_t> signals_;
    std::map<std::string, Releases> signal_clocks_;
};

} // namespace durango::detail
