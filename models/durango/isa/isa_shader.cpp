#include <durango/isa/isa_shader.hpp>

#include <durango/core/pool.hpp>
#include <durango/isa/wave.hpp>

namespace durango::detail::isa {
namespace {

Execution::Setup setup_of(const ComputeRegisters& registers, const Shader::Needs& needs,
                          u64 instruction_limit) {
    Execution::Setup setup;
    setup.image_address = needs.code_address;
    setup.vgprs = vgprs_in(registers.rsrc1);
    setup.sgprs = std::min(sgprs_in(registers.rsrc1), Registers::most_sgprs);
    setup.lds = static_cast<u32>(needs.lds.value);
    setup.scratch_base = registers.scratch_base;
    setup.scratch_per_wave = registers.scratch_per_wave;
    setup.instruction_limit = instruction_limit;
    return setup;
}

/// FLOAT_MODE, DX10_CLAMP and IEEE_MODE of COMPUTE_PGM_RSRC1.
Mode initial_mode(u32 rsrc1) {
    return {bit_field(rsrc1, 12, 8) | bit_field(rsrc1, 21, 1) << 8 | bit_field(rsrc1, 23, 1) << 9};
}

/// COMPUTE_PGM_RSRC2 says which of them a wave gets. Returns the SGPR after them.
u32* set_group_sgprs(u32* next, const ComputeRegisters& registers, const WaveIdentity& identity) {
    const auto add_if = [&](unsigned bit, u64 value) {
        if (bit_field(registers.rsrc2, bit, 1) != 0) {
            *next++ = static_cast<u32>(value);
        }
    };
    const u64 row = identity.group / registers.groups[0];
    add_if(7, identity.group % registers.groups[0]);
    add_if(8, row % registers.groups[1]);
    add_if(9, row / registers.groups[1]);
    add_if(10, (identity.wave == 0 ? 1U << 31 : 0) | identity.wave << 6 | identity.grid.waves_per_group());
    return next;
}

void set_thread_ids(Wave& wave, const ComputeRegisters& registers, unsigned first_thread, unsigned lanes) {
    const auto [width, height, depth] = registers.threads;
    const unsigned axes = std::min(bit_field(registers.rsrc2, 11, 2) + 1, 3U);
    std::array<u32, 3> id{first_thread % width, first_thread / width % height, first_thread / width / height};
    for (unsigned lane = 0; lane < lanes; ++lane) {
        for (unsigned axis = 0; axis < axes; ++axis) {
            wave.vgprs[axis][lane] = id[axis];
        }
        if (++id[0] == width) {
            id = id[1] + 1 == height ? std::array<u32, 3>{0, 0, id[2] + 1}
                                     : std::array<u32, 3>{0, id[1] + 1, id[2]};
        }
    }
}

bool has_scratch(const ComputeRegisters& registers) {
    return bit_field(registers.rsrc2, 0, 1) != 0;
}

} // namespace

class IsaShader::Copy final : public ShaderCopy {
public:
    explicit Copy(IsaShader& original) : original_(original), execution_(original.execution_->copy()) {}

    const Needs& needs() const override { return original_.needs_; }

    WaveProgram& start(const WaveIdentity& identity) override {
        Wave& wave = waves_.take();
        original_.start_wave(wave, *execution_, identity);
        return wave;
    }

    void finish(WaveProgram& program) override { waves_.give(static_cast<Wave&>(program)); }

    void restart() override { execution_->catch_up(); }
    bool has_failed() const override { return execution_->has_faulted(); }
    bool uses_slots() const override { return has_scratch(original_.registers_); }
    std::size_t kept_bytes() const override { return 0; }
    bool can_commit(u64 instructions) const override {
        return execution_->agrees_with_original(instructions);
    }
    void commit(std::size_t /*index*/) override { original_.execution_->on_wave_end(); }

private:
    IsaShader& original_;
    std::unique_ptr<Execution> execution_;
    Pool<Wave> waves_;
};

IsaShader::IsaShader(std::shared_ptr<Code> code, const ComputeRegisters& registers, const Needs& needs,
                     Environment& environment, std::uint64_t instruction_limit)
    : registers_(registers), needs_(needs),
      execution_(std::make_unique<Execution>(std::move(code), setup_of(registers, needs, instruction_limit),
                                             environment)) {}

IsaShader::~IsaShader() = default;

WaveProgram& IsaShader::start(const WaveIdentity& identity) {
    Wave& wave = execution_->code().take_wave();
    start_wave(wave, *execution_, identity);
    return wave;
}

void IsaShader::start_wave(Wave& wave, Execution& execution, const WaveIdentity& identity) const {
    wave.start(execution, identity);
    wave.pc = registers_.code_address;
    wave.mode = initial_mode(registers_.rsrc1);
    const unsigned user_sgprs = std::min(bit_field(registers_.rsrc2, 1, 5), ComputeRegisters::most_user_data);
    StageIo::FirstRegisters next{wave.vgprs.data(),
                                 std::copy_n(registers_.user_data.data(), user_sgprs, wave.sgprs.data())};
    if (wave.stage_io != nullptr) {
        wave.set_pair(operand_code::exec, wave.stage_io->start_wave(identity.wave, next));
    } else {
        const unsigned first_thread = identity.wave * wave_size;
        const unsigned lanes = std::min(identity.grid.threads - first_thread, wave_size);
        next.sgprs = set_group_sgprs(next.sgprs, registers_, identity);
        set_thread_ids(wave, registers_, first_thread, lanes);
        wave.set_pair(operand_code::exec, first_lanes(lanes));
    }
    if (has_scratch(registers_)) {
        *next.sgprs = identity.slot * registers_.scratch_per_wave;
    }
}

void IsaShader::finish(WaveProgram& program) {
    execution_->code().give_back(static_cast<Wave&>(program));
}

std::unique_ptr<ShaderCopy> IsaShader::copy() {
    return std::make_unique<Copy>(*this);
}

} // namespace durango::detail::isa
