/// Runs the waves of a group for one turn. They give way to each other, and a turn has a limit, so a wave
/// that polls for another's write does not stop it. A derived class provides all that lies outside the group.
#pragma once

#include <durango/functional/resident_group.hpp>
#include <durango/shader/shader_profile.hpp>

namespace durango::detail {

inline std::uint64_t instructions_in(const UntimedSteps::Step& step) {
    return instructions_in(Instruction{step.kind, step.count});
}

class TurnRunner {
protected:
    ~TurnRunner() = default;

    /// Most groups end within one.
    void run_turn(ResidentGroup& group);

private:
    virtual void count_instructions(const UntimedSteps& steps, ShaderProfile& profile) = 0;
    /// Returns the lines that it used.
    virtual unsigned access_memory(LaneAccess& access, bool discards_result) = 0;
    /// Returns false if the wave's result is delivered later.
    virtual bool access_gds(LaneAccess& access, const ResidentGroup& group, ResidentWave& wave) = 0;

    void run_wave(ResidentGroup& group, ResidentWave& wave);
    void perform(Instruction::Kind unit, ResidentGroup& group, ResidentWave& wave);

    UntimedSteps steps_;
    LaneAccess access_;
    std::uint64_t polls_ = 0; // the turn's accesses that may be waiting for a write from outside the group
};

} // namespace durango::detail
