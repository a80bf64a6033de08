/// Interprets a kernel for one wave. It inserts a wait just before the first use of each loaded value, as a
/// compiler would.
#pragma once

#include <durango/shader/kernel.hpp>

namespace durango::detail {

class KernelWave final : public WaveProgram {
public:
    /// What all waves of a kernel have in common.
    struct Shared {
        const Kernel& kernel;
        std::vector<BufferBinding> buffers;
        std::vector<std::uint32_t> preloaded;
        std::vector<LaneValues> stack;
    };

    void start(Shared& shared, const WaveIdentity& identity);

    Instruction next() override;
    void describe(LaneAccess& access) override;
    void deliver(const LaneAccess& access) override;

private:
    using Step = std::optional<Instruction>;

    /// The position in one list of operations: the kernel, a loop's body, or a branch of an `if`.
    struct Frame {
        const Kernel::Operation* next;
        const Kernel::Operation* end;
        const Kernel::Operation* owner; // the loop or `if`; null for the kernel itself
        LaneMask outer_lanes;
        LaneMask other_lanes;    // for an `if`, the lanes that take `else`
        std::uint64_t iteration; // for an `if`, the number of branches entered
        std::uint64_t offset;    // the owner's offset in the code
    };

    /// Serial numbers of a vector memory access and of any other access, such as those that write a register.
    struct Pending {
        std::uint64_t vector = 0;
        std::uint64_t other = 0;
    };

    /// The caller may change the result, which lasts until the next call.
    LaneValues& evaluate(const Expression& expression) {
        expression.evaluate(registers_, shared_->stack);
        return shared_->stack.front();
    }

    Step run(const Instruction& instruction);
    Step run(const Kernel::Access& access);
    Step run(const Kernel::Let& let);
    Step run(const Kernel::Interpolate& interpolate);
    Step run(const Kernel::Export& output);
    Step run(Kernel::Await await);
    Step run(const Kernel::Loop& loop);
    Step run(const Kernel::If& choice);
    Step end_of(const Kernel::Loop& loop);
    Step end_of(const Kernel::If& choice);
    Step enter_branch(const Kernel::If& choice, const Kernel::Code& side, LaneMask lanes);
    void enter();
    void leave();
    Instruction emit(Instruction instruction);

    void need(Register index);
    void need(const Expression& expression);
    Step wait_for_needs();

    void set_buffer_addresses(const Kernel::Access& what, LaneAccess& access);
    void pack(const Kernel::Access& what, LaneAccess& access);
    void unpack(const LaneAccess& access);
    void set_image_coordinates(const Kernel::Access& what, LaneAccess& access);
    void load_input(Register index);

    Shared* shared_ = nullptr;
    std::vector<LaneValues> registers_;
    std::vector<Pending> pending_;
    std::vector<Frame> frames_;
    LaneMask all_lanes_ = 0;
    LaneMask lanes_ = 0;
    WaveIo* io_ = nullptr;
    LaneMask covered_ = 0;
    std::uint32_t unloaded_inputs_ = 0; // one bit per input register; each is loaded on first use
    std::uint64_t offset_ = 0;
    std::uint64_t waves_ = 0;
    const Kernel::Access* access_ = nullptr;
    Pending issued_;
    Pending awaited_;
    Pending needed_;
    std::uint64_t last_load_ = 0;
};

} // namespace durango::detail
