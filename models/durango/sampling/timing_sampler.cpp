#include <durango/sampling/timing_sampler.hpp>

#include <utility>

namespace durango::detail {
namespace {

/// The share of estimated time that is added to the error, for what no window can show: mainly that a skip
/// disturbs the caches and the DRAM's rows for the groups that are resident.
constexpr double unseen_error = 0.02;
/// The share of a debt that counts as error if other work came while it was owed.
constexpr double surprise_error = 0.5;
/// Longer than the command processor takes from one packet to the next.
constexpr double linger_clocks = 256;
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
    if (!owes() && stage_ == Stage::running) {
        return true;
    }
    const std::optional<WorkKind> kind = WorkKind::of(job);
    const bool is_own_queue = jobs_.has_work_of(job.who.agent);
    if (!kind && is_own_queue) {
        return true; // a fence is written only when the work before it has ended
    }
    const bool continues = kind && mix_ == std::vector{*kind} && !jobs_.synchronises(job.who.agent) &&
                           !skips_launch() && !launch_debt_;
    if (continues && (stage_ == Stage::running || stage_ == Stage::lingering)) {
        return true;
    }
    // A launch is skipped only where the earlier ones had the GPU to themselves.
    close(!is_own_queue || skips_launch() || launch_debt_);
    return false;
}

void TimingSampler::on_start(const void* id, const Job& job) {
    const std::optional<WorkKind> kind = WorkKind::of(job);
    const bool was_idle = !jobs_.has_work();
    if (kind || !jobs_.has_work_of(job.who.agent)) {
        forget_lone_launch();
    }
    jobs_.add(id, job);
    if (kind && stage_ == Stage::lingering) {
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
    if (!owes() && stage_ == Stage::running) {
        end_lone_launch();
        jobs_.end_held();
        follow_mix();
    } else if (stage_ == Stage::running && jobs_.is_working()) {
        jobs_.end_held(); // a later job of the same kind carries the debt
    } else {
        pay_if_drained();
    }
}

/// Starts a new segment if the mix has changed, or else prepares to end the one that owes time.
void TimingSampler::follow_mix() {
    std::vector<WorkKind> mix = jobs_.mix();
    if (stage_ != Stage::running || (mix == mix_ && (segment_ || mix.empty()))) {
        return;
    }
    if (owes()) {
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

void TimingSampler::close(bool is_surprise) {
    was_surprised_ = was_surprised_ || is_surprise;
    if (is_surprise) {
        forget_lone_launch();
    }
    if (stage_ != Stage::running) {
        return;
    }
    stage_ = Stage::closing;
    if (!has_draws()) { // a draw cannot be paused, so it runs to its end
        segment_->on_pause(now());
        alarm_.set(time_of(now() + segment_->owed() + longest_drain_clocks));
    }
    pay_if_drained();
}

void TimingSampler::pay_if_drained() {
    const bool is_paused = stage_ == Stage::closing && !has_draws() && groups_.in_use() == 0;
    if (stage_ == Stage::paying || stage_ == Stage::lingering || (jobs_.is_working() && !is_paused)) {
        return;
    }
    if (stage_ == Stage::running && segment_->is_skipping()) {
        stage_ = Stage::lingering;
        drained_at_ = now();
        alarm_.set(time_of(drained_at_ + linger_clocks));
    } else {
        start_paying(now());
    }
}

void TimingSampler::start_paying(double drained_at) {
    stage_ = Stage::paying;
    bypasses_memory_ = false;
    if (has_draws()) {
        meter_.read_fixed_function();
    }
    payment_ = segment_->has_skipped() ? segment_->settle(drained_at) : Debt{};
    if (launch_debt_) {
        payment_.clocks += launch_debt_->clocks;
        payment_.estimated += launch_debt_->estimated;
        payment_.error += launch_debt_->error;
    }
    alarm_.cancel();
    alarm_.set(time_of(drained_at + payment_.clocks));
}

void TimingSampler::on_alarm() {
    if (stage_ == Stage::paying) {
        end_paying();
    } else if (stage_ == Stage::lingering) {
        start_paying(drained_at_);
    } else {
        start_paying(now());
        payment_.error += payment_.estimated + longest_drain_clocks;
        alarm_.cancel();
        end_paying();
    }
}

void TimingSampler::end_paying() {
    for (const Debt* debt : {&payment_, launch_debt_ ? &*launch_debt_ : nullptr}) {
        if (debt != nullptr && !debt->counts.empty()) {
            counters_.add(debt->counts, accounts_);
        }
    }
    const bool was_surprised = std::exchange(was_surprised_, false) || config_.quiet_until() < alarm_.now();
    estimated_ += payment_.estimated;
    error_ += payment_.error + payment_.estimated * (was_surprised ? surprise_error : unseen_error);
    launch_debt_.reset();
    segment_.reset();
    stage_ = Stage::running;
    was_surprised || jobs_.is_working() ? forget_lone_launch() : end_lone_launch();
    jobs_.end_held();
    follow_mix();
    config_.processor.resume();
}

} // namespace durango::detail
