/// The opcodes that branch or wait, that use hardware registers, or that choose a register or a lane at run
/// time.
#include <durango/core/input_error.hpp>
#include <durango/isa/vector_alu.hpp>
#include <durango/isa/wave.hpp>

namespace durango::detail::isa {
namespace {

constexpr unsigned mode_register = 1, status_register = 2;

u32 immediate_of(const Decoded& instruction) {
    return static_cast<u32>(instruction.sources[0].value);
}

void no_effect(Wave& /*wave*/, const Decoded& /*instruction*/) {}

void jump(Wave& wave, u64 address) {
    wave.pc = address;
    wave.issued().taken = true;
}

template <class Condition>
void add_branch(OpcodeTable& table, unsigned number, const char* name, Condition /*condition*/) {
    const auto execute = [](Wave& wave, const Decoded& instruction) {
        if (make_effect<Condition>()(wave)) {
            jump(wave, wave.pc + static_cast<u64>(static_cast<i32>(immediate_of(instruction))) * word_size);
        }
    };
    table
        .add(Encoding::sopp, number, name, {OperandType::none, {OperandType::i32}}, execute,
             trait::has_immediate)
        .kind = Instruction::Kind::branch;
}

void set_pc(Wave& wave, const Decoded& instruction) {
    jump(wave, scalar_value(wave, instruction.sources[0]));
}

void get_pc(Wave& wave, const Decoded& instruction) {
    wave.set_pair(instruction.destination.index, instruction.address + instruction.size);
}

void swap_pc(Wave& wave, const Decoded& instruction) {
    set_pc(wave, instruction);
    get_pc(wave, instruction);
}

/// A counter's greatest value means that there is no wait. Exports leave at once, so EXP_CNT is always 0.
void wait_for_counters(Wave& wave, const Decoded& instruction) {
    constexpr u32 no_wait = 15;
    if (const u32 left = bit_field(immediate_of(instruction), 0, 4); left != no_wait) {
        wave.issued().vector_done = std::max<u64>(wave.vector_accesses(), left) - left;
    }
    if (const u32 left = bit_field(immediate_of(instruction), 8, 4); left != no_wait) {
        wave.issued().others_left = left;
    }
}

void idle_for_issue_slots(Wave& wave, const Decoded& instruction) {
    wave.issued().count = 4 * (bit_field(immediate_of(instruction), 0, 3) + 1);
}

void sleep_for_clocks(Wave& wave, const Decoded& instruction) {
    wave.issued().count = std::max(64 * bit_field(immediate_of(instruction), 0, 3), 4U);
}

void end_program(Wave& wave, const Decoded& /*instruction*/) {
    wave.execution().on_wave_end();
}

void trap(Wave& /*wave*/, const Decoded& instruction) {
    throw InputError("the shader ran s_trap " + std::to_string(immediate_of(instruction)));
}

/// The field of a hardware register that an immediate names.
struct RegisterField {
    RegisterField(const Decoded& instruction, unsigned last_supported)
        : number(bit_field(immediate_of(instruction), 0, 6)),
          shift(bit_field(immediate_of(instruction), 6, 5)),
          mask(static_cast<u32>(first_lanes(bit_field(immediate_of(instruction), 11, 5) + 1) << shift)) {
        if (number < mode_register || number > last_supported) {
            throw InputError(instruction.opcode->name + " of hardware register " + std::to_string(number) +
                             " is not supported");
        }
    }

    unsigned number;
    unsigned shift;
    u32 mask;
};

void get_register(Wave& wave, const Decoded& instruction) {
    const RegisterField field(instruction, status_register);
    constexpr u32 is_valid = 1U << 16;
    const u32 status =
        as_bit(wave.scc) | as_bit(wave.exec() == 0) << 9 | as_bit(wave.vcc() == 0) << 10 | is_valid;
    wave.sgprs[instruction.destination.index] =
        ((field.number == mode_register ? wave.mode.bits : status) & field.mask) >> field.shift;
}

void set_register(Wave& wave, const Decoded& instruction) {
    const RegisterField field(instruction, mode_register);
    const auto value = static_cast<u32>(scalar_value(wave, instruction.sources[1]));
    wave.mode.bits = (wave.mode.bits & ~field.mask) | (value << field.shift & field.mask);
}

/// The operand that lies M0 registers after the given one.
Operand moved_by_m0(Wave& wave, const Decoded& instruction, Operand operand) {
    const bool is_vector = instruction.opcode->kind == Instruction::Kind::vector_alu;
    const unsigned count = is_vector ? wave.execution().setup().vgprs : wave.execution().setup().sgprs;
    if (operand.kind != (is_vector ? Operand::Kind::vgpr : Operand::Kind::sgpr)) {
        throw InputError(instruction.opcode->name + " adds M0 to an operand that is not a register");
    }
    const u32 index = operand.index + wave.m0();
    if (u64{index} + operand.words > count) {
        throw InputError(instruction.opcode->name + " uses register " + std::to_string(index) +
                         ", but the wave has " + std::to_string(count) + (is_vector ? " VGPRs" : " SGPRs"));
    }
    operand.index = static_cast<std::uint16_t>(index);
    return operand;
}

template <bool moves_source, bool moves_destination>
void move_relative(Wave& wave, const Decoded& instruction) {
    const Operand from =
        moves_source ? moved_by_m0(wave, instruction, instruction.sources[0]) : instruction.sources[0];
    const Operand to =
        moves_destination ? moved_by_m0(wave, instruction, instruction.destination) : instruction.destination;
    if (to.kind == Operand::Kind::vgpr) {
        Register values;
        read_vector(wave, from, &values);
        copy_lanes(values, wave.exec(), wave.vgprs[to.index]);
    } else if (to.words == 1) {
        wave.sgprs[to.index] = static_cast<u32>(scalar_value(wave, from));
    } else {
        wave.set_pair(to.index, scalar_value(wave, from));
    }
}

u32 value_in_lane(const Wave& wave, const Operand& operand, unsigned lane) {
    return operand.kind == Operand::Kind::vgpr ? wave.vgprs[operand.index][lane]
                                               : static_cast<u32>(scalar_value(wave, operand));
}

unsigned selected_lane(const Wave& wave, const Decoded& instruction) {
    return value_in_lane(wave, instruction.sources[1], 0) % wave_size;
}

void read_first_lane(Wave& wave, const Decoded& instruction) {
    wave.sgprs[instruction.destination.index] =
        value_in_lane(wave, instruction.sources[0], wave.exec() == 0 ? 0 : lowest_bit(wave.exec()));
}

void read_lane(Wave& wave, const Decoded& instruction) {
    wave.sgprs[instruction.destination.index] =
        value_in_lane(wave, instruction.sources[0], selected_lane(wave, instruction));
}

void write_lane(Wave& wave, const Decoded& instruction) {
    const unsigned lane = selected_lane(wave, instruction);
    wave.vgprs[instruction.destination.index][lane] = value_in_lane(wave, instruction.sources[0], lane);
}

void send_message(Wave& wave, const Decoded& instruction) {
    if (wave.stage_io == nullptr ||
        !wave.stage_io->take_message(bit_field(immediate_of(instruction), 0, 16), wave.exec())) {
        throw InputError("s_sendmsg is supported only for a geometry shader's emit and cut");
    }
}

void add_sopp(OpcodeTable& table) {
    using Kind = Instruction::Kind;
    const auto row = [&](unsigned number, const char* name, Opcode::Execute execute,
                         Kind kind = Kind::scalar_alu, unsigned traits = trait::has_immediate) {
        table.add(Encoding::sopp, number, name, {}, execute, traits).kind = kind;
    };
    row(0, "s_nop", idle_for_issue_slots, Kind::skipped);
    row(1, "s_endpgm", end_program, Kind::end, 0);
    row(10, "s_barrier", no_effect, Kind::barrier, 0);
    row(11, "s_setkill", nullptr);
    row(12, "s_waitcnt", wait_for_counters, Kind::wait);
    row(13, "s_sethalt", nullptr);
    row(14, "s_sleep", sleep_for_clocks, Kind::skipped);
    row(15, "s_setprio", no_effect);
    row(16, "s_sendmsg", send_message);
    row(17, "s_sendmsghalt", nullptr);
    row(18, "s_trap", trap);
    row(19, "s_icache_inv", nullptr, Kind::scalar_alu, 0);
    row(20, "s_incperflevel", no_effect);
    row(21, "s_decperflevel", no_effect);
    row(22, "s_ttracedata", no_effect, Kind::scalar_alu, 0);

    add_branch(table, 2, "s_branch", [](const Wave& /*wave*/) { return true; });
    add_branch(table, 4, "s_cbranch_scc0", [](const Wave& wave) { return !wave.scc; });
    add_branch(table, 5, "s_cbranch_scc1", [](const Wave& wave) { return wave.scc; });
    add_branch(table, 6, "s_cbranch_vccz", [](const Wave& wave) { return wave.vcc() == 0; });
    add_branch(table, 7, "s_cbranch_vccnz", [](const Wave& wave) { return wave.vcc() != 0; });
    add_branch(table, 8, "s_cbranch_execz", [](const Wave& wave) { return wave.exec() == 0; });
    add_branch(table, 9, "s_cbranch_execnz", [](const Wave& wave) { return wave.exec() != 0; });
    const auto has_debugger = [](const Wave& /*wave*/) { return false; };
    add_branch(table, 23, "s_cbranch_cdbgsys", has_debugger);
    add_branch(table, 24, "s_cbranch_cdbguser", has_debugger);
    add_branch(table, 25, "s_cbranch_cdbgsys_or_user", has_debugger);
    add_branch(table, 26, "s_cbranch_cdbgsys_and_user", has_debugger);
}

} // namespace

void add_control_opcodes(OpcodeTable& table) {
    constexpr OperandType none = OperandType::none, word = OperandType::u32, pair = OperandType::u64;
    add_sopp(table);

    table.add(Encoding::sop1, 31, "s_getpc_b64", {pair}, get_pc);
    table.add(Encoding::sop1, 32, "s_setpc_b64", {none, {pair}}, set_pc).kind = Instruction::Kind::branch;
    table.add(Encoding::sop1, 33, "s_swappc_b64", {pair, {pair}}, swap_pc).kind = Instruction::Kind::branch;
    table.add(Encoding::sop1, 34, "s_rfe_b64", {none, {pair}});
    table.add(Encoding::sop1, 46, "s_movrels_b32", {word, {word}}, move_relative<true, false>);
    table.add(Encoding::sop1, 47, "s_movrels_b64", {pair, {pair}}, move_relative<true, false>);
    table.add(Encoding::sop1, 48, "s_movreld_b32", {word, {word}}, move_relative<false, true>);
    table.add(Encoding::sop1, 49, "s_movreld_b64", {pair, {pair}}, move_relative<false, true>);
    table.add(Encoding::sop1, 50, "s_cbranch_join", {none, {word}});
    table.add(Encoding::sop2, 43, "s_cbranch_g_fork", {none, {pair, pair}});
    table.add(Encoding::sopc, 16, "s_setvskip", {none, {word, word}});
    table.add(Encoding::sopk, 17, "s_cbranch_i_fork", {none, {word, pair}});
    table.add(Encoding::sopk, 18, "s_getreg_b32", {word, {word}}, get_register, trait::names_register);
    table.add(Encoding::sopk, 19, "s_setreg_b32", {none, {word, word}}, set_register, trait::names_register,
              half_rate);
    table.add(Encoding::sopk, 21, "s_setreg_imm32_b32", {none, {word, word}}, set_register,
              trait::names_register | trait::literal_second, half_rate);

    table.add(Encoding::vop1, 0, "v_nop", {}, no_effect);
    table.add(Encoding::vop1, 2, "v_readfirstlane_b32", {word, {word}}, read_first_lane,
              trait::scalar_result);
    table.add(Encoding::vop1, 65, "v_clrexcp", {}, no_effect);
    table.add(Encoding::vop1, 66, "v_movreld_b32", {word, {word}}, move_relative<false, true>);
    table.add(Encoding::vop1, 67, "v_movrels_b32", {word, {word}}, move_relative<true, false>);
    table.add(Encoding::vop1, 68, "v_movrelsd_b32", {word, {word}}, move_relative<true, true>);
    table.add(Encoding::vop2, 1, "v_readlane_b32", {word, {word, word}}, read_lane,
              trait::scalar_result | trait::selects_lane);
    table.add(Encoding::vop2, 2, "v_writelane_b32", {word, {word, word}}, write_lane, trait::selects_lane);
}

} // namespace durango::detail::isa
