/// One dispatch or draw of compiled code. It gives each wave the registers that the hardware would start it
/// with.
#pragma once

#include <durango/isa/code.hpp>
#include <durango/isa/launch.hpp>
#include <durango/links/shader_copy.hpp>

namespace durango::detail::isa {

class Execution;

class IsaShader final : public CopyableShader {
public:
    /// It is a fault if the waves run `instruction_limit` instructions, and none of them ends meanwhile.
    IsaShader(std::shared_ptr<Code> code, const ComputeRegisters& registers, const Needs& needs,
              Environment& environment, std::uint64_t instruction_limit);
    ~IsaShader() override;

    const Needs& needs() const override { return needs_; }
    WaveProgram& start(const WaveIdentity& identity) override;
    void finish(WaveProgram& program) override;
    std::unique_ptr<ShaderCopy> copy() override;

private:
    class Copy;

    void start_wave(Wave& wave, Execution& execution, const WaveIdentity& identity) const;

    ComputeRegisters registers_;
    Needs needs_;
    std::unique_ptr<Execution> execution_;
};

} // namespace durango::detail::isa
