/// Runs a group for its data, in no simulated time, unless it turns out to need a CU. Unlike a `TurnRunner`,
/// it steps through `next` as a CU does, so that the work is counted alike and can move there at any
/// instruction.
#pragma once

#include <durango/sampling/metered_group.hpp>
#include <durango/sampling/untimed_l2.hpp>
#include <durango/shader/compute_unit_statistics.hpp>

namespace durango::detail {

class UntimedGroups {
public:
    /// It adds the groups, their instructions and their bytes to `statistics`.
    UntimedGroups(UntimedL2& l2, ShaderStatistics& statistics) : l2_(l2), statistics_(statistics) {}

    /// There must be a free slot for each wave.
    /// Returns false if a CU has to run the rest: when the group uses the GDS, where it may wait for others,
    /// or when its `clocks` pass `limit`, because it is unlike the groups before or polls for a write.
    bool run(MeteredGroup& group, const GroupLaunch& launch, const Attributes& who, double limit);

private:
    bool run_to_barrier(MeteredGroup& group, unsigned index, double limit);
    void count(const Instruction& instruction, ShaderProfile* profile);
    void perform(MeteredGroup& group, MeteredWave& wave);

    UntimedL2& l2_;
    ShaderStatistics& statistics_;
    unsigned free_slot_ = 0; // the one that was free last time
    Attributes who_;
    LaneAccess access_;
};

} // namespace durango::detail
