/// The part of `TimingSampler` that sends each group to a CU or runs it untimed, and that skips whole
/// launches.
#include <durango/sampling/timing_sampler.hpp>

#include <utility>

namespace durango::detail {

bool TimingSampler::may_launch() {
    if (stage_ == Stage::running && !skips_launch() && jobs_.next_to_run_out() != nullptr) {
        advance_segment();
    }
    awaits_slots_ = skips_groups() && metering_.slots.free() < most_waves_;
    return !awaits_slots_ && (stage_ == Stage::running || (stage_ == Stage::closing && has_draws()));
}

bool TimingSampler::run_untimed(GroupLaunch& launch, const Attributes& who) {
    MeteredGroup& group = groups_.take();
    const bool is_last = launch.io == nullptr && jobs_.on_launch(who.agent);
    group.begin(metering_, launch, who);
    if (segment_ && !skips_launch()) {
        segment_->on_launch();
    }
    bool has_run = false;
    most_waves_ = std::max(most_waves_, group.waves.size());
    if (skips_groups()) {
        const double limit = skips_launch() ? lone_->history->group_limit() : segment_->sizes().limit();
        has_run = group.waves.size() <= metering_.slots.free() && untimed_.run(group, launch, who, limit);
        if (has_run) {
            end_group(group, false);
        } else if (skips_launch()) {
            end_skipped_launch(false);
        } else {
            segment_->end_skip(now());
            bypasses_memory_ = false;
        }
    }
    launch.shader = has_run ? launch.shader : &group;
    if (is_last) {
        follow_mix();
    }
    return has_run;
}

void TimingSampler::on_group_end(const GroupLaunch& launch) {
    end_group(static_cast<MeteredGroup&>(*launch.shader), true);
    if (std::exchange(awaits_slots_, false)) {
        config_.processor.resume();
    }
    if (stage_ == Stage::closing) {
        catch_up_if_drained();
    }
}

void TimingSampler::end_group(MeteredGroup& group, bool was_timed) {
    if (segment_ && !skips_launch()) {
        segment_->on_group_end(group, was_timed, now());
    }
    if (lone_) {
        lone_->sizes.add(group);
    }
    metering_.probes.end_group(group.number);
    group.clocks = 0;
    groups_.give(group);
}

void TimingSampler::advance_segment() {
    constexpr double draw_interval = 256;
    if (!segment_ || stage_ == Stage::catching_up) {
        return;
    }
    const Time quiet_until = config_.quiet_until();
    const RunningJobs::Job* const dispatch = jobs_.next_to_run_out();
    Segment::State state{now(), clocks_of(quiet_until), groups_};
    if (has_draws()) {
        meter_.read_fixed_function();
        draw_alarm_.set(time_of(now() + draw_interval));
        state.deadline = quiet_until == never ? state.deadline : 0; // catching up waits for the draws to end
    } else if (dispatch != nullptr) {
        state.groups_left = dispatch->groups_left;
        state.groups = dispatch->groups;
    }
    if (const bool is_quiet = quiet_until > alarm_.now(); !is_quiet && !has_pending_time()) {
        forget_lone_launch();
        segment_.emplace(metering_, counters_, accounts_, has_draws(), now());
    } else if (!is_quiet || segment_->is_due(state)) {
        segment_->end_skip(now());
        close(!is_quiet);
    } else if (stage_ != Stage::awaiting_more) {
        segment_->advance(state);
    }
    bypasses_memory_ = has_draws() && segment_->is_skipping();
}

void TimingSampler::start_lone_launch(const WorkKind& kind, std::uint64_t groups) {
    constexpr std::uint64_t fewest_threads = 1024; // fewer are timed faster than they are estimated
    constexpr std::size_t most_histories = 256;
    const double quiet_clocks = clocks_of(config_.quiet_until()) - now();
    if (groups * kind.threads < fewest_threads || quiet_clocks <= 0) {
        return;
    }
    if (histories_.size() == most_histories && histories_.count(kind) == 0) {
        histories_.clear();
    }
    meter_.read_l2();
    LaunchHistory& history = histories_[kind];
    const bool is_skipped = history.may_skip(groups, quiet_clocks);
    lone_ = LoneLaunch{
        &history,   groups,
        now(),      meter_.total,
        is_skipped, history.is_warm() && !is_skipped ? counters_.read(accounts_) : ScaledCounters::Values{},
        error_};
}

/// If it is not complete, the rest of the launch is sampled like any dispatch.
void TimingSampler::end_skipped_launch(bool is_complete) {
    const Work work = meter_.total - lone_->work_before;
    launch_pending_ =
        lone_->history->add_skipped(meter_.demand_of(work, is_complete ? lone_->sizes.longest_wave : 0));
    if (is_complete) {
        launch_pending_->clocks -= now() - lone_->start;
    }
    lone_->is_skipped = false;
    segment_.emplace(metering_, counters_, accounts_, false, now());
}

void TimingSampler::end_lone_launch() {
    if (!lone_) {
        return;
    }
    if (!lone_->counts_before.empty()) {
        meter_.read_l2();
        const double clocks = now() - lone_->start;
        lone_->history->add_timed(
            {meter_.demand_of(meter_.total - lone_->work_before, lone_->sizes.longest_wave), clocks,
             (error_ - lone_->error_before) / clocks, counters_.read_since(lone_->counts_before, accounts_)},
            lone_->groups, lone_->sizes);
    }
    lone_->history->warm();
    lone_.reset();
}

/// Other work has come beside it, and may come beside the next launch as well.
void TimingSampler::forget_lone_launch() {
    if (skips_launch()) {
        end_skipped_launch(false);
    }
    if (lone_) {
        *lone_->history = {};
        lone_.reset();
    }
}

} // namespace durango::detail
