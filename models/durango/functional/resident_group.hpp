/// A group that runs without timing: its waves, its LDS, and how much work it has done.
#pragma once

#include <durango/links/group_launch.hpp>
#include <durango/links/untimed_program.hpp>

namespace durango::detail {

struct GroupWork {
    std::uint64_t steps = 0; ///< as `UntimedSteps` counts them
    std::uint64_t instructions = 0;
    std::uint64_t lines = 0;        ///< of memory, once for each sequence of consecutive lanes that uses them
    std::uint64_t out_of_range = 0; ///< accesses of a lane outside its buffer, its LDS or the GDS
};

struct ResidentWave {
    enum class State { ready, at_barrier, at_gds, ended };

    ProgramHandle program;
    ShaderProfile* profile;
    State state = State::ready;
};

struct ResidentGroup {
    Shader* shader = nullptr;
    AgentId agent = 0;
    std::vector<unsigned> slots; ///< one for each wave
    std::vector<ResidentWave> waves;
    std::vector<std::uint8_t> lds;
    GroupWork work;
    Transaction* launch = nullptr; ///< for use by whoever started it

    /// `slots` must have been set.
    void start_waves(const GroupLaunch& what) {
        shader = what.shader;
        lds.assign(shader->needs().lds.value, 0);
        work = {};
        waves.clear();
        for (unsigned index = 0; index < slots.size(); ++index) {
            waves.push_back(
                {ProgramHandle(shader->start({what.grid, what.group, index, slots[index], what.io})),
                 shader->needs_of_wave(index).profile});
        }
    }

    bool has(ResidentWave::State state) const {
        return std::any_of(waves.begin(), waves.end(),
                           [state](const ResidentWave& wave) { return wave.state == state; });
    }
    bool can_run() const { return has(ResidentWave::State::ready); }
    bool has_ended() const {
        return std::all_of(waves.begin(), waves.end(),
                           [](const ResidentWave& wave) { return wave.state == ResidentWave::State::ended; });
    }
};

} // namespace durango::detail
