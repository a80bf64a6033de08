/// The table of opcodes. Each row has an opcode's name, encoding, operands, issue cost and effect, and serves
/// the decoder, the disassembler and the emulator alike. The rows are in the files `*_opcodes.cpp`.
#pragma once

#include <durango/isa/image_operands.hpp>
#include <durango/isa/registers.hpp>
#include <durango/links/wave_program.hpp>

#include <deque>

namespace durango::detail::isa {

struct Decoded;
struct VectorInput;
class Wave;

enum class Encoding : std::uint8_t {
    sop1,
    sop2,
    sopk,
    sopc,
    sopp,
    smrd,
    vop1,
    vop2,
    vopc,
    vop3,
    vintrp,
    ds,
    mubuf,
    mtbuf,
    flat,
    mimg,
    exp,
};

/// `mask` has one bit for each lane, in a pair of SGPRs. `f16` is the lower half of a word.
enum class OperandType : std::uint8_t { none, u32, i32, f16, f32, u64, i64, f64, mask, b128 };

constexpr unsigned words_in(OperandType type) {
    return type == OperandType::none ? 0 : type < OperandType::u64 ? 1 : type < OperandType::b128 ? 2 : 4;
}

struct Signature {
    OperandType result = OperandType::none;
    std::array<OperandType, 4> sources{};
    bool writes_mask = false; ///< a comparison's result, or a carry
};

/// What is special about an opcode. They are combined with `|`.
namespace trait {
enum : unsigned {
    accumulates = 1U << 0,      ///< the last source is the destination register
    literal_second = 1U << 1,   ///< the second source is the word after the instruction
    literal_third = 1U << 2,    ///< likewise the third
    scalar_result = 1U << 3,    ///< a vector instruction that writes an SGPR
    selects_lane = 1U << 4,     ///< a VOP2 instruction whose second source is scalar
    writes_exec = 1U << 5,      ///< a comparison whose result also goes to EXEC
    rounds = 1U << 6,           ///< it follows the rounding mode; others round to the nearest
    always_flushes = 1U << 7,   ///< it flushes denormals in every mode
    keeps_inputs = 1U << 8,     ///< it never flushes a denormal source
    keeps_result = 1U << 9,     ///< it never flushes a denormal result
    own_nans = 1U << 10,        ///< its effect says which NaN it gives
    has_immediate = 1U << 11,   ///< a SOPP instruction that uses its 16 bits
    names_register = 1U << 12,  ///< its immediate is a field of a hardware register
    is_signed = 1U << 13,       ///< a load that extends the sign
    returns = 1U << 14,         ///< a DS instruction with a destination
    no_address = 1U << 15,      ///< a DS instruction without an address register
    has_sampler = 1U << 16,     ///< an MIMG instruction
    uses_descriptor = 1U << 17, ///< a scalar load from a buffer
    needs_gds = 1U << 18,       ///< a DS instruction that has no form for the LDS
    moves_words = 1U << 19,     ///< a DS instruction that just loads or stores whole words
    integer_product = 1U << 20, ///< it needs the 32-bit multiplier
};
} // namespace trait

/// Issue costs, in units of 4 clocks. A double multiplication runs at 1/16 rate.
constexpr unsigned full_rate = 1, half_rate = 2, quarter_rate = 4, eighth_rate = 8, sixteenth_rate = 16;

struct MemoryOperation {
    LaneAccess::Kind kind = LaneAccess::Kind::load;
    unsigned size = 0; ///< the bytes of a lane's registers; for a pair, of each half
    AtomicOperation atomic = AtomicOperation::add;
    unsigned pair_stride = 0; ///< DS: the unit of the two offsets, in bytes; 0 if there is one offset

    unsigned words() const { return static_cast<unsigned>(divide_up(size, word_size)); }
    /// DS: the bits of an address that count, since the hardware aligns it.
    u32 alignment_mask() const { return ~((size == 12 ? 16 : size) - 1); }
    /// Whether an atomic has a second operand.
    bool compares() const {
        return atomic == AtomicOperation::compare_exchange || atomic == AtomicOperation::mask_or ||
               atomic == AtomicOperation::float_compare_exchange || atomic == AtomicOperation::wrap;
    }
};

struct Opcode {
    /// Effects throw `InputError` for a fault.
    using Execute = void (*)(Wave&, const Decoded&);
    using Describe = void (*)(Wave&, const Decoded&, LaneAccess&);
    using LaneLoop = void (*)(const VectorInput&, Register* values, Register* flags);

    std::string name;
    Encoding encoding = Encoding::sopp;
    unsigned number = 0;
    Signature signature;
    unsigned traits = 0;
    Instruction::Kind kind = Instruction::Kind::scalar_alu;
    unsigned cost = full_rate;

    Execute execute = nullptr;    ///< what happens when the wave reaches it
    LaneLoop lane_loop = nullptr; ///< for `execute_vector`: the fastest that the host can run
    LaneLoop portable_lane_loop = nullptr;
    Describe describe = nullptr; ///< what happens when its access is issued
    MemoryOperation memory;
    ImageOperands image; ///< the members that the opcode decides

    bool has(unsigned trait) const { return (traits & trait) != 0; }
    /// The others are only decoded, so that they can be refused by name.
    bool is_supported() const { return execute != nullptr || describe != nullptr; }
};

class OpcodeTable {
public:
    static const OpcodeTable& instance();

    /// Null if there is none. VOP3 also finds the long forms of VOP1, VOP2 and VOPC.
    const Opcode* find(Encoding encoding, unsigned number) const;
    const std::deque<Opcode>& rows() const { return rows_; }

    /// The encoding decides the row's `kind` at first.
    Opcode& add(Encoding encoding, unsigned number, std::string_view name, const Signature& signature = {},
                Opcode::Execute execute = nullptr, unsigned traits = 0, unsigned cost = full_rate);

private:
    static constexpr unsigned numbers = 512;

    OpcodeTable();

    std::deque<Opcode> rows_;
    std::vector<const Opcode*> by_number_;
};

void add_scalar_opcodes(OpcodeTable& table);
void add_control_opcodes(OpcodeTable& table);
void add_integer_opcodes(OpcodeTable& table);
void add_float_opcodes(OpcodeTable& table);
void add_compare_opcodes(OpcodeTable& table);
void add_data_share_opcodes(OpcodeTable& table);
void add_memory_opcodes(OpcodeTable& table);
void add_image_opcodes(OpcodeTable& table);
void add_graphics_opcodes(OpcodeTable& table);

} // namespace durango::detail::isa
