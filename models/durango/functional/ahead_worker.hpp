/// One thread's part of `RunAhead`: it runs groups on its copy of a shader, and keeps all their effects.
#pragma once

#include <durango/functional/logged_memory.hpp>
#include <durango/functional/turn_runner.hpp>
#include <durango/links/shader_copy.hpp>

namespace durango::detail {

class AheadWorker final : TurnRunner {
public:
    AheadWorker(UntimedMemory& memory, std::mutex& mutex) : memory_(memory, mutex) {}

    /// Forgets all groups. Returns false if the shader has no copies.
    bool restart(CopyableShader& shader, const std::vector<unsigned>& slots);

    /// Runs a group to its end, and returns its index. If it does not get there, nothing but `restart` and
    /// `commit` may follow.
    std::optional<std::size_t> run(GroupLaunch launch);
    /// Whether it should take no further group.
    bool is_full() const;

    /// Applies the effects of a group and fills in its work, if it would have done the same now.
    bool commit(std::size_t index, ResidentGroup& group);

private:
    /// Where a group's part of each log ends.
    struct Result {
        LoggedMemory::Position memory;
        std::size_t counts = 0;
        GroupWork work;
    };

    /// For the shader's profile.
    struct InstructionCount {
        std::uint64_t offset;
        std::uint64_t instructions;
    };

    void count_instructions(const UntimedSteps& steps, ShaderProfile& profile) override;
    unsigned access_memory(LaneAccess& access, bool discards_result) override;
    bool access_gds(LaneAccess& access, const ResidentGroup& group, ResidentWave& wave) override;

    std::size_t kept_bytes() const;

    std::unique_ptr<ShaderCopy> copy_;
    std::weak_ptr<void> original_;
    bool has_failed_ = false;
    LoggedMemory memory_;
    ResidentGroup group_;
    std::vector<Result> results_;
    std::uint64_t steps_taken_ = 0;
    std::vector<InstructionCount> counts_;
    /// For each word of the code, where it was last put into `counts_`, plus 1.
    std::vector<std::size_t> count_places_;
};

} // namespace durango::detail
