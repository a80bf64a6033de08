/// MUBUF and MTBUF instructions: their addresses, range checks and formats.
#include <durango/core/input_error.hpp>
#include <durango/isa/descriptors.hpp>
#include <durango/isa/memory_access.hpp>

namespace durango::detail::isa {
namespace {

constexpr Register zero_register{};

DURANGO_CLONED_FOR("avx2")
void add_to_pointers(const Register* __restrict pointers, u64 base, Lanes<u64>& __restrict addresses) {
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        addresses[lane] = base + lane_value<u64>(pointers, lane);
    }
}

/// What decides the lanes' addresses in a buffer, and which of them are in range.
struct BufferLayout {
    BufferView buffer;
    u64 start;     ///< the base and the scalar offset
    u32 offset;    ///< the instruction's own
    u32 last_byte; ///< the greatest offset, in the buffer or in a record, that is in range
    u32 last_index;
};

template <bool is_swizzled>
DURANGO_CLONED_FOR("avx2")
LaneMask locate_in_buffer(const BufferLayout layout, const Register& __restrict indices,
                          const Register& __restrict offsets, Lanes<u64>& __restrict addresses) {
    const BufferView& buffer = layout.buffer;
    const u32 lane_step = buffer.adds_lane ? ~0U : 0;
    const u32 in_element = (1U << buffer.element_shift) - 1;
    const u32 in_block = (1U << buffer.index_shift) - 1;
    Register is_outside;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const u32 index = indices[lane] + (lane & lane_step);
        const u32 offset = offsets[lane] + layout.offset;
        const u32 place = is_swizzled ? (offset & in_element) + ((index & in_block) << buffer.element_shift) +
                                            (index & ~in_block) * buffer.stride +
                                            ((offset & ~in_element) << buffer.index_shift)
                                      : index * buffer.stride + offset;
        addresses[lane] = layout.start + place;
        is_outside[lane] = (offset > layout.last_byte ? ~0U : 0) | (index > layout.last_index ? ~0U : 0);
    }
    return pack_mask(is_outside);
}

class BufferOperands {
public:
    BufferOperands(Wave& wave, const Decoded& instruction)
        : wave_(wave), instruction_(instruction),
          buffer_(decode_buffer(&wave.sgprs[instruction.resource().index])),
          scalar_offset_(static_cast<u32>(scalar_value(wave, instruction.scalar_offset()))) {}

    bool is_swizzled() const { return buffer_.is_swizzled && !instruction_.has(flag::addr64); }

    /// Sets the lanes' addresses, and returns the lanes that have a byte of the slice out of range.
    LaneMask locate(Slice slice, Lanes<u64>& addresses) const {
        const Register* const registers = &wave_.vgprs[instruction_.vector_address().index];
        const u64 start = buffer_.base + scalar_offset_;
        const u32 offset = instruction_.offset + slice.first_word * word_size;
        if (instruction_.has(flag::addr64)) {
            add_to_pointers(registers, start + offset, addresses);
            return 0;
        }
        const bool has_index = instruction_.has(flag::idxen);
        const i64 bytes = buffer_.stride == 0              ? i64{buffer_.records} - scalar_offset_
                          : has_index || buffer_.adds_lane ? buffer_.stride
                                                           : UINT32_MAX;
        const BufferLayout layout{buffer_, start, offset, static_cast<u32>(bytes - slice.size),
                                  buffer_.stride == 0 ? UINT32_MAX : buffer_.records - 1};
        const Register& indices = has_index ? registers[0] : zero_register;
        const Register& offsets =
            instruction_.has(flag::offen) ? registers[has_index ? 1 : 0] : zero_register;
        const LaneMask outside = buffer_.is_swizzled
                                     ? locate_in_buffer<true>(layout, indices, offsets, addresses)
                                     : locate_in_buffer<false>(layout, indices, offsets, addresses);
        return bytes < slice.size || buffer_.records == 0 ? all_lanes : outside;
    }

    /// Compilers turn a pointer that all lanes share into a descriptor without a limit.
    void check(LaneAccess& access) const {
        check_alignment(instruction_, access);
        if (instruction_.has(flag::addr64) || buffer_.records == UINT32_MAX) {
            check_pointers(wave_, instruction_, access);
        } else {
            access.resource = wave_.execution().region_at(buffer_.base).resource;
        }
    }

private:
    Wave& wave_;
    const Decoded& instruction_;
    BufferView buffer_;
    u32 scalar_offset_;
};

/// A lane that is out of range reads zeros, but a swizzle's constant 1 stays.
void write_converted(Registers& registers, const Delivery& delivery, const LaneAccess& access) {
    const Format& format = *delivery.format;
    const bool are_integers = has_integers(format);
    for_each_lane(delivery.lanes, [&](unsigned lane) {
        const bool was_read = bit_field(access.active & ~access.unmapped, lane, 1) != 0;
        const ChannelWords channels =
            apply_swizzle(was_read ? decode_words(format, access.data_of(lane)) : ChannelWords{},
                          delivery.swizzle, are_integers);
        for (unsigned word = 0; word < delivery.words; ++word) {
            registers.vgprs[delivery.first + word][lane] = channels[word];
        }
    });
}

void pack_converted(const Wave& wave, const Operand& data, const Format& format,
                    const HardwareFormat& hardware, LaneAccess& access) {
    for_each_lane(access.active, [&](unsigned lane) {
        ChannelWords channels{};
        for (unsigned word = 0; word < data.words; ++word) {
            channels[word] = wave.vgprs[data.index + word][lane];
        }
        encode_words(format, undo_swizzle(channels, hardware.swizzle), access.data_of(lane));
    });
}

/// Adds an access for the lanes of `outside` that have all but their last word in range, then for those that
/// have one word less, and so on.
void add_remainders(Wave& wave, const Decoded& instruction, const BufferOperands& operands,
                    LaneMask outside) {
    Lanes<u64> addresses;
    LaneMask left = outside & ~operands.locate({0, word_size}, addresses);
    for (unsigned words = instruction.opcode->memory.words() - 1; left != 0; --words) {
        const Slice slice{0, words * word_size};
        if (const LaneMask lanes = left & ~operands.locate(slice, addresses); lanes != 0) {
            LaneAccess& remainder = wave.add_access(Instruction::Kind::vector_memory);
            remainder.address = addresses;
            remainder.is_remainder = true;
            transfer(wave, instruction, slice, lanes, 0, remainder);
            operands.check(remainder);
            left &= ~lanes;
        }
    }
}

} // namespace

void describe_buffer_access(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const MemoryOperation& memory = instruction.opcode->memory;
    const BufferOperands operands(wave, instruction);
    const LaneMask lanes = wave.exec();
    const Slice whole{0, memory.size};
    // Each word is swizzled and checked separately.
    const bool has_words = memory.words() > 1 && memory.kind != LaneAccess::Kind::atomic;
    if (!has_words || !operands.is_swizzled()) {
        const LaneMask outside = operands.locate(whole, access.address) & lanes;
        transfer(wave, instruction, whole, lanes, outside, access);
        operands.check(access);
        if (has_words && outside != 0) {
            add_remainders(wave, instruction, operands, outside);
        }
        return;
    }
    for (unsigned word = 0; word < memory.words(); ++word) {
        LaneAccess& part = word == 0 ? access : wave.add_access(Instruction::Kind::vector_memory);
        const Slice slice{word, word_size};
        transfer(wave, instruction, slice, lanes, operands.locate(slice, part.address), part);
        operands.check(part);
    }
}

void describe_typed_access(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const HardwareFormat hardware =
        instruction.encoding == Encoding::mtbuf
            ? HardwareFormat{instruction.data_format, instruction.number_format, ImageView{}.swizzle}
            : decode_buffer_format(&wave.sgprs[instruction.resource().index]);
    const LaneMask lanes = wave.exec();
    // Data format 0 means that no buffer is bound.
    if (hardware.data == 0) {
        transfer(wave, instruction, {0, instruction.opcode->memory.size}, lanes, all_lanes, access);
        return;
    }
    const Format* const format = format_of(hardware.data, hardware.number);
    if (format == nullptr) {
        throw InputError(instruction.opcode->name + " with data format " + std::to_string(hardware.data) +
                         " and number format " + std::to_string(hardware.number) + " is not supported");
    }
    const BufferOperands operands(wave, instruction);
    if (operands.is_swizzled() && format->bytes > word_size) {
        throw InputError(instruction.opcode->name +
                         " of more than 4 bytes in a swizzled buffer is not supported");
    }
    begin_access(instruction, format->bytes, lanes, operands.locate({0, format->bytes}, access.address),
                 access);
    operands.check(access);
    if (access.writes()) {
        pack_converted(wave, instruction.data(), *format, hardware, access);
    } else {
        Delivery& delivery = wave.expect_result(access, lanes, write_converted);
        access.channels = static_cast<std::uint8_t>(delivery.words);
        delivery.format = format;
        delivery.swizzle = hardware.swizzle;
    }
}

} // namespace durango::detail::isa
