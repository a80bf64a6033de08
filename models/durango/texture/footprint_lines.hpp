/// Gathers the texels that an image fetch reads into one piece for each cache line.
#pragma once

#include <durango/texture/pieces.hpp>

#include <algorithm>

namespace durango::detail {

class FootprintLines {
public:
    /// Sixteen probes in each of two mips.
    static constexpr unsigned most_taps_of_lane = 128;

    /// No lane may add more than `taps_of_lane` elements.
    FootprintLines(Pieces& pieces, unsigned element_bytes, unsigned taps_of_lane)
        : pieces_(pieces), element_(first_bytes(element_bytes)) {
        pieces.all.assign(1, {no_line, 0, line_size, 0});
        while (slot_count() < 2 * wave_size * taps_of_lane) {
            --hash_shift_;
        }
        std::fill_n(slots_.begin(), slot_count(), 0);
    }

    void start_beat(unsigned beat) { beat_ = static_cast<std::uint16_t>(1U << beat); }

    /// Returns the element's offset in `Pieces::texels`.
    std::uint32_t add(std::uint64_t address) {
        const std::uint64_t line = line_of(address);
        const auto slot = static_cast<unsigned>(line * 0x9E3779B97F4A7C15 >> hash_shift_);
        unsigned index = slots_[slot];
        if (__builtin_expect(static_cast<long>(pieces_.all[index].address != line), 0) != 0) {
            index = find_or_add(line, slot);
        }
        pieces_.all[index].bytes |= element_ << offset_in_line(address);
        pieces_.all[index].used_in |= beat_;
        return index * line_size + offset_in_line(address);
    }

    /// Makes room for the texels.
    void finish() {
        drop_placeholder();
        pieces_.texels.resize(
            std::max(pieces_.texels.size(), pieces_.all.size() * line_size + Format::largest));
    }

private:
    static constexpr std::uint64_t no_line = ~std::uint64_t{0};

    unsigned slot_count() const { return 1U << (64 - hash_shift_); }

    void drop_placeholder() {
        if (pieces_.all.front().address == no_line) {
            pieces_.all.clear();
        }
    }

    [[gnu::noinline]] unsigned find_or_add(std::uint64_t line, unsigned slot) {
        while (slots_[slot] != 0 && pieces_.all[slots_[slot]].address != line) {
            slot = (slot + 1) & (slot_count() - 1);
        }
        if (pieces_.all[slots_[slot]].address != line) {
            drop_placeholder();
            slots_[slot] = static_cast<std::uint16_t>(pieces_.all.size());
            pieces_.all.push_back(
                {line, slots_[slot], line_size, static_cast<std::uint8_t>(lowest_bit(beat_))});
        }
        return slots_[slot];
    }

    Pieces& pieces_;
    ByteMask element_;
    unsigned hash_shift_ = 64 - lowest_bit(wave_size);
    std::uint16_t beat_ = 0; // its bit
    // A hash table of the pieces' indices, of which a fetch initialises only what it needs. A vacant slot has
    // the index 0, so `add` need not test for one; until there is a first piece, a placeholder stands there.
    std::array<std::uint16_t, std::size_t{2} * wave_size * most_taps_of_lane> slots_;
};

} // namespace durango::detail
