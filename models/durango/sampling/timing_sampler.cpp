#include <durango/sampling/timing_sampler.hpp>

#include <utility>

namespace durango::detail {
namespace {

/// The share of estimated time that is added to the error, for what no window can show: mainly that a skip
/// disturbs the caches and the DRAM's rows for the groups that are resident.
constexpr double unseen_error = 0.02;
constexpr double unseen_error_of_draws = 0.06; // whose skips also drain the pipeline
/// The share of estimated time that counts as error if other work came while it was pending.
constexpr double interruption_error = 0.5;
/// Longer than the command processor takes from one packet to the next.
constexpr double awaiting_clocks = 256;
/// Resident groups that have not ended by then are taken to be waiting for the work that is held back.
constexpr double longest_drain_clocks = 1e6;

} // namespace

TimingSampler::TimingSampler(const sc_core::sc_module_name& name, const Config& config)
    : sc_module(name), memory(config.pages, true), config_(config),
      ticks_per_clock_(static_cast<double>(Resolution::of_kernel().ticks_per_second) / config.cu.clock.hertz),
      meter_(config.machine, config.l2, config.pages, config.blocks),
      metering_{meter_, config.cu, config.wave_interval,
                WaveSlots(config.cu.wave_slots() * config.machine.compute_units)},
      counters_(config.blocks), l2_(config.l2, memory, meter_.total[Work::dirty_lines], config.pages,
                                    ScaledCounters::find(config.blocks, "mcd.readonly_writes")),
      untimed_(l2_, config.shader_statistics), alarm_(*this, [this] { on_alarm(); }),
      draw_alarm_(*this, [this] { advance_segment(); }) {
    config.processor.set_sampling(*this);
}

Duration TimingSampler::estimated() const {
    return {estimated_ / config_.cu.clock.hertz};
}

Duration TimingSampler::error() const {
    return {error_ / config_.cu.clock.hertz};
}

bool TimingSampler::may_start(const Job& job) {
    if (!has_pending_time() && stage_ == Stage::running) {
        return true;
    }
    const std::optional<WorkKind> kind = WorkKind::of(job);
    const bool is_own_queue = jobs_.has_work_of(job.who.agent);
    if (!kind && is_own_queue) {
        return true; // a fence is written only when the work before it has ended
    }
    const bool continues = kind && mix_ == std::vector{*kind} && !jobs_.synchronises(job.who.agent) &&
                           !skips_launch() && !launch_pending_;
    if (continues && (stage_ == Stage::running || stage_ == Stage::awaiting_more)) {
        return true;
    }
    // A launch is skipped only where the earlier ones had the GPU to themselves.
    close(!is_own_queue || skips_launch() || launch_pending_);
    return false;
}

void TimingSampler::on_start(const void* id, const Job& job) {
    const std::optional<WorkKind> kind = WorkKind::of(job);
    const bool was_idle = !jobs_.has_work();
    if (kind || !jobs_.has_work_of(job.who.agent)) {
        forget_lone_launch();
    }
    jobs_.add(id, job);
    if (kind && stage_ == Stage::awaiting_more) {
        stage_ = Stage::running;
        alarm_.cancel();
        jobs_.end_held();
    }
    follow_mix();
    if (was_idle && segment_ && !has_draws()) {
        start_lone_launch(*kind, job.packet.count);
    }
}

void TimingSampler::on_done(const void* id, std::function<void()> end) {
    RunningJobs::Job& job = jobs_.find(id);
    if (!job.kind) {
        jobs_.remove(id);
        end();
        follow_mix();
        return;
    }
    job.end = std::move(end);
    if (skips_launch()) {
        end_skipped_launch(true);
    }
    if (!has_pending_time() && stage_ == Stage::running) {
        end_lone_launch();
        jobs_.end_held();
        follow_mix();
    } else if (stage_ == Stage::running && jobs_.is_working()) {
        jobs_.end_held(); // a later job of the same kind takes over the pending time
    } else {
        catch_up_if_drained();
    }
}

/// Starts a new segment if the mix has changed, or else prepares to end the one that has time pending.
void TimingSampler::follow_mix() {
    std::vector<WorkKind> mix = jobs_.mix();
    if (stage_ != Stage::running || (mix == mix_ && (segment_ || mix.empty()))) {
        return;
    }
    if (has_pending_time()) {
        close(false);
        return;
    }
    mix_ = std::move(mix);
    segment_.reset();
    accounts_.clear();
    for (const WorkKind& kind : mix_) {
        accounts_.push_back({kind.agent, kind.step});
    }
    if (!mix_.empty()) {
        segment_.emplace(metering_, counters_, accounts_, has_draws(), now());
    }
    if (has_draws()) {
        draw_alarm_.set(Time{});
    }
}

void TimingSampler::close(bool is_interruption) {
    was_interrupted_ = was_interrupted_ || is_interruption;
    if (is_interruption) {
        forget_lone_launch();
    }
    if (stage_ != Stage::running) {
        return;
    }
    stage_ = Stage::closing;
    if (!has_draws()) { // a draw cannot be paused, so it runs to its end
        segment_->on_pause(now());
        alarm_.set(time_of(now() + segment_->pending_clocks() + longest_drain_clocks));
    }
    catch_up_if_drained();
}

void TimingSampler::catch_up_if_drained() {
    const bool is_paused = stage_ == Stage::closing && !has_draws() && groups_.in_use() == 0;
    if (stage_ == Stage::catching_up || stage_ == Stage::awaiting_more ||
        (jobs_.is_working() && !is_paused)) {
        return;
    }
    if (stage_ == Stage::running && segment_->is_skipping()) {
        stage_ = Stage::awaiting_more;
        drained_at_ = now();
        alarm_.set(time_of(drained_at_ + awaiting_clocks));
    } else {
        start_catching_up(now());
    }
}

void TimingSampler::start_catching_up(double drained_at) {
    stage_ = Stage::catching_up;
    bypasses_memory_ = false;
    if (has_draws()) {
        meter_.read_fixed_function();
    }
    catch_up_ = segment_->has_skipped() ? segment_->conclude(drained_at) : PendingTime{};
    if (launch_pending_) {
        catch_up_.clocks += launch_pending_->clocks;
        catch_up_.estimated += launch_pending_->estimated;
        catch_up_.error += launch_pending_->error;
    }
    alarm_.cancel();
    alarm_.set(time_of(drained_at + catch_up_.clocks));
}

void TimingSampler::on_alarm() {
    if (stage_ == Stage::catching_up) {
        end_catching_up();
    } else if (stage_ == Stage::awaiting_more) {
        start_catching_up(drained_at_);
    } else {
        start_catching_up(now());
        catch_up_.error += catch_up_.estimated + longest_drain_clocks;
        alarm_.cancel();
        end_catching_up();
    }
}

void TimingSampler::end_catching_up() {
    for (const PendingTime* pending : {&catch_up_, launch_pending_ ? &*launch_pending_ : nullptr}) {
        if (pending != nullptr && !pending->counts.empty()) {
            counters_.add(pending->counts, accounts_);
        }
    }
    const bool was_interrupted =
        std::exchange(was_interrupted_, false) || config_.quiet_until() < alarm_.now();
    estimated_ += catch_up_.estimated;
    const double unseen = has_draws() ? unseen_error_of_draws : unseen_error;
    error_ += catch_up_.error + catch_up_.estimated * (was_interrupted ? interruption_error : unseen);
    launch_pending_.reset();
    segment_.reset();
    stage_ = Stage::running;
    was_interrupted || jobs_.is_working() ? forget_lone_launch() : end_lone_launch();
    jobs_.end_held();
    follow_mix();
    config_.processor.resume();
}

} // namespace durango::detail
