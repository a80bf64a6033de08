/// The launches of one kernel in one step that have had the GPU to themselves. Each timed one is a window
/// from which later ones are estimated as a whole. All times are in GPU clocks.
#pragma once

#include <durango/sampling/segment.hpp>

namespace durango::detail {

class LaunchHistory {
public:
    /// The first launch finds the caches cold, so it is no window.
    bool is_warm() const { return is_warm_; }
    void warm() { is_warm_ = true; }
    void add_timed(Estimator::Window window, std::uint64_t groups, const GroupSizes& sizes);

    /// Whether to skip a launch, which has to end within `clocks_left`.
    bool may_skip(std::uint64_t groups, double clocks_left) const;
    /// For the groups of a launch that is skipped.
    double group_limit() const { return group_limit_; }
    PendingTime add_skipped(const Demand& demand);

private:
    bool is_warm_ = false;
    Estimator estimator_;
    std::uint64_t groups_ = 0; // of the newest window
    double group_limit_ = 0;
    std::size_t skips_left_ = 0;
};

} // namespace durango::detail
