/// The interface between a wave program and a caller that models no time. One call executes many steps, where
/// a step is what one call of `WaveProgram::next` gives.
#pragma once

#include <durango/links/wave_program.hpp>

#include <vector>

namespace durango::detail {

/// Is told of the accesses to the LDS that a program performs itself, and so does not `describe`.
class LdsObserver {
public:
    struct Access {
        std::uint64_t offset; ///< of the instruction
        bool writes;
        unsigned size; ///< of a lane's bytes; in a pair, of each half
        LaneMask lanes;
        const Lanes<std::uint32_t>& addresses;
        std::uint32_t pair_distance; ///< from the lower half of a pair to the other, or else 0
    };

    virtual void on_lds_access(const Access& access) = 0;

protected:
    ~LdsObserver() = default;
};

struct UntimedSteps {
    /// The members of `Instruction` that say how much work it is.
    struct Step {
        std::uint64_t offset;
        std::uint64_t count;
        Instruction::Kind kind;
        unsigned slowdown;
    };

    static constexpr std::size_t capacity = 64;

    // Set by the caller.
    std::vector<std::uint8_t>* lds = nullptr;
    LdsObserver* lds_observer = nullptr;
    std::size_t limit = capacity; ///< at least 1

    // Set by the program. They are 0 at first.
    std::size_t count = 0;
    bool is_pending = false; ///< the last step is a barrier, the end, or an access for the caller to make
    bool discards_result = false; ///< of that access
    std::array<Step, capacity> steps;

    void add(const Instruction& instruction) {
        steps[count++] = {instruction.offset, instruction.count, instruction.kind, instruction.slowdown};
        is_pending = instruction.has_access() || instruction.kind == Instruction::Kind::barrier ||
                     instruction.kind == Instruction::Kind::end;
    }

    const Step& last() const { return steps[count - 1]; }
    const Step* begin() const { return steps.data(); }
    const Step* end() const { return steps.data() + count; }
};

class UntimedProgram : public WaveProgram {
public:
    /// Adds steps up to the limit, or until one is pending.
    virtual void run(UntimedSteps& steps) = 0;
};

/// Any wave program. One that is not an `UntimedProgram` is run through `next`.
class ProgramHandle {
public:
    ProgramHandle() = default;
    explicit ProgramHandle(WaveProgram& program)
        : program_(&program), untimed_(dynamic_cast<UntimedProgram*>(&program)) {}

    WaveProgram& operator*() const { return *program_; }
    WaveProgram* operator->() const { return program_; }

    void run(UntimedSteps& steps) const {
        if (untimed_ != nullptr) {
            untimed_->run(steps);
            return;
        }
        do {
            steps.add(program_->next());
        } while (!steps.is_pending && steps.count < steps.limit);
    }

private:
    WaveProgram* program_ = nullptr;
    UntimedProgram* untimed_ = nullptr;
};

} // namespace durango::detail
