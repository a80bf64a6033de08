/// What the waves of one launch share: the code, the limits, and what is known about the address space.
#pragma once

#include <durango/isa/code.hpp>
#include <durango/isa/launch.hpp>
#include <durango/isa/registers.hpp>
#include <durango/links/wave_order.hpp>

namespace durango::detail::isa {

/// It has cache lines of the host to itself, since each thread's copy changes with every step.
class alignas(64) Execution {
public:
    struct Setup {
        u64 image_address = 0; ///< where an instruction's `offset` counts from
        unsigned sgprs = 0;    ///< a wave's allocation
        unsigned vgprs = 0;
        u32 lds = 0; ///< bytes for a group
        u64 scratch_base = 0;
        u32 scratch_per_wave = 0;
        u64 instruction_limit = 0;
    };

    Execution(std::shared_ptr<Code> code, const Setup& setup, Environment& environment)
        : code_(std::move(code)), setup_(setup), environment_(environment) {}

    /// For a `ShaderCopy`. It leaves the code and the environment alone, apart from the surfaces, and faults
    /// where it needs a run or a region that the original does not have yet.
    std::unique_ptr<Execution> copy() const;
    bool is_copy() const { return original_ != nullptr; }
    /// Of a copy: takes the regions that the original has now.
    void catch_up();
    /// Of a copy: whether the original would give a group of so many instructions the same answers.
    bool agrees_with_original(u64 instructions) const;

    Code& code() { return *code_; }
    const Setup& setup() const { return setup_; }
    WaveOrder& wave_order() { return wave_order_; }
    SurfaceCache& surfaces() { return environment_.surfaces(); }

    /// Throws `InputError` if no code can be there.
    Run& run_at(u64 address);

    /// The result lasts until the next call.
    const Environment::Region& region_at(u64 address);

    /// Returns false once the waves have passed the limit.
    bool count_instructions(u64 count) { return (instructions_ += count) <= setup_.instruction_limit; }
    void on_wave_end() { instructions_ = 0; }

    bool has_faulted() const { return has_faulted_; }
    void report(const Fault& fault);

private:
    std::shared_ptr<Code> code_;
    Setup setup_;
    Environment& environment_;
    const Execution* original_ = nullptr;
    std::vector<Environment::Region> regions_; ///< the last that were asked for
    u64 regions_forgotten_ = 0;
    u64 instructions_ = 0; ///< since a wave last ended
    WaveOrder wave_order_;
    bool has_faulted_ = false;
};

} // namespace durango::detail::isa
