#include <durango/isa/transfer.hpp>

#include <durango/core/input_error.hpp>
#include <durango/isa/bit_math.hpp>
#include <durango/isa/disassembler.hpp>

namespace durango::detail::isa {
namespace {

template <unsigned words>
DURANGO_CLONED_FOR("avx2")
void interleave(const Register* __restrict from, std::uint8_t* __restrict data) {
    for (std::size_t lane = 0; lane < wave_size; ++lane) {
        for (std::size_t word = 0; word < words; ++word) {
            std::memcpy(data + (lane * words + word) * word_size, &from[word][lane], word_size);
        }
    }
}

template <unsigned words>
DURANGO_CLONED_FOR("avx2")
void deinterleave(const std::uint8_t* __restrict data, Register* __restrict to) {
    for (std::size_t lane = 0; lane < wave_size; ++lane) {
        for (std::size_t word = 0; word < words; ++word) {
            std::memcpy(&to[word][lane], data + (lane * words + word) * word_size, word_size);
        }
    }
}

void unpack_registers(const Delivery& delivery, const LaneAccess& access, Register* to) {
    if (access.size >= word_size) {
        unpack_words(access, delivery.words, to);
        return;
    }
    const bool is_signed = delivery.instruction->opcode->has(trait::is_signed);
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const u32 word = access.word(lane);
        (*to)[lane] = is_signed ? static_cast<u32>(extract_field(static_cast<i32>(word), 0, access.size * 8))
                                : extract_field(word, 0, access.size * 8);
    }
}

void write_values(Registers& registers, const Delivery& delivery, const LaneAccess& /*access*/) {
    for (unsigned word = 0; word < delivery.words; ++word) {
        copy_lanes(delivery.values[word], delivery.lanes, registers.vgprs[delivery.first + word]);
    }
}

/// DS has the value to compare with first, and the others have it after the value to store.
void pack_atomic_operands(const Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const MemoryOperation& memory = instruction.opcode->memory;
    const unsigned words = access.size / word_size;
    unsigned operand = instruction.data().index;
    if (memory.compares()) {
        const bool is_share = instruction.encoding == Encoding::ds;
        unsigned compare = is_share ? instruction.second_data().index : operand + words;
        if (is_share && memory.atomic != AtomicOperation::mask_or && memory.atomic != AtomicOperation::wrap) {
            std::swap(operand, compare);
        }
        access.compare = wave.vgprs[compare];
        access.compare_high = wave.vgprs[compare + words - 1];
    }
    pack_registers(&wave.vgprs[operand], words, 0, access);
}

/// Whether every lane, active or not, has an address from `first` to `last`.
DURANGO_CLONED_FOR("avx2") bool all_lie_within(const Lanes<u64>& addresses, u64 first, u64 last) {
    u64 signs = 0;
    for (const u64 address : addresses) {
        signs |= (address - first) | (last - address);
    }
    return signs >> 63 == 0;
}

} // namespace

void begin_access(const Decoded& instruction, unsigned size, LaneMask lanes, LaneMask outside,
                  LaneAccess& access) {
    access.kind = instruction.opcode->memory.kind;
    access.operation = instruction.opcode->memory.atomic;
    access.size = size;
    access.active = lanes & ~outside;
    access.out_of_range = lanes & outside;
    // For an atomic, GLC only asks for the old value.
    access.glc = instruction.has(flag::glc) && access.kind != LaneAccess::Kind::atomic;
    access.slc = instruction.has(flag::slc);
}

void transfer(Wave& wave, const Decoded& instruction, Slice slice, LaneMask lanes, LaneMask outside,
              LaneAccess& access) {
    begin_access(instruction, slice.size, lanes, outside, access);
    const auto words = static_cast<unsigned>(divide_up(slice.size, word_size));
    if (access.kind == LaneAccess::Kind::store) {
        pack_registers(&wave.vgprs[instruction.data().index + slice.first_word], words, 0, access);
    } else if (access.kind == LaneAccess::Kind::atomic) {
        pack_atomic_operands(wave, instruction, access);
    }
    if (instruction.destination.exists()) {
        Delivery& delivery = wave.expect_result(access, lanes, write_words);
        delivery.first += slice.first_word;
        delivery.words = words;
    }
}

void pack_registers(const Register* from, unsigned words, unsigned first_word, LaneAccess& access) {
    if (access.size == words * word_size) {
        constexpr std::array by_words{interleave<1>, interleave<2>, interleave<3>, interleave<4>};
        by_words[words - 1](from, access.data.data());
        return;
    }
    // A whole word is written for a byte or a short too, and the next lane overwrites the excess.
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        for (unsigned word = 0; word < words; ++word) {
            std::memcpy(access.data_of(lane) + (first_word + word) * word_size, &from[word][lane], word_size);
        }
    }
}

void unpack_words(const LaneAccess& access, unsigned words, Register* to) {
    constexpr std::array by_words{deinterleave<1>, deinterleave<2>, deinterleave<3>, deinterleave<4>};
    by_words[words - 1](access.data.data(), to);
}

void write_words(Registers& registers, const Delivery& delivery, const LaneAccess& access) {
    Register* const destination = &registers.vgprs[delivery.first];
    const LaneMask read = access.active & ~access.unmapped;
    if (read == all_lanes) {
        unpack_registers(delivery, access, destination);
        return;
    }
    std::array<Register, 4> values;
    unpack_registers(delivery, access, values.data());
    for (unsigned word = 0; word < delivery.words; ++word) {
        for_each_lane(delivery.lanes & ~read, [&](unsigned lane) { values[word][lane] = 0; });
        copy_lanes(values[word], delivery.lanes, destination[word]);
    }
}

Delivery& deliver_later(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    begin_access(instruction, word_size, 0, 0, access);
    return wave.expect_result(access, wave.exec(), write_values);
}

ResourceId check_pointer(Wave& wave, const Decoded& instruction, u64 address, unsigned size, bool writes) {
    ResourceId resource = 0;
    for (const u64 byte : {address + size - 1, address}) {
        const Environment::Region& region = wave.execution().region_at(byte);
        if (!region.is_mapped || (writes && !region.is_writable)) {
            throw InputError(
                instruction.opcode->name + (writes ? " writes " : " reads ") + std::to_string(size) +
                (size == 1 ? " byte at " : " bytes at ") + hexadecimal(address) +
                (region.is_mapped ? ", where memory is read-only" : ", where no memory is mapped"));
        }
        resource = region.resource;
    }
    return resource;
}

void check_pointers(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    if (access.active == 0) {
        return;
    }
    const u64 first = access.address[lowest_bit(access.active)];
    access.resource = check_pointer(wave, instruction, first, access.size, access.writes());
    const Environment::Region region = wave.execution().region_at(first);
    if (all_lie_within(access.address, region.first, region.end - access.size)) {
        return;
    }
    for_each_lane(access.active, [&](unsigned lane) {
        const u64 address = access.address[lane];
        if (address < region.first || address >= region.end || region.end - address < access.size) {
            check_pointer(wave, instruction, address, access.size, access.writes());
        }
    });
}

void check_alignment(const Decoded& instruction, const LaneAccess& access) {
    for_each_lane(access.kind == LaneAccess::Kind::atomic ? access.active : 0, [&](unsigned lane) {
        if ((access.address[lane] & (access.size - 1)) != 0) {
            throw InputError(instruction.opcode->name + " has the address " +
                             hexadecimal(access.address[lane]) + ", which is not a multiple of " +
                             std::to_string(access.size));
        }
    });
}

} // namespace durango::detail::isa
