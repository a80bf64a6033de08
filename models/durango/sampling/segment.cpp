#include <durango/sampling/segment.hpp>

#include <cmath>
#include <numeric>
#include <utility>

namespace durango::detail {
namespace {

// A phase lasts for some clocks, and until some rounds of groups have started. A round is as many as the CUs
// hold.
constexpr double first_warm_up_clocks = 12'000; // a stream replaces the whole L2 in that time
constexpr double first_warm_up_rounds = 1.25;
constexpr double warm_up_clocks = 5'000;
constexpr double warm_up_rounds = 0.5;
/// Where the waves of draws live longer, deep queues have formed, which would not form again soon after a
/// skip.
constexpr double longest_refill_clocks = 32'000;
constexpr double slice_clocks = 4'000;
constexpr double slice_rounds = 0.25;

/// A window has this many equal parts. It grows by a slice in each, until its error is small enough.
constexpr std::size_t parts = 4;
constexpr std::size_t most_slices = 16;
/// A skip is at most so many times as long as the window before it, which bounds what can go unnoticed.
constexpr double skip_per_window = 12;
constexpr double skip_per_later_window = 24;
/// A skip that begins with this relative error has cost more than it saved.
constexpr double useless_error = 0.15;

} // namespace

void GroupSizes::add(const MeteredGroup& group) {
    double& before = newest.try_emplace(group.agent, group.clocks).first->second;
    squared_steps += std::pow(group.clocks - std::exchange(before, group.clocks), 2);
    ++count;
    sum += group.clocks;
    largest = std::max(largest, group.clocks);
    longest_wave = std::max(longest_wave, group.longest_wave);
}

Segment::Segment(Metering& metering, const ScaledCounters& counters, std::vector<Attributes> accounts,
                 bool has_draws, double now)
    : metering_(metering), counters_(counters), accounts_(std::move(accounts)), has_draws_(has_draws),
      started_(now), mark_(mark_at(now)), last_untimed_(mark_) {}

void Segment::advance(const State& state) {
    round_size_ = std::max<std::uint64_t>(round_size_, state.resident.in_use());
    if (phase_ == Phase::warm_up) {
        if (has_skipped_ ? has_lasted(state, has_draws_ ? refill_clocks_ : warm_up_clocks, warm_up_rounds)
                         : has_lasted(state, first_warm_up_clocks, first_warm_up_rounds)) {
            start_window(state.now);
        }
    } else if (phase_ == Phase::window) {
        if (has_lasted(state, slice_clocks, slice_rounds)) {
            end_slice(state);
        }
    } else if (!has_draws_ && chunks_.empty() && launches_ == mark_.launches) {
        last_untimed_ = mark_ = mark_at(state.now); // the first group has had to wait for its slots
    } else if (is_chunk_complete() && !(end_chunk(mark_at(state.now)) && may_skip(state))) {
        phase_ = Phase::warm_up;
    }
}

/// Draws may have few waves or none, so only their time counts.
bool Segment::has_lasted(const State& state, double clocks, double rounds) const {
    return state.now - mark_.time >= clocks &&
           (has_draws_ ||
            static_cast<double>(launches_ - mark_.launches) >= rounds * static_cast<double>(round_size_));
}

/// Filling a pipeline that only the skip has drained is no part of the work's time, so it is estimated too.
void Segment::start_window(double now) {
    metering_.meter.read_l2();
    if (std::exchange(has_drained_, false)) {
        Chunk& last = chunks_.back();
        last.work = metering_.meter.total - (mark_.work - last.work);
        last.elapsed += now - mark_.time;
        last.timed += now - mark_.time;
    }
    phase_ = Phase::window;
    slices_ = {mark_ = mark_at(now)};
    counts_before_ = counters_.read(accounts_);
}

void Segment::end_slice(const State& state) {
    metering_.meter.read_l2();
    slices_.push_back(mark_ = mark_at(state.now));
    const std::size_t count = slices_.size() - 1;
    if (count % parts != 0) {
        return;
    }
    const double error = error_of_window();
    if (error > target_error && count < (has_draws_ ? most_slices / 2 : most_slices)) {
        return;
    }
    const Mark& first = slices_.front();
    const double clocks = state.now - first.time;
    clocks_per_group_ = clocks / static_cast<double>(std::max<std::uint64_t>(launches_ - first.launches, 1));
    const double lifetime =
        clocks_per_group_ * static_cast<double>(state.resident.in_use()); // by Little's law
    refill_clocks_ = std::max(1.5 * lifetime, warm_up_clocks);
    estimator_.add({metering_.meter.demand_of(mark_.work - first.work), clocks,
                    std::hypot(error, hidden_error_of_window()),
                    counters_.read_since(counts_before_, accounts_)});
    estimate_chunks();
    is_safe_to_skip(state, mark_.work - first.work) && may_skip(state) ? start_skip(state.now)
                                                                       : start_window(state.now);
}

/// By batch means: from the residuals of the window's parts around their common ratio of time to demand.
double Segment::error_of_window() const {
    constexpr double standard_errors = 2;
    const Work whole = slices_.back().work - slices_.front().work;
    const double clocks = slices_.back().time - slices_.front().time;
    const std::size_t per_part = slices_.size() / parts;
    std::array<double, parts> sizes{};
    for (std::size_t part = 0; part < parts; ++part) {
        const Work work = slices_[(part + 1) * per_part].work - slices_[part * per_part].work;
        sizes[part] = Demand(metering_.meter.machine(), work, whole).size();
    }
    const double ratio = clocks / std::accumulate(sizes.begin(), sizes.end(), 0.0);
    double squares = 0;
    for (std::size_t part = 0; part < parts; ++part) {
        const double time = slices_[(part + 1) * per_part].time - slices_[part * per_part].time;
        squares += std::pow(time - ratio * sizes[part], 2);
    }
    return standard_errors * std::sqrt(squares * parts / (parts - 1)) / clocks;
}

/// Two effects build up more slowly than a window lasts, so its parts may agree and still be wrong. Groups of
/// random size fill one CU, which then blocks the launches to all. And the CUs drift apart, so that lines
/// which groups share no longer hit in the L2. Draws have short phases, such as hidden triangles, that a
/// window may miss.
double Segment::hidden_error_of_window() const {
    constexpr double blocking_per_variance = 3; // for a CU that holds one group
    constexpr double most_blocking = 0.2;
    constexpr double rounds_to_block = 4;
    constexpr double lost_hits = 0.04;
    constexpr double short_phases = 0.04;
    const Demand::Machine& machine = metering_.meter.machine();
    const Work work = slices_.back().work - slices_.front().work;
    const Demand demand = metering_.meter.demand_of(work);

    Work without_hits = work;
    without_hits[Work::probed_lines] =
        work[Work::dram_misses] + work[Work::esram_misses] + work[Work::coherent_misses];
    const double drift =
        lost_hits * std::min(Demand(machine, work, without_hits).size() / demand.size() - 1, 1.0);
    if (has_draws_) {
        return std::hypot(drift, short_phases);
    }
    const auto round_size = static_cast<double>(round_size_);
    const double rounds =
        static_cast<double>(slices_.back().launches - slices_.front().launches) / round_size;
    const double blocking = std::min(
        blocking_per_variance * sizes_.local_variance() * machine.compute_units / round_size, most_blocking);
    return std::hypot(drift, blocking * demand.share_in_cus() * std::sqrt(rounds_to_block / rounds));
}

/// A straggler takes its own time, which depends on the load around it and not on the others' throughput. And
/// untimed waves all use the same scratch memory, so they do not keep the L2 warm for waves that use much of
/// it.
bool Segment::is_safe_to_skip(const State& state, const Work& window) {
    const auto& groups = state.resident.all();
    const bool has_straggler = std::any_of(
        groups.begin(), groups.end(), [this](const auto& group) { return group->clocks > sizes_.limit(); });
    const bool must_wait = windows_to_wait_ > 0;
    windows_to_wait_ -= must_wait ? 1 : 0;
    return !has_straggler && !must_wait &&
           (has_draws_ ? refill_clocks_ <= longest_refill_clocks
                       : window[Work::private_lines] <= window[Work::lines]);
}

bool Segment::has_time(const State& state, double windows) const {
    return state.now + pending_clocks() + windows * estimator_.newest().clocks < state.deadline;
}

/// Whether to skip one more chunk.
bool Segment::may_skip(const State& state) const {
    const Estimator::Window& window = estimator_.newest();
    const auto round_size = static_cast<double>(round_size_);
    const auto left = static_cast<double>(state.groups_left);
    const bool is_large = state.groups > 4 * round_size_ && !has_draws_;
    // Uneven groups leave a tail that only timing finds. Even ones that wait for memory run in
    // rounds, and only whole rounds may be skipped.
    const double tail = !sizes_.are_even() ? 2 * round_size + sizes_.longest_wave / clocks_per_group_
                        : window.demand.is_bound_by_latency() ? round_size
                                                              : 0;
    if ((is_large && left < tail) || !has_time(state, 2)) {
        return false;
    }
    // Where the rate is unsteady, the next window comes before the end, so that a trend shows.
    if (is_large && estimator_.windows() == 1 && window.relative_error > target_error &&
        clocks_of_chunks_ > left * clocks_per_group_ - window.clocks) {
        return false;
    }
    const bool is_near_end = is_large && (left - tail) * clocks_per_group_ < 3 * window.clocks;
    const double longest =
        window.clocks * (estimator_.windows() > 1 ? skip_per_later_window : skip_per_window);
    return (clocks_of_chunks_ < longest || is_near_end) &&
           std::hypot(pending_.error, error_of_chunks_) <=
               target_error * (state.now - started_ + pending_clocks());
}

void Segment::start_skip(double now) {
    phase_ = Phase::skip;
    has_skipped_ = true;
    metering_.probes.forget_running();
    last_untimed_ = mark_ = mark_at(now);
}

/// Groups go to the CUs in turn, so a chunk has the same number for each.
bool Segment::is_chunk_complete() const {
    if (has_draws_) {
        return metering_.meter.demand_of(metering_.meter.total - mark_.work).size() >= slice_clocks / 2;
    }
    constexpr std::uint64_t fewest_for_each = 4;
    const std::uint64_t units = metering_.meter.machine().compute_units;
    const std::uint64_t for_each = std::max<std::uint64_t>((round_size_ + units / 2) / units, 1);
    return launches_ - mark_.launches >= units * for_each * divide_up(fewest_for_each, for_each);
}

/// Returns false if the chunk is unlike anything that has been timed.
bool Segment::end_chunk(const Mark& end) {
    const double elapsed = end.time - mark_.time;
    const Chunk& chunk = chunks_.emplace_back(Chunk{end.work - mark_.work, elapsed, 0});
    const Estimator::Estimate estimate = estimator_.estimate(metering_.meter.demand_of(chunk.work));
    mark_ = end;
    has_drained_ = has_drained_ || elapsed > 0;
    pending_for_chunks_ += estimate.clocks - elapsed;
    clocks_of_chunks_ += estimate.clocks;
    error_of_chunks_ += estimate.clocks * estimate.relative_error;
    // If it differs from the window just before it, groups behave differently when untimed, or change too
    // often.
    if (chunks_.size() == 1 && !has_draws_ && estimate.relative_error > useless_error) {
        windows_to_wait_ = back_off_ *= 2;
    }
    return !estimate.is_unlike_any_window;
}

void Segment::end_skip(double now) {
    if (is_skipping()) {
        end_chunk(mark_at(now));
        phase_ = Phase::warm_up;
    }
}

/// The chunks of one skip share their windows, so their errors add up. Those of different skips partly
/// cancel.
void Segment::estimate_chunks() {
    double error = 0;
    for (const Chunk& chunk : chunks_) {
        const Demand demand = metering_.meter.demand_of(chunk.work);
        const Estimator::Estimate estimate = estimator_.estimate(demand);
        pending_.clocks += estimate.clocks - chunk.elapsed;
        pending_.estimated += estimate.clocks - chunk.timed;
        error += estimate.clocks * estimate.relative_error;
        estimator_.add_counts(demand, estimate.clocks - chunk.timed, pending_.counts);
    }
    pending_.error = std::hypot(pending_.error, error);
    chunks_.clear();
    pending_for_chunks_ = clocks_of_chunks_ = error_of_chunks_ = 0;
}

void Segment::on_group_end(const MeteredGroup& group, bool was_timed, double now) {
    if (!was_timed) {
        last_untimed_ = mark_at(now);
    }
    sizes_.add(group);
}

void Segment::on_pause(double now) {
    end_skip(now);
    paused_ = mark_at(now);
}

/// The groups that were resident through the last skip stand for the last of the dispatch, so their time
/// counts as it has passed. If other work was waiting, it would have used the units that they left idle.
PendingTime Segment::conclude(double now) {
    if (is_skipping()) {
        end_chunk(has_draws_                                ? mark_at(now)
                  : last_untimed_.launches > mark_.launches ? last_untimed_
                                                            : mark_);
    }
    estimate_chunks();
    PendingTime pending = std::move(pending_);
    if (paused_) {
        const Demand drained = metering_.meter.demand_of(metering_.meter.total - paused_->work);
        const double idle = std::max(now - paused_->time - estimator_.estimate(drained).clocks, 0.0);
        pending.clocks -= idle;
        pending.error += idle;
    }
    pending.clocks = std::max(pending.clocks, 0.0);
    return pending;
}

} // namespace durango::detail
