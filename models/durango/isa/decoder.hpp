/// Turns the bits of an instruction into its opcode's row, its operands and its modifiers.
#pragma once

#include <durango/isa/opcode.hpp>

namespace durango::detail::isa {

struct Operand {
    /// A `condition` is VCCZ, EXECZ or SCC. An `immediate` is a field of the instruction's first word.
    enum class Kind : std::uint8_t { none, sgpr, vgpr, constant, condition, immediate };

    Kind kind = Kind::none;
    bool is_absolute = false;
    bool is_negated = false;
    bool is_implied = false; ///< the assembler's syntax leaves it out
    /// In a run: the active lanes have no denormal, provided that the wave flushes its results.
    bool is_flushed = false;
    std::uint16_t index = 0; ///< a VGPR's number, or else the operand code
    std::uint16_t words = 0;
    u64 value = 0; ///< of a constant or an immediate

    bool exists() const { return kind != Kind::none; }
};

/// The one-bit fields of memory and export instructions.
namespace flag {
enum : unsigned {
    idxen = 1U << 0,
    offen = 1U << 1,
    addr64 = 1U << 2,
    unorm = 1U << 3,
    glc = 1U << 4,
    slc = 1U << 5,
    r128 = 1U << 6,
    lds = 1U << 7,
    tfe = 1U << 8,
    lwe = 1U << 9,
    da = 1U << 10,
    gds = 1U << 11,
    done = 1U << 12,
    compr = 1U << 13,
    vm = 1U << 14,
};
} // namespace flag

/// The names of some flags, each after a space, in the assembler's order.
std::string flag_names(unsigned flags);

struct Decoded {
    static constexpr unsigned longest = 8;

    const Opcode* opcode = nullptr;    ///< null if the opcode is unknown, or the instruction is cut off
    Opcode::Execute execute = nullptr; ///< in a run: the opcode's, which saves the host a dependent load
    u64 address = 0;
    unsigned size = word_size;
    Encoding encoding = Encoding::sopp; ///< VOP3 for the long form of a shorter opcode
    bool has_bad_operand = false;       ///< a reserved code, a trap register, or registers that do not exist

    Operand destination;
    Operand mask_destination;
    std::array<Operand, 4> sources;
    bool clamps = false;
    unsigned output_modifier = 0; ///< 1, 2 and 3 multiply by 2, 4 and 0.5

    unsigned flags = 0;
    u32 offset = 0;        ///< in bytes; for a DS pair, the first of two in units of the opcode's stride
    u32 second_offset = 0; ///< of a DS pair
    unsigned channels = 0; ///< a mask for MIMG and EXP; one channel's number for VINTRP
    unsigned target = 0;   ///< of an export, or VINTRP's attribute
    unsigned data_format = 0;
    unsigned number_format = 0;

    /// How many registers a wave must have.
    unsigned sgprs = 0;
    unsigned vgprs = 0;

    bool has(unsigned flag) const { return (flags & flag) != 0; }

    // The sources of a memory instruction.
    const Operand& vector_address() const { return sources[0]; }
    const Operand& data() const { return sources[1]; }
    const Operand& second_data() const { return sources[2]; }
    const Operand& resource() const { return sources[2]; }
    const Operand& scalar_offset() const { return sources[3]; }
    const Operand& sampler() const { return sources[3]; }
};

/// The instruction at the start of `code`, which has at least a word.
Decoded decode(const std::uint8_t* code, std::size_t available);

/// The value of an operand that is not a VGPR.
inline u64 scalar_value(const Registers& registers, const Operand& operand) {
    if (operand.kind == Operand::Kind::sgpr) {
        return operand.words == 1 ? registers.sgprs[operand.index] : registers.pair(operand.index);
    }
    if (operand.kind != Operand::Kind::condition) {
        return operand.value;
    }
    return static_cast<u64>(operand.index == operand_code::scc    ? registers.scc
                            : operand.index == operand_code::vccz ? registers.vcc() == 0
                                                                  : registers.exec() == 0);
}

} // namespace durango::detail::isa
