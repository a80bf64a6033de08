/// Runs shaders for their data alone, in place of the compute units. It takes the same launches and runs the
/// same wave programs, but performs each access at once, and so models neither caches nor time.
#pragma once

#include <durango/core/clock.hpp>
#include <durango/functional/group_runner.hpp>
#include <durango/shader/compute_unit_config.hpp>

#include <deque>

namespace durango::detail {

/// Groups take turns, so one that polls for another's write does not stop it. As many groups are resident as
/// the CUs have wave slots for. Simulated time advances a little with each turn, which lets the other blocks
/// work, and means nothing.
class UntimedShaders : public sc_core::sc_module {
public:
    struct Config {
        ComputeUnitConfig cu;
        unsigned compute_units;
        std::vector<std::uint8_t>& gds;
        bool is_l2_unused;    // no other initiator puts lines into the L2
        unsigned threads = 1; // of the host
    };

    sc_core::sc_vector<LaunchTargetPort> from_cp;
    UntimedMemory memory;

    UntimedShaders(const sc_core::sc_module_name& name, const Config& config, const PageTable& pages);

    const GroupRunner& runner() const { return runner_; }

private:
    void step();
    bool accept_launch();
    void end_turn(ResidentGroup& group, std::uint64_t earlier_steps);

    Config config_;
    Clock clock_;
    GroupRunner runner_;
    std::deque<ResidentGroup*> turns_;
    std::size_t launches_ = 0; // they arrive at one port after the other
    Time free_at_;
    Alarm alarm_;
};

} // namespace durango::detail
