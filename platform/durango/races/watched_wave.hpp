/// Stands between a wave program and whatever runs it. It logs the wave's accesses to the LDS, and passes on
/// its other accesses and its barriers.
#pragma once

#include <durango/links/untimed_program.hpp>
#include <durango/races/shader_accesses.hpp>

namespace durango::detail {

class WatchedWave : public UntimedProgram, LdsObserver {
public:
    /// `lds` is null if no other wave shares the LDS.
    void watch(WaveProgram& program, const CodePlace& code, LdsLog* lds) {
        program_ = ProgramHandle(program);
        place_ = code;
        lds_ = lds;
    }

    WaveProgram& program() const { return *program_; }

    Instruction next() final {
        const Instruction instruction = program_->next();
        note(instruction.kind, instruction.offset);
        return instruction;
    }

    void run(UntimedSteps& steps) final {
        steps.lds_observer = lds_ != nullptr ? this : nullptr;
        program_.run(steps);
        steps.lds_observer = nullptr;
        note(steps.last().kind, steps.last().offset);
    }

    void describe(LaneAccess& access) final {
        program_->describe(access);
        if (access.kind != LaneAccess::Kind::barrier &&
            (access.active == 0 || access.kind == LaneAccess::Kind::invalidate)) {
            return;
        }
        if (unit_ != Instruction::Kind::lds) {
            on_access(access, unit_, place_);
        } else if (lds_ != nullptr) {
            lds_->add(access, access_kind_of(access), place_);
        }
    }

    void deliver(const LaneAccess& access) final { program_->deliver(access); }

private:
    virtual void on_access(const LaneAccess& access, Instruction::Kind unit, const CodePlace& place) = 0;
    virtual void on_barrier() = 0;

    void note(Instruction::Kind unit, std::uint64_t offset) {
        unit_ = unit;
        place_.offset = offset;
        if (unit == Instruction::Kind::barrier) {
            on_barrier();
        }
    }

    void on_lds_access(const LdsObserver::Access& access) final {
        lds_->add(access.addresses, access.pair_distance, access.lanes, access.size,
                  access.writes ? AccessType::write : AccessType::read, place_, access.offset);
    }

    ProgramHandle program_;
    LdsLog* lds_ = nullptr;
    Instruction::Kind unit_ = Instruction::Kind::end; // of the latest step
    CodePlace place_;
};

} // namespace durango::detail
