#include <durango/sampling/launch_history.hpp>

namespace durango::detail {

/// The better a launch agrees with the earlier ones, the more are skipped after it.
void LaunchHistory::add_timed(Estimator::Window window, std::uint64_t groups, const GroupSizes& sizes) {
    constexpr std::size_t fewest_windows = 3;
    constexpr std::size_t skips_per_window = 2;
    const bool is_expected =
        estimator_.windows() > 0 && !estimator_.estimate(window.demand).is_unlike_any_window;
    estimator_.add(std::move(window));
    groups_ = groups;
    group_limit_ = sizes.limit();
    const bool is_precise = estimator_.estimate(estimator_.newest().demand).relative_error <= target_error;
    skips_left_ = is_expected && is_precise && estimator_.windows() >= fewest_windows
                      ? skips_per_window * estimator_.windows()
                      : 0;
}

bool LaunchHistory::may_skip(std::uint64_t groups, double clocks_left) const {
    const auto [fewer, more] = std::minmax(groups, groups_);
    return skips_left_ > 0 && more - fewer <= fewer / 4 && 2 * estimator_.newest().clocks < clocks_left;
}

PendingTime LaunchHistory::add_skipped(const Demand& demand) {
    const Estimator::Estimate estimate = estimator_.estimate(demand);
    skips_left_ = estimate.relative_error <= target_error ? skips_left_ - 1 : 0;
    PendingTime pending{estimate.clocks, estimate.clocks, estimate.clocks * estimate.relative_error};
    estimator_.add_counts(demand, estimate.clocks, pending.counts);
    return pending;
}

} // namespace durango::detail
