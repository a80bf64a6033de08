/// Runs groups for their data alone, one turn at a time, and performs each access at once.
#pragma once

#include <durango/core/pool.hpp>
#include <durango/functional/turn_runner.hpp>
#include <durango/functional/untimed_memory.hpp>

#include <map>

namespace durango::detail {

class RunAhead;

class GroupRunner final : TurnRunner {
public:
    /// Waves get the slots from 0 up to `wave_slots`. No result depends on the number of host threads.
    GroupRunner(UntimedMemory& memory, std::vector<std::uint8_t>& gds, unsigned wave_slots,
                unsigned threads = 1);
    ~GroupRunner();

    bool has_room_for(const Grid& grid) const { return grid.waves_per_group() <= free_slots_.size(); }

    /// Also takes the group's first turn. The result lasts until `finish`.
    ResidentGroup& start(const GroupLaunch& launch, AgentId agent);
    void take_turn(ResidentGroup& group);
    /// For a group that has ended.
    void finish(ResidentGroup& group);

    /// Of all turns so far.
    std::uint64_t steps() const { return steps_taken_; }
    /// Accesses of a lane outside its buffer, its LDS or the GDS, in the groups that have finished.
    std::uint64_t out_of_range() const { return out_of_range_; }
    /// The groups whose results came from running them ahead, on any thread.
    std::uint64_t groups_run_ahead() const { return groups_run_ahead_; }

private:
    void count_instructions(const UntimedSteps& steps, ShaderProfile& profile) override;
    unsigned access_memory(LaneAccess& access, bool discards_result) override;
    bool access_gds(LaneAccess& access, const ResidentGroup& group, ResidentWave& wave) override;

    UntimedMemory& memory_;
    std::vector<std::uint8_t>& gds_;
    Pool<ResidentGroup> groups_;
    std::vector<unsigned> free_slots_;
    std::map<std::pair<AgentId, const void*>, std::vector<ResidentWave*>> gds_barriers_;
    std::unique_ptr<RunAhead> run_ahead_; // null with one thread
    std::uint64_t steps_taken_ = 0;
    std::uint64_t out_of_range_ = 0;
    std::uint64_t groups_run_ahead_ = 0;
};

} // namespace durango::detail
