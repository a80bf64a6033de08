/// The part of `KernelWave` that moves values between registers and accesses.
#include <durango/shader/kernel_wave.hpp>

namespace durango::detail {

void KernelWave::describe(LaneAccess& access) {
    const Kernel::Access& what = *access_;
    access.kind = what.kind;
    access.operation = what.operation;
    access.size = what.size;
    access.tag = &what;
    access.waves = waves_;
    access.active =
        what.unit == Instruction::Kind::scalar_load ? 1 : lanes_ & (access.writes() ? covered_ : lanes_);
    what.image ? set_image_coordinates(what, access) : set_buffer_addresses(what, access);
    pack(what, access);
    if (what.operation == AtomicOperation::compare_exchange) {
        const LaneValues& compare = evaluate(what.compare);
        for_each_lane(access.active, [&](unsigned lane) {
            access.compare[lane] = static_cast<std::uint32_t>(compare[lane]);
        });
    }
}

/// As in Direct3D, a lane whose address is outside its buffer reads zero and writes nothing.
void KernelWave::set_buffer_addresses(const Kernel::Access& what, LaneAccess& access) {
    const BufferBinding buffer =
        what.buffer ? shared_->buffers[*what.buffer] : BufferBinding{0, ~std::uint64_t{0}, 0};
    const bool is_aligned = what.kind != LaneAccess::Kind::load && what.kind != LaneAccess::Kind::store;
    const bool is_scalar = what.unit == Instruction::Kind::scalar_load;
    const std::uint64_t keep = is_aligned || is_scalar ? ~std::uint64_t{word_size - 1} : ~std::uint64_t{0};
    const std::uint64_t end = buffer.size >= what.size ? buffer.size - what.size + 1 : 0;
    const LaneValues& offsets = evaluate(what.offset);
    LaneMask outside = 0;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const std::uint64_t offset = static_cast<std::uint64_t>(offsets[lane]) & keep;
        access.address[lane] = buffer.address + offset;
        outside |= offset >= end ? LaneMask{1} << lane : 0;
    }
    if (is_scalar && lanes_ != 0) {
        access.address[0] = access.address[lowest_bit(lanes_)];
        outside = outside >> lowest_bit(lanes_);
    }
    access.resource = buffer.resource;
    access.out_of_range = access.active & outside;
    access.active &= ~outside;
}

void KernelWave::pack(const Kernel::Access& what, LaneAccess& access) {
    for (unsigned word = 0; !what.words.empty() && word * word_size < what.size; ++word) {
        const LaneValues& values = evaluate(what.words[std::min<std::size_t>(word, what.words.size() - 1)]);
        for_each_lane(access.active, [&](unsigned lane) {
            const auto value = static_cast<std::uint32_t>(values[lane]);
            std::uint8_t* const place = access.data_of(lane) + word * word_size;
            what.size >= word_size ? std::memcpy(place, &value, word_size)
                                   : std::memcpy(place, &value, what.size);
        });
    }
}

void KernelWave::deliver(const LaneAccess& access) {
    unpack(access);
}

void KernelWave::unpack(const LaneAccess& access) {
    const auto& what = *static_cast<const Kernel::Access*>(access.tag);
    const bool is_scalar = what.unit == Instruction::Kind::scalar_load;
    const auto assign = [&](Register target, auto value_of) {
        if (is_scalar) {
            registers_[target].set_linear(access.active != 0 ? value_of(0U) : 0);
            return;
        }
        Lanes<std::uint64_t>& lanes = registers_[target].spread();
        for_each_lane(access.active, [&](unsigned lane) { lanes[lane] = value_of(lane); });
        for_each_lane(access.out_of_range, [&](unsigned lane) { lanes[lane] = 0; });
    };
    const std::uint64_t used_bits = first_bytes(8 * std::min(what.size, word_size));
    for (unsigned word = 0; what.result && word * word_size < what.size; ++word) {
        assign(*what.result + word, [&](unsigned lane) {
            std::uint32_t value = 0;
            std::memcpy(&value, access.data_of(lane) + word * word_size, word_size);
            return what.image ? static_cast<std::uint64_t>(std::int64_t{static_cast<std::int32_t>(value)})
                              : value & used_bits;
        });
    }
    if (what.mapped) {
        assign(*what.mapped, [&](unsigned lane) { return ~access.unmapped >> lane & 1; });
    }
}

} // namespace durango::detail
