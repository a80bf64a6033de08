/// The packets that have started and not ended, in all queues, and whether sampling can treat them as one
/// steady mix of work.
#pragma once

#include <durango/command/sampling_hooks.hpp>

#include <tuple>

namespace durango::detail {

/// What must stay the same for work to be compared with earlier work. All draws count as one kernel.
struct WorkKind {
    AgentId agent;
    StepId step;
    std::uint64_t code;  // 0 for draws
    const void* profile; // tells the kernels of one code object apart
    unsigned threads;    // 0 for draws

    /// None unless the job is a draw, or a dispatch with groups.
    static std::optional<WorkKind> of(const SamplingHooks::Job& job);

    bool is_draw() const { return threads == 0; }
    auto tied() const { return std::tie(agent, step, code, profile, threads); }
    bool operator==(const WorkKind& other) const { return tied() == other.tied(); }
    bool operator<(const WorkKind& other) const { return tied() < other.tied(); }
};

class RunningJobs {
public:
    struct Job {
        const void* id;
        Packet::Opcode opcode;
        Attributes who;
        std::optional<WorkKind> kind;
        std::uint64_t groups = 0;
        std::uint64_t groups_left = 0;  // to be launched
        std::function<void()> end = {}; // set once it is done, while its end is held back
    };

    void add(const void* id, const SamplingHooks::Job& job);
    Job& find(const void* id);
    void remove(const void* id);
    /// Removes the jobs whose end is held back, and ends them.
    void end_held();
    /// Returns whether it was the last group of its dispatch.
    bool on_launch(AgentId agent);

    bool has_work() const;
    bool has_work_of(AgentId agent) const;
    /// Whether any draw or dispatch is not done.
    bool is_working() const;
    /// Whether the queue has a fence or a wait, across which no time may be pending.
    bool synchronises(AgentId agent) const;
    /// The kind of each queue's work. It is empty if there is none, or if the mix cannot be sampled.
    std::vector<WorkKind> mix() const;
    /// The dispatch with the fewest groups left, of those that have any; or null.
    const Job* next_to_run_out() const;

private:
    std::vector<Job> jobs_; // in the order of their starts
};

} // namespace durango::detail
