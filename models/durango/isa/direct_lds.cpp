#include <durango/isa/direct_lds.hpp>

namespace durango::detail::isa {
namespace {

/// What holds for the addresses of every block of lanes.
enum class LdsPattern { out_of_range, same, consecutive, scattered };

/// Sets the addresses of all lanes, active or not. They must not be above `last`.
DURANGO_CLONED_FOR("avx2")
LdsPattern locate_words(const Register& bases, u32 offset, u32 aligned, u32 last, Register& addresses) {
    constexpr LaneBlock steps{0, 4, 8, 12, 16, 20, 24, 28};
    LaneBlock greatest{};
    LaneBlock not_same{};
    LaneBlock not_consecutive{};
    for (unsigned lane = 0; lane < wave_size; lane += block_lanes) {
        LaneBlock block;
        std::memcpy(&block, &bases[lane], sizeof block);
        block = (block + offset) & aligned;
        std::memcpy(&addresses[lane], &block, sizeof block);
        greatest = block > greatest ? block : greatest;
        const LaneBlock distances = block - block[0];
        not_same |= distances;
        not_consecutive |= distances ^ steps;
    }
    const u32 found =
        bits_in_any_lane(((greatest > last) & 1) | ((not_same != 0) & 2) | ((not_consecutive != 0) & 4));
    return (found & 1) != 0   ? LdsPattern::out_of_range
           : (found & 2) == 0 ? LdsPattern::same
           : (found & 4) == 0 ? LdsPattern::consecutive
                              : LdsPattern::scattered;
}

DURANGO_CLONED_FOR("avx2")
void load_words(const std::uint8_t* __restrict lds, const Register& __restrict addresses, LdsPattern pattern,
                Register& __restrict to) {
    if (pattern == LdsPattern::scattered) {
        for (unsigned lane = 0; lane < wave_size; ++lane) {
            std::memcpy(&to[lane], lds + addresses[lane], word_size);
        }
        return;
    }
    for (unsigned lane = 0; lane < wave_size; lane += block_lanes) {
        LaneBlock block;
        if (pattern == LdsPattern::consecutive) {
            std::memcpy(&block, lds + addresses[lane], sizeof block);
        } else {
            u32 word = 0;
            std::memcpy(&word, lds + addresses[lane], word_size);
            block = LaneBlock{} + word;
        }
        std::memcpy(&to[lane], &block, sizeof block);
    }
}

DURANGO_CLONED_FOR("avx2")
void store_words(const Register& __restrict from, const Register& __restrict addresses, LdsPattern pattern,
                 LaneMask lanes, std::uint8_t* __restrict lds) {
    if (pattern == LdsPattern::consecutive && lanes == all_lanes) {
        for (unsigned lane = 0; lane < wave_size; lane += block_lanes) {
            LaneBlock block;
            std::memcpy(&block, &from[lane], sizeof block);
            std::memcpy(lds + addresses[lane], &block, sizeof block);
        }
        return;
    }
    for_each_lane(lanes, [&](unsigned lane) { std::memcpy(lds + addresses[lane], &from[lane], word_size); });
}

/// Moves one word for each lane. The addresses count from `lds`.
void move_word(Wave& wave, bool writes, Register& values, std::uint8_t* lds, const Register& addresses,
               LdsPattern pattern) {
    if (writes) {
        store_words(values, addresses, pattern, wave.exec(), lds);
    } else if (wave.exec() == all_lanes) {
        load_words(lds, addresses, pattern, values);
    } else {
        alignas(64) Register loaded;
        load_words(lds, addresses, pattern, loaded);
        copy_lanes(loaded, wave.exec(), values);
    }
}

} // namespace

bool move_in_lds(Wave& wave, const Decoded& instruction, u64 offset, const UntimedSteps& steps) {
    const MemoryOperation& memory = instruction.opcode->memory;
    const LaneMask lanes = wave.exec();
    if (!instruction.opcode->has(trait::moves_words) || lanes == 0) {
        return false;
    }
    const bool is_pair = memory.pair_stride != 0;
    const u32 first = is_pair ? instruction.offset * memory.pair_stride : instruction.offset;
    const u32 second = is_pair ? instruction.second_offset * memory.pair_stride : first;
    const u32 lower = std::min(first, second);
    const u32 span = std::max(first, second) - lower + memory.size;
    const u32 window =
        std::min({wave.m0(), wave.execution().setup().lds, static_cast<u32>(steps.lds->size())});
    if (window < span) {
        return false;
    }

    // Inactive lanes take the address of an active one, which is in range if the access is.
    const Register* bases = &wave.vgprs[instruction.vector_address().index];
    alignas(64) Register active_bases;
    if (lanes != all_lanes) {
        broadcast((*bases)[lowest_bit(lanes)], active_bases);
        copy_lanes(*bases, lanes, active_bases);
        bases = &active_bases;
    }
    alignas(64) Register addresses; // of the lower half
    const LdsPattern pattern = locate_words(*bases, lower, memory.alignment_mask(), window - span, addresses);
    if (pattern == LdsPattern::out_of_range) {
        return false;
    }

    const bool writes = memory.kind == LaneAccess::Kind::store;
    for (unsigned half = 0; half < (is_pair ? 2 : 1); ++half) {
        const u32 distance = (half == 0 ? first : second) - lower;
        const unsigned values = !writes     ? instruction.destination.index + half * memory.words()
                                : half == 0 ? instruction.data().index
                                            : instruction.second_data().index;
        for (unsigned word = 0; word < memory.words(); ++word) {
            move_word(wave, writes, wave.vgprs[values + word], &(*steps.lds)[distance + word * word_size],
                      addresses, pattern);
        }
    }
    if (steps.lds_observer != nullptr) {
        steps.lds_observer->on_lds_access(
            {offset, writes, memory.size, lanes, addresses, span - memory.size});
    }
    return true;
}

} // namespace durango::detail::isa
