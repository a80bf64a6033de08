/// Sampled timing: it decides which of the GPU's work is timed, runs the rest for its data, and makes up for
/// it. Skipped work takes little or no simulated time, so that time is pending. The GPU catches up by idling
/// before anything outside the work can notice: before its packets end, or other packets start. The estimated
/// counts are added then. docs/timing.md has the method.
#pragma once

#include <durango/command/command_processor.hpp>
#include <durango/sampling/backend_bypass.hpp>
#include <durango/sampling/launch_history.hpp>
#include <durango/sampling/running_jobs.hpp>
#include <durango/sampling/untimed_groups.hpp>

namespace durango::detail {

class TimingSampler final : public sc_core::sc_module, private SamplingHooks {
public:
    struct Config {
        CommandProcessor& processor;
        Cycles wave_interval;
        ComputeUnitConfig cu;
        ShaderStatistics& shader_statistics;
        std::vector<Cache*> l2;
        Demand::Machine machine;
        StatisticsList blocks;
        const PageTable& pages;
        /// Until when nothing outside the command processor will use memory or submit work, unless the GPU's
        /// work lets it. It is not in the future while something does.
        std::function<Time()> quiet_until;
    };

    UntimedMemory memory;

    TimingSampler(const sc_core::sc_module_name& name, const Config& config);

    MemoryBypass& add_bypass() { return bypasses_.emplace_back(memory, meter_, bypasses_memory_); }

    /// The part of the time so far that was estimated, and half of the 95 % interval.
    Duration estimated() const;
    Duration error() const;

private:
    enum class Stage {
        running,
        closing,       // no further work may start
        awaiting_more, // all work is done, but more of the same may be about to start
        catching_up,
    };

    /// A dispatch that has had the GPU to itself so far.
    struct LoneLaunch {
        LaunchHistory* history;
        std::uint64_t groups;
        double start;
        Work work_before;
        bool is_skipped;
        ScaledCounters::Values counts_before; // empty unless it is to be a window
        double error_before;
        GroupSizes sizes = {};
    };

    // timing_sampler.cpp: jobs, and catching up.
    bool may_start(const Job& job) override;
    void on_start(const void* id, const Job& job) override;
    void on_done(const void* id, std::function<void()> end) override;
    void follow_mix();
    void close(bool is_interruption);
    void catch_up_if_drained();
    void start_catching_up(double drained_at);
    void end_catching_up();
    void on_alarm();

    // group_routing.cpp: groups, and launches that are skipped as a whole.
    bool may_launch() override;
    bool run_untimed(GroupLaunch& launch, const Attributes& who) override;
    void on_group_end(const GroupLaunch& launch) override;
    void end_group(MeteredGroup& group, bool was_timed);
    void advance_segment();
    void start_lone_launch(const WorkKind& kind, std::uint64_t groups);
    void end_skipped_launch(bool is_complete);
    void end_lone_launch();
    void forget_lone_launch();

    double now() const { return clocks_of(alarm_.now()); }
    double clocks_of(Time time) const { return static_cast<double>(time.value) / ticks_per_clock_; }
    Time time_of(double clocks) const { return Time{static_cast<std::uint64_t>(clocks * ticks_per_clock_)}; }
    bool skips_groups() const { return skips_launch() || (segment_ && segment_->is_skipping()); }
    bool skips_launch() const { return lone_ && lone_->is_skipped; }
    bool has_pending_time() const {
        return skips_launch() || launch_pending_ || (segment_ && segment_->has_skipped());
    }
    bool has_draws() const { return !mix_.empty() && mix_.front().is_draw(); }

    Config config_;
    double ticks_per_clock_;
    WorkMeter meter_;
    Metering metering_;
    ScaledCounters counters_;
    UntimedL2 l2_;
    UntimedGroups untimed_;
    bool bypasses_memory_ = false;
    std::deque<BackendBypass> bypasses_;
    Pool<MeteredGroup> groups_;

    std::size_t most_waves_ = 0; // in a group so far
    bool awaits_slots_ = false;

    RunningJobs jobs_;
    std::vector<WorkKind> mix_;
    std::vector<Attributes> accounts_; // one for each of those
    std::optional<Segment> segment_;
    std::map<WorkKind, LaunchHistory> histories_;
    std::optional<LoneLaunch> lone_;

    Stage stage_ = Stage::running;
    double drained_at_ = 0;
    bool was_interrupted_ = false; // other work came earlier, relative to the GPU's, than it should have
    std::optional<PendingTime> launch_pending_;
    PendingTime catch_up_;
    double estimated_ = 0;
    double error_ = 0;
    Alarm alarm_;
    Alarm draw_alarm_;
};

} // namespace durango::detail
