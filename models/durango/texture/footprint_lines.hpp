/// Gathers the texels that an image fetch reads into one piece for each cache line.
#pragma once

#include <durango/texture/pieces.hpp>

#include <algorithm>
#include <utility>

namespace durango::detail {

class FootprintLines {
public:
    /// Sixteen probes in each of two mips.
    static constexpr unsigned most_taps_of_lane = 128;

    /// No lane may add more than `taps_of_lane` elements, which is a power of two.
    FootprintLines(std::vector<Piece>& pieces, unsigned element_bytes, unsigned taps_of_lane)
        : pieces_(pieces), element_(first_bytes(element_bytes)),
          slot_mask_(2 * wave_size * taps_of_lane - 1) {
        pieces.clear();
        std::fill_n(slots_.begin(), slot_mask_ + 1, vacant);
    }

    void start_beat(unsigned beat) {
        beat_ = static_cast<std::uint8_t>(beat);
        in_bank_ = {};
        line_ = no_line;
    }
    std::uint16_t lines_in_busiest_bank() const {
        return *std::max_element(in_bank_.begin(), in_bank_.end());
    }

    /// Returns the element's offset in `Pieces::texels`.
    std::uint32_t add(std::uint64_t address) {
        if (line_of(address) != line_) {
            go_to(line_of(address));
        }
        *bytes_ |= element_ << offset_in_line(address);
        return offset_ + offset_in_line(address);
    }
    std::array<std::uint32_t, 4> add(const std::array<std::uint64_t, 4>& addresses) {
        return {add(addresses[0]), add(addresses[1]), add(addresses[2]), add(addresses[3])};
    }

private:
    static constexpr std::uint16_t vacant = 0xFFFF;
    static constexpr std::uint64_t no_line = ~std::uint64_t{0};

    [[gnu::noinline]] void go_to(std::uint64_t line) {
        auto slot = static_cast<unsigned>(line * 0x9E3779B97F4A7C15 >> 44) & slot_mask_;
        while (slots_[slot] != vacant && pieces_[slots_[slot]].address != line) {
            slot = (slot + 1) & slot_mask_;
        }
        const bool is_new = slots_[slot] == vacant;
        if (is_new) {
            slots_[slot] = static_cast<std::uint16_t>(pieces_.size());
            pieces_.push_back({line, slots_[slot], line_size, beat_});
        }
        line_ = line;
        const unsigned index = slots_[slot];
        bytes_ = &pieces_[index].bytes;
        offset_ = index * line_size;
        if (is_new || last_beats_[index] != beat_) {
            last_beats_[index] = beat_;
            ++in_bank_[line / line_size % tag_banks];
        }
    }

    std::vector<Piece>& pieces_;
    ByteMask element_;
    unsigned slot_mask_;
    std::uint8_t beat_ = 0;
    std::uint64_t line_ = no_line; // of the last element
    ByteMask* bytes_ = nullptr;    // of that line's piece
    std::uint32_t offset_ = 0;     // of that line in `Pieces::texels`
    std::array<std::uint16_t, tag_banks> in_bank_{};
    // A hash table of the pieces' indices, and the last beat that used each piece. Only the part that a fetch
    // needs is initialised.
    std::array<std::uint16_t, std::size_t{2} * wave_size * most_taps_of_lane> slots_;
    std::array<std::uint8_t, std::size_t{wave_size} * most_taps_of_lane> last_beats_;
};

} // namespace durango::detail
