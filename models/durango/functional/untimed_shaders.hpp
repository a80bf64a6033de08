/// Runs shaders for their data alone, in place of the compute units. It takes the same launches and runs the
/// same wave programs, but performs each access at once, and so models neither caches nor time.
#pragma once

#include <durango/core/clock.hpp>
#include <durango/core/pool.hpp>
#include <durango/functional/untimed_memory.hpp>
#include <durango/links/group_launch.hpp>
#include <durango/shader/compute_unit_config.hpp>

#include <deque>
#include <map>

namespace durango::detail {

/// Waves take turns, so one that polls for another's write does not stop it. As many groups are resident as
/// the CUs have wave slots for. Simulated time advances a little with each turn, which lets the other blocks
/// work, and means nothing.
class UntimedShaders : public sc_core::sc_module {
public:
    struct Config {
        ComputeUnitConfig cu;
        unsigned compute_units;
        std::vector<std::uint8_t>& gds;
        bool is_l2_unused; // no other initiator puts lines into the L2
    };

    sc_core::sc_vector<LaunchTargetPort> from_cp;
    UntimedMemory memory;

    UntimedShaders(const sc_core::sc_module_name& name, const Config& config, const PageTable& pages);

    /// Accesses of a lane outside its buffer, its LDS or the GDS.
    std::uint64_t out_of_range() const { return out_of_range_; }

private:
    struct ResidentWave {
        enum class State { ready, at_barrier, at_gds, ended };

        WaveProgram* program;
        unsigned slot;
        State state = State::ready;
    };

    struct ResidentGroup {
        Transaction* launch = nullptr;
        Shader* shader = nullptr;
        std::vector<ResidentWave> waves;
        std::vector<std::uint8_t> lds;
    };

    void step();
    bool accept_launches();
    void start_group(Transaction& launch);
    std::uint64_t take_turn(ResidentGroup& group);
    std::uint64_t run_wave(ResidentGroup& group, ResidentWave& wave, std::uint64_t limit);
    void perform(Instruction::Kind kind, ResidentGroup& group, ResidentWave& wave);
    void perform_in_turn(ResidentWave& wave);
    void arrive_at_gds_barrier(const ResidentGroup& group, ResidentWave& wave);

    Config config_;
    Clock clock_;
    Pool<ResidentGroup> groups_;
    std::deque<ResidentGroup*> turns_;
    std::vector<unsigned> free_slots_;
    std::size_t launches_ = 0; // they arrive at one port after the other
    std::map<std::pair<AgentId, const void*>, std::vector<ResidentWave*>> gds_barriers_;
    LaneAccess access_;
    std::uint64_t out_of_range_ = 0;
    Time free_at_;
    Alarm alarm_;
};

} // namespace durango::detail
