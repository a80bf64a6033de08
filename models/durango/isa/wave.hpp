/// A wave of compiled code. It steps through the runs, and keeps track of the accesses that are in flight.
#pragma once

#include <durango/isa/execution.hpp>
#include <durango/isa/run.hpp>
#include <durango/links/stage_io.hpp>
#include <durango/links/untimed_program.hpp>
#include <durango/surface/hardware_format.hpp>

namespace durango::detail::isa {

/// Says where the result of an access goes. It is the access's `tag`.
struct Delivery {
    using Write = void (*)(Registers&, const Delivery&, const LaneAccess&);

    Write write = nullptr;
    const Decoded* instruction = nullptr;
    LaneMask lanes = 0; ///< those that the access leaves inactive get zeros
    unsigned first = 0; ///< the registers that are written
    unsigned words = 0;
    const Format* format = nullptr;
    std::array<ImageView::Source, 4> swizzle{};
    std::array<Register, 4> values; ///< a result that needs no memory, but must arrive in order
};

class Wave final : public UntimedProgram, public Registers {
public:
    Wave();

    /// All of its registers are then 0.
    void start(Execution& execution, const WaveIdentity& identity);

    Instruction next() override;
    void run(UntimedSteps& steps) override;
    void describe(LaneAccess& access) override;
    void deliver(const LaneAccess& access) override;

    // The rest is for the opcodes' effects.

    Execution& execution() { return *execution_; }
    /// What `next` is about to return.
    Instruction& issued() { return issued_; }
    u64 vector_accesses() const { return vector_accesses_; }

    /// Has `write` called with the result of `access`. It is set to fill the instruction's destination.
    Delivery& expect_result(LaneAccess& access, LaneMask lanes, Delivery::Write write);

    /// Another access of the instruction that is being described. It follows as an `Instruction` of its own.
    LaneAccess& add_access(Instruction::Kind unit);

    /// A request for the image instruction that is being described, which lasts until its access has ended.
    ImageRequest& take_image_request();

    StageIo* stage_io = nullptr; ///< null in a compute shader
    WaveTurn turn;               ///< for `ds_ordered_count`

private:
    struct FurtherAccess {
        Instruction::Kind unit;
        LaneAccess access;
    };
    struct ImageSlot {
        std::unique_ptr<ImageRequest> request;
        u64 in_use_until = 0; ///< this many vector accesses have ended
    };

    /// VM_CNT has four bits, so the hardware has no more in flight.
    static constexpr std::size_t most_image_accesses = 16;

    /// Sets `issued_`.
    void step();
    void execute_run();
    Run& next_run();
    [[noreturn]] void refuse(const Run& run);
    void stop(const char* cause);

    Execution* execution_ = nullptr;
    u64 group_ = 0;
    unsigned number_ = 0;

    Run* run_ = nullptr;
    u64 address_ = 0; ///< of the current instruction
    Instruction issued_;
    u64 vector_accesses_ = 0;

    std::deque<FurtherAccess> further_accesses_;
    std::deque<Delivery> deliveries_;
    std::vector<Delivery*> free_deliveries_;
    std::array<ImageSlot, most_image_accesses> image_slots_;
    std::size_t next_image_slot_ = 0;
    u64 owed_wait_ = 0; ///< the accesses that must end before the next image slot is free
};

} // namespace durango::detail::isa
