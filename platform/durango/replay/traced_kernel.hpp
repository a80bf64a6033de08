/// What the launches of one traced kernel share: the address of its code, and its statistics by instruction.
#pragma once

#include <durango/replay/trace_row.hpp>
#include <durango/results/kernel_profile.hpp>

#include <map>

namespace durango::detail {

class TracedKernel {
public:
    /// Each kernel's code gets this much; a larger one wraps.
    static constexpr Bytes code_room = kibibytes(256);

    explicit TracedKernel(std::uint64_t code_address) : code_address_(code_address) {}

    /// Where an instruction lies in the code. This GPU's instructions are about half as long as the traced
    /// ones.
    static std::uint64_t offset_of(std::uint64_t counter) { return counter / 2 % code_room.value; }

    /// Gives a launch the kernel's code and profile, and notes its registers and LDS for the results.
    void attach(Shader::Needs& needs);

    void count_issue(const TraceRow& row);
    /// For a row that has been issued, with the addresses that the GPU uses.
    void count_access(const TraceRow& row, const LaneAccess& access);

    KernelProfile profile(std::string name) const;

private:
    std::uint64_t code_address_;
    Shader::Needs needs_;
    ShaderProfile cycles_{code_room.value};
    std::map<std::uint64_t, LineProfile> instructions_; // by the traced PC
};

} // namespace durango::detail
