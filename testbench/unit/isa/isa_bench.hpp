/// Runs one wave of machine code against small memories, and gives names to all that a test can set or see.
///
/// | Name | What it is |
/// |---|---|
/// | `s3`, `v3`, `v3.7` | An SGPR, every lane of a VGPR, and one lane |
/// | `mem.8`, `lds.8`, `gds.8` | The word at that offset |
/// | `S2`, `V2`, `MEM.8`, `LDS.8` | The same with 64 bits |
/// | `scc`, `vcc`, `exec`, `m0`, `mode` | Those registers |
/// | others | What the bench has seen: look for `seen_` in isa_bench.cpp |
///
/// A value is an integer, or a real number if it has a point or is `inf`. `8:4` is 8 in lane 0, and 4 more in
/// each further lane. At first EXEC and M0 are all ones, and the mode is IEEE and keeps denormals.
#pragma once

#include "assembler.hpp"

#include <durango/isa/isa_shader.hpp>
#include <durango/isa/wave.hpp>

#include <map>

namespace durango::test {

namespace isa = detail::isa;

class IsaBench final : public isa::Environment, public detail::StageIo {
public:
    static constexpr std::uint64_t memory_address = 0x10000; ///< it has 16 KiB, then 4 KiB that are read-only
    static constexpr std::uint64_t code_address = 0x100000;

    /// 32 VGPRs and 48 SGPRs, and 64 bytes of scratch memory for a lane, from `mem.4096`.
    static isa::ComputeRegisters usual_registers();

    /// The group has 4 KiB of LDS.
    explicit IsaBench(MachineCode code, const isa::ComputeRegisters& registers = usual_registers(),
                      const WaveIdentity& identity = {{}, 0, 0, 0});

    isa::Code& code() { return *code_; }
    isa::Wave& wave() { return wave_; }

    /// Puts a buffer of 1 KiB at `mem.0` into s[16:19], its address into s[20:21], an image of 8x4 texels
    /// and 3 mips into s[24:31], and a sampler into s[32:35].
    void bind_resources();
    void set(const std::string& name, const std::string& value);
    /// Empty if it has the value, and otherwise what it has.
    std::string mismatch(const std::string& name, const std::string& value);

    /// With `delays_results`, results arrive only at a wait or at the end.
    std::vector<Instruction> run(bool delays_results = false);
    const std::vector<isa::Fault>& faults() const { return faults_; }

private:
    /// The words of a name, with a list of one or two for each lane.
    std::vector<std::vector<std::uint32_t*>> places_of(const std::string& name);
    void perform(Instruction::Kind unit, LaneAccess& access);
    void perform_on_image(LaneAccess& access);
    void note(const Instruction& instruction);

    Region region_at(std::uint64_t address) override;
    detail::SurfaceCache& surfaces() override { return surfaces_; }
    void on_fault(const isa::Fault& fault) override { faults_.push_back(fault); }
    void read_plane(unsigned attribute, unsigned channel, Parameter parameter,
                    isa::Register& values) const override;
    void take(const detail::Export& data) override;
    // The wave is started as one of a compute shader, and runs no kernel of the scenario language.
    LaneMask start_wave(unsigned /*wave*/, FirstRegisters& /*registers*/) const override { return 0; }
    LaneMask lanes() const override { return 0; }
    LaneMask covered() const override { return 0; }
    void read(Input /*input*/, unsigned /*index*/, Lanes<std::uint64_t>& /*values*/) const override {}
    void write(Output /*output*/, unsigned /*index*/, LaneMask /*lanes*/,
               const Lanes<std::uint64_t>& /*values*/) override {}

    MachineCode bytes_;
    std::map<std::string, std::vector<std::uint8_t>> memories_;
    std::map<std::string, std::uint32_t> seen_;
    std::vector<isa::Fault> faults_;
    detail::SurfaceCache surfaces_{4};
    std::shared_ptr<isa::Code> code_;
    isa::IsaShader shader_;
    isa::Wave& wave_;
};

} // namespace durango::test
