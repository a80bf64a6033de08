/// Where the waves of one shader spend their lives, for each address in its code.
#pragma once

#include <durango/links/wave_program.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace durango::detail {

/// Why a wave cannot issue its next instruction.
enum class Stall {
    vector_memory, // it waits for a load or a store to end
    scalar_memory, // for a scalar load, or for the GDS
    lds,           // for the result of an LDS instruction, or for the LDS to take one
    texture_unit,  // for the texture unit to take an instruction
    barrier,
    code,          // for the instruction cache
    issue,         // for its SIMD's turn, or for a unit that another wave is using
    export_buffer, // for room for its pixels on the way to the render back ends
};

constexpr std::array stall_names{"vector_memory", "scalar_memory", "lds",   "texture_unit",
                                 "barrier",       "code",          "issue", "export_buffer"};

/// How many machine instructions of compiled code it stands for. The `count` of a `skipped` is in clocks.
inline std::uint64_t instructions_in(const Instruction& instruction) {
    return instruction.kind == Instruction::Kind::skipped ? 1 : instruction.count;
}

class ShaderProfile {
public:
    /// Summed over waves. All cycles together are the sum of the waves' lifetimes.
    struct Counts {
        std::uint64_t instructions = 0;
        std::uint64_t executing = 0; // cycles from an instruction's issue until the wave may issue again
        std::array<std::uint64_t, stall_names.size()> stalls{};
        std::uint64_t untimed = 0; // those of the instructions that sampled timing ran without their cycles

        std::uint64_t& stall(Stall cause) { return stalls[static_cast<std::size_t>(cause)]; }
    };

    static constexpr std::uint64_t bytes_per_entry = 4;

    explicit ShaderProfile(std::uint64_t code_size) : code_size_(code_size) {}

    /// Any offset beyond the code counts as its end.
    Counts& at(std::uint64_t offset) {
        const std::uint64_t index = std::min(offset, code_size_) / bytes_per_entry;
        if (index >= entries_.size()) {
            entries_.resize(index + 1);
        }
        return entries_[index];
    }

    const std::vector<Counts>& entries() const { return entries_; }

private:
    std::uint64_t code_size_;
    std::vector<Counts> entries_;
};

} // namespace durango::detail
