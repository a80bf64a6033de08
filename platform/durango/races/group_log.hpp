/// Finds races in memory between the waves of a group, and between groups. A barrier orders a group's waves,
/// and nothing orders groups.
///
/// Each wave lists the ranges that it uses. At a barrier, the lists are compared with each other. When the
/// group ends, they are compared with the command's footprint, which holds the groups that ended earlier.
#pragma once

#include <durango/races/lds_log.hpp>
#include <durango/races/run_list.hpp>

namespace durango::detail {

class GroupLog {
public:
    struct Wave {
        RunList memory;
        LdsLog lds;
    };

    void start(unsigned waves, Bytes lds);
    Wave& wave(unsigned index) { return waves_[index]; }

    /// A wave has reached a barrier. One that has ended counts as having reached every later one.
    void on_barrier(Footprint& footprint);
    /// Returns whether that was the last wave.
    bool on_end(Footprint& footprint);

    /// Moves all that the waves have done into the footprint.
    void commit(Footprint& footprint);

private:
    void compare_waves(Footprint& footprint);

    std::vector<Wave> waves_;
    std::vector<LdsLog*> lds_logs_; // empty if the group has no LDS
    RunList before_barrier_;
    unsigned running_ = 0;
    unsigned at_barrier_ = 0;
};

} // namespace durango::detail
