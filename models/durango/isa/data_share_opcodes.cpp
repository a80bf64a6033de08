/// The DS opcodes, which use the LDS or the GDS.
#include <durango/isa/transfer.hpp>

namespace durango::detail::isa {
namespace {

/// The part of a data share that M0 lets a wave use.
struct ShareWindow {
    ShareWindow(Wave& wave, const Decoded& instruction)
        : base(instruction.has(flag::gds) ? wave.m0() >> 16 : 0),
          size(instruction.has(flag::gds) ? wave.m0() & 0xFFFF
                                          : std::min(wave.m0(), wave.execution().setup().lds)) {}

    u32 base;
    u32 size;
};

/// Sets the lanes' addresses, which the hardware aligns, and returns the lanes that leave the window.
DURANGO_CLONED_FOR("avx2")
LaneMask locate_in_share(const Register& __restrict bases, u32 offset, const MemoryOperation& memory,
                         ShareWindow window, Lanes<u64>& __restrict addresses) {
    const u32 aligned = memory.alignment_mask();
    const u32 last = window.size - memory.size;
    Register is_outside;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const u32 address = (bases[lane] + offset) & aligned;
        addresses[lane] = address + window.base;
        is_outside[lane] = address > last ? ~0U : 0;
    }
    return window.size < memory.size ? all_lanes : pack_mask(is_outside);
}

void describe_single(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const MemoryOperation& memory = instruction.opcode->memory;
    const LaneMask outside = locate_in_share(wave.vgprs[instruction.vector_address().index],
                                             instruction.offset, memory, {wave, instruction}, access.address);
    transfer(wave, instruction, {0, memory.size}, wave.exec(), outside, access);
}

/// A pair is one access, unless it is an exchange, or a lane has just one of its halves in the window.
void describe_pair(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const MemoryOperation& memory = instruction.opcode->memory;
    const Register& bases = wave.vgprs[instruction.vector_address().index];
    const ShareWindow window(wave, instruction);
    const u32 first = instruction.offset * memory.pair_stride;
    const u32 second = instruction.second_offset * memory.pair_stride;
    const LaneMask lanes = wave.exec();
    Lanes<u64> second_addresses;
    const LaneMask outside = locate_in_share(bases, first, memory, window, access.address);
    const LaneMask second_outside = locate_in_share(bases, second, memory, window, second_addresses);
    const Register* const second_data = &wave.vgprs[instruction.second_data().index];

    if (memory.kind != LaneAccess::Kind::atomic && ((outside ^ second_outside) & lanes) == 0) {
        begin_access(instruction, 2 * memory.size, lanes, outside, access);
        access.pair_distance = i64{second} - first;
        if (memory.kind == LaneAccess::Kind::store) {
            pack_registers(&wave.vgprs[instruction.data().index], memory.words(), 0, access);
            pack_registers(second_data, memory.words(), memory.words(), access);
        } else {
            wave.expect_result(access, lanes, write_words);
        }
        return;
    }
    transfer(wave, instruction, {0, memory.size}, lanes, outside, access);
    LaneAccess& other = wave.add_access(wave.issued().kind);
    other.address = second_addresses;
    begin_access(instruction, memory.size, lanes, second_outside, other);
    if (other.writes()) {
        pack_registers(second_data, memory.words(), 0, other);
    }
    if (other.reads()) {
        Delivery& delivery = wave.expect_result(other, lanes, write_words);
        delivery.words = memory.words();
        delivery.first += memory.words();
    }
}

/// The data share numbers the lanes, but the instruction gives each of them the counter's old value.
void write_old_count(Registers& registers, const Delivery& delivery, const LaneAccess& access) {
    const u32 lowest = access.active == 0 ? 0 : access.word(lowest_bit(access.active));
    Register old;
    broadcast(lowest + (access.kind == LaneAccess::Kind::consume ? count_lanes(access.active) : 0), old);
    copy_lanes(old, delivery.lanes, registers.vgprs[delivery.first]);
}

/// M0 holds the counter's address: for the LDS in its lower half, and for the GDS in its upper half.
void describe_counter(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const bool is_global = instruction.has(flag::gds);
    const u32 address =
        (bit_field(wave.m0(), is_global ? 16 : 0, 16) + instruction.offset) & ~(word_size - 1);
    const bool is_outside = !is_global && address + word_size > wave.execution().setup().lds;
    begin_access(instruction, word_size, wave.exec(), is_outside ? all_lanes : 0, access);
    access.address.fill(address);
    wave.expect_result(access, wave.exec(), write_old_count);
}

void write_first_lane(Registers& registers, const Delivery& delivery, const LaneAccess& access) {
    Register old;
    broadcast(access.active == 0 ? 0 : access.word(0), old);
    copy_lanes(old, delivery.lanes, registers.vgprs[delivery.first]);
}

/// One add or exchange for the wave, with the first active lane's operand, once it is the wave's turn. The
/// offset has the counter's own in its lower byte, `wave_done` in bit 9, and the operation in bit 12.
void describe_ordered_count(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const LaneMask lanes = wave.exec();
    begin_access(instruction, word_size, lanes != 0 ? 1 : 0, 0, access);
    access.kind = LaneAccess::Kind::atomic;
    access.operation =
        bit_field(instruction.offset, 12, 1) != 0 ? AtomicOperation::exchange : AtomicOperation::add;
    access.address.fill((bit_field(wave.m0(), 16, 16) + bit_field(instruction.offset, 0, 8)) &
                        ~(word_size - 1));
    access.set_word(0, wave.vgprs[instruction.vector_address().index][lanes != 0 ? lowest_bit(lanes) : 0]);
    wave.expect_result(access, lanes, write_first_lane);
    access.turn = &wave.turn;
    wave.turn.add_access();
    if (bit_field(instruction.offset, 9, 1) != 0) {
        wave.turn.end();
    }
}

/// The offset either names a lane for each of a quad, or has masks for AND, OR and XOR within 32 lanes.
void describe_swizzle(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const u32 pattern = instruction.offset;
    Register& values = deliver_later(wave, instruction, access).values[0];
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const unsigned from = bit_field(pattern, 15, 1) != 0
                                  ? (lane & ~3U) | bit_field(pattern, lane % 4 * 2, 2)
                                  : ((lane & (32 | bit_field(pattern, 0, 5))) | bit_field(pattern, 5, 5)) ^
                                        bit_field(pattern, 10, 5);
        values[lane] =
            bit_field(wave.exec(), from, 1) != 0 ? wave.vgprs[instruction.vector_address().index][from] : 0;
    }
}

void describe_nothing(Wave& /*wave*/, const Decoded& instruction, LaneAccess& access) {
    begin_access(instruction, word_size, 0, 0, access);
}

struct ShareRows {
    OpcodeTable& table;

    void operator()(unsigned number, const std::string& name, const MemoryOperation& memory, unsigned traits,
                    Opcode::Describe describe) const {
        Opcode& row = table.add(Encoding::ds, number, "ds_" + name, {}, nullptr, traits);
        row.memory = memory;
        row.describe = describe;
    }

    void operator()(unsigned number, const std::string& name, const MemoryOperation& memory,
                    unsigned traits = 0) const {
        traits |= memory.kind == LaneAccess::Kind::load ? trait::returns : 0U;
        traits |=
            memory.kind != LaneAccess::Kind::atomic && memory.size >= word_size ? trait::moves_words : 0U;
        (*this)(number, name, memory, traits, memory.pair_stride != 0 ? describe_pair : describe_single);
    }
};

/// An atomic's number is 32 more if it returns the old value, 64 more for 64 bits, and 128 more if its
/// operand comes from the data share too.
struct ShareAtomic {
    unsigned number;
    const char* name;
    char type;
    AtomicOperation operation;
};

constexpr std::array<ShareAtomic, 17> share_atomics{{
    {0, "add", 'u', AtomicOperation::add},
    {1, "sub", 'u', AtomicOperation::subtract},
    {2, "rsub", 'u', AtomicOperation::reverse_subtract},
    {3, "inc", 'u', AtomicOperation::increment},
    {4, "dec", 'u', AtomicOperation::decrement},
    {5, "min", 'i', AtomicOperation::signed_min},
    {6, "max", 'i', AtomicOperation::signed_max},
    {7, "min", 'u', AtomicOperation::min},
    {8, "max", 'u', AtomicOperation::max},
    {9, "and", 'b', AtomicOperation::bit_and},
    {10, "or", 'b', AtomicOperation::bit_or},
    {11, "xor", 'b', AtomicOperation::bit_xor},
    {12, "mskor", 'b', AtomicOperation::mask_or},
    {16, "cmpst", 'b', AtomicOperation::compare_exchange},
    {17, "cmpst", 'f', AtomicOperation::float_compare_exchange},
    {18, "min", 'f', AtomicOperation::float_min},
    {19, "max", 'f', AtomicOperation::float_max},
}};

/// The opcodes that exist for both 32 and 64 bits.
void add_share_opcodes_of_size(const ShareRows& row, unsigned size) {
    using Kind = LaneAccess::Kind;
    constexpr AtomicOperation exchange = AtomicOperation::exchange;
    const unsigned first = size == word_size ? 0 : 64;
    const std::string bits = std::to_string(size * 8);
    for (const ShareAtomic& atomic : share_atomics) {
        const MemoryOperation memory{Kind::atomic, size, atomic.operation};
        const auto name = [&](const char* middle) { return atomic.name + (middle + (atomic.type + bits)); };
        row(first + atomic.number, name("_"), memory);
        row(first + atomic.number + 32, name("_rtn_"), memory, trait::returns);
        if (!memory.compares()) {
            row(first + atomic.number + 128, name("_src2_"), {}, 0, nullptr);
        }
    }
    row(first + 13, "write_b" + bits, {Kind::store, size});
    row(first + 14, "write2_b" + bits, {Kind::store, size, {}, size});
    row(first + 15, "write2st64_b" + bits, {Kind::store, size, {}, 64 * size});
    row(first + 45, "wrxchg_rtn_b" + bits, {Kind::atomic, size, exchange}, trait::returns);
    row(first + 46, "wrxchg2_rtn_b" + bits, {Kind::atomic, size, exchange, size}, trait::returns);
    row(first + 47, "wrxchg2st64_rtn_b" + bits, {Kind::atomic, size, exchange, 64 * size}, trait::returns);
    row(first + 54, "read_b" + bits, {Kind::load, size});
    row(first + 55, "read2_b" + bits, {Kind::load, size, {}, size});
    row(first + 56, "read2st64_b" + bits, {Kind::load, size, {}, 64 * size});
    row(first + 141, "write_src2_b" + bits, {}, 0, nullptr);
}

} // namespace

void add_data_share_opcodes(OpcodeTable& table) {
    using Kind = LaneAccess::Kind;
    const ShareRows row{table};
    add_share_opcodes_of_size(row, 4);
    add_share_opcodes_of_size(row, 8);
    row(20, "nop", {}, trait::no_address, describe_nothing);
    row(30, "write_b8", {Kind::store, 1});
    row(31, "write_b16", {Kind::store, 2});
    row(52, "wrap_rtn_b32", {Kind::atomic, 4, AtomicOperation::wrap}, trait::returns);
    row(53, "swizzle_b32", {Kind::load, 4}, trait::returns, describe_swizzle);
    row(57, "read_i8", {Kind::load, 1}, trait::is_signed);
    row(58, "read_u8", {Kind::load, 1});
    row(59, "read_i16", {Kind::load, 2}, trait::is_signed);
    row(60, "read_u16", {Kind::load, 2});
    row(61, "consume", {Kind::consume, 4}, trait::returns | trait::no_address, describe_counter);
    row(62, "append", {Kind::append, 4}, trait::returns | trait::no_address, describe_counter);
    row(222, "write_b96", {Kind::store, 12});
    row(223, "write_b128", {Kind::store, 16});
    row(254, "read_b96", {Kind::load, 12});
    row(255, "read_b128", {Kind::load, 16});

    row(24, "gws_sema_release_all", {}, trait::no_address | trait::needs_gds, nullptr);
    row(25, "gws_init", {}, trait::needs_gds, nullptr);
    row(26, "gws_sema_v", {}, trait::no_address | trait::needs_gds, nullptr);
    row(27, "gws_sema_br", {}, trait::needs_gds, nullptr);
    row(28, "gws_sema_p", {}, trait::no_address | trait::needs_gds, nullptr);
    row(29, "gws_barrier", {}, trait::needs_gds, nullptr);
    row(63, "ordered_count", {Kind::load, 4}, trait::returns | trait::needs_gds, describe_ordered_count);
    row(126, "condxchg32_rtn_b64", {Kind::atomic, 8}, trait::returns, nullptr);
}

} // namespace durango::detail::isa
