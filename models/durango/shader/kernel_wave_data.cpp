/// The part of `KernelWave` that moves values between registers and accesses.
#include <durango/core/cloned_for.hpp>
#include <durango/links/lane_words.hpp>
#include <durango/shader/kernel_wave.hpp>

namespace durango::detail {
namespace {

/// Calls `visit` with each lane, and with the offset of its data. For a whole wave of the common sizes, the
/// compiler can vectorise the loop.
template <class Visitor>
void for_each_active_lane(const LaneAccess& access, Visitor visit) {
    const auto whole_wave = [&](auto size) {
        for (std::size_t lane = 0; lane < wave_size; ++lane) {
            visit(lane, lane * size);
        }
    };
    if (access.active == ~LaneMask{0} && access.size == word_size) {
        whole_wave(std::integral_constant<unsigned, word_size>{});
    } else if (access.active == ~LaneMask{0} && access.size == LaneAccess::largest_size) {
        whole_wave(std::integral_constant<unsigned, LaneAccess::largest_size>{});
    } else {
        for_each_lane(access.active, [&, size = access.size](std::size_t lane) { visit(lane, lane * size); });
    }
}

} // namespace

/// As in Direct3D, a lane whose address is outside its buffer reads zero and writes nothing.
DURANGO_CLONED_FOR("avx2")
void KernelWave::set_buffer_addresses(const Kernel::Access& what, LaneAccess& access) {
    const BufferBinding buffer =
        what.buffer ? shared_->buffers[*what.buffer] : BufferBinding{0, ~std::uint64_t{0}, 0};
    const bool is_aligned = what.kind != LaneAccess::Kind::load && what.kind != LaneAccess::Kind::store;
    const bool is_scalar = what.unit == Instruction::Kind::scalar_load;
    const std::uint64_t keep = is_aligned || is_scalar ? ~std::uint64_t{word_size - 1} : ~std::uint64_t{0};
    const std::uint64_t end = buffer.size >= what.size ? buffer.size - what.size + 1 : 0;
    const Lanes<std::uint64_t>& offsets = evaluate(what.offset).spread();
    LaneWords is_outside;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const std::uint64_t offset = offsets[lane] & keep;
        access.address[lane] = buffer.address + offset;
        is_outside[lane] = offset >= end ? ~0U : 0;
    }
    LaneMask outside = pack_mask(is_outside);
    if (is_scalar && lanes_ != 0) {
        access.address[0] = access.address[lowest_bit(lanes_)];
        outside = outside >> lowest_bit(lanes_);
    }
    access.resource = buffer.resource;
    access.out_of_range = access.active & outside;
    access.active &= ~outside;
}

DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] void KernelWave::pack(const Kernel::Access& what, LaneAccess& access) {
    for (unsigned word = 0; !what.words.empty() && word * word_size < what.size; ++word) {
        const Lanes<std::uint64_t>& values =
            evaluate(what.words[std::min<std::size_t>(word, what.words.size() - 1)]).spread();
        std::uint8_t* const data = &access.data[std::size_t{word} * word_size];
        if (what.size < word_size) {
            for_each_lane(access.active, [&](unsigned lane) {
                const auto value = static_cast<std::uint32_t>(values[lane]);
                std::memcpy(access.data_of(lane), &value, what.size);
            });
            return;
        }
        for_each_active_lane(access, [&values, data](std::size_t lane, std::size_t offset) {
            const auto value = static_cast<std::uint32_t>(values[lane]);
            std::memcpy(data + offset, &value, word_size);
        });
    }
}

DURANGO_CLONED_FOR("avx2") [[gnu::flatten]] void KernelWave::unpack(const LaneAccess& access) {
    const auto& what = *static_cast<const Kernel::Access*>(access.tag);
    const bool is_scalar = what.unit == Instruction::Kind::scalar_load;
    const auto assign = [&](Register target, auto value_of) {
        if (is_scalar) {
            registers_[target].set_linear(access.active != 0 ? value_of(0U, 0U) : 0);
            return;
        }
        Lanes<std::uint64_t>& lanes = registers_[target].spread();
        for_each_active_lane(
            access, [&](std::size_t lane, std::size_t offset) { lanes[lane] = value_of(lane, offset); });
        for_each_lane(access.out_of_range, [&](unsigned lane) { lanes[lane] = 0; });
    };
    // An image's words have a sign.
    const std::uint64_t used_bits =
        what.image ? ~std::uint64_t{0} : first_bytes(8 * std::min(what.size, word_size));
    for (unsigned word = 0; what.result && word * word_size < what.size; ++word) {
        assign(*what.result + word, [used_bits, data = &access.data[std::size_t{word} * word_size]](
                                        std::size_t /*lane*/, std::size_t offset) {
            std::int32_t value = 0;
            std::memcpy(&value, data + offset, word_size);
            return static_cast<std::uint64_t>(std::int64_t{value}) & used_bits;
        });
    }
    if (what.mapped) {
        assign(*what.mapped, [mapped = ~access.unmapped](std::size_t lane, std::size_t /*offset*/) {
            return mapped >> lane & 1;
        });
    }
}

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

void KernelWave::deliver(const LaneAccess& access) {
    unpack(access);
}

} // namespace durango::detail
