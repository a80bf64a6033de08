#include <durango/texture/conflicts.hpp>

#include <durango/texture/addressing.hpp>

#include <algorithm>
#include <utility>

namespace durango::detail {
namespace {

unsigned tag_bank_of(std::uint64_t address, Banks banks) {
    return static_cast<unsigned>(address / line_size) & (banks.tags - 1);
}

/// A bit for each data bank that the piece uses.
std::uint64_t data_banks_of(const Piece& piece, unsigned count) {
    const auto first = static_cast<unsigned>(piece.address / word_size) & (count - 1);
    const auto words = static_cast<unsigned>(piece.address % word_size + piece.length - 1) / word_size + 1;
    const std::uint64_t run = first_lanes(std::min(words, count)) << first;
    return (run | run >> count) & first_lanes(count);
}

/// The most lines that one beat of a Load wants from one data bank. Texels are aligned to their size, so
/// their first words decide.
unsigned texel_conflicts(const LaneAccess& access, LaneMask lanes, unsigned count) {
    static_assert(2 * Banks::most_data_banks <= line_size);
    std::array<std::uint64_t, lanes_per_beat> wanted; // each pair of a line and a bank, once
    unsigned pairs = 0;
    unsigned most = 1;
    for_each_lane(lanes, [&](unsigned lane) {
        const std::uint64_t bank = access.address[lane] / word_size & (count - 1);
        const std::uint64_t pair = line_of(access.address[lane]) + bank;
        unsigned lines = 1;
        for (unsigned other = 0; other < pairs; ++other) {
            if (wanted[other] == pair) {
                return;
            }
            lines += offset_in_line(wanted[other]) == bank ? 1U : 0U;
        }
        wanted[pairs++] = pair;
        most = std::max(most, lines);
    });
    return most;
}

} // namespace

unsigned beat_cost(const Piece* first, const Piece* end, Banks banks) {
    if (end - first <= 1) {
        return 1;
    }
    std::array<std::uint8_t, Banks::most_tag_banks> in_bank{};
    // Element n holds the data banks from which more than n lines are wanted.
    std::array<std::uint32_t, 2 * wave_size + 1> conflicts;
    unsigned deepest = 0;
    unsigned cost = 1;
    for (const Piece* piece = first; piece != end; ++piece) {
        const auto same_line = [&](const Piece& other) { return other.line() == piece->line(); };
        if (std::any_of(first, piece, same_line)) {
            continue;
        }
        std::uint32_t wanted = 0;
        for (const Piece* other = piece; banks.data != 0 && other != end; ++other) {
            wanted |= same_line(*other) ? static_cast<std::uint32_t>(data_banks_of(*other, banks.data)) : 0;
        }
        for (unsigned depth = 0; depth < deepest && wanted != 0; ++depth) {
            wanted &= std::exchange(conflicts[depth], conflicts[depth] | wanted);
        }
        if (wanted != 0) {
            conflicts[deepest++] = wanted;
        }
        cost = std::max({cost, deepest, unsigned{++in_bank[tag_bank_of(piece->address, banks)]}});
    }
    return cost;
}

void count_lookups(const LaneAccess& access, Banks banks, Pieces& pieces) {
    using ByBeat = decltype(pieces.lookups);
    static constexpr ByBeat beat_bits{1,   2,   4,    8,    16,   32,   64,    128,
                                      256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    std::array<ByBeat, Banks::most_tag_banks> in_bank{};
    for (const Piece& piece : pieces.all) {
        ByBeat& lines = in_bank[tag_bank_of(piece.address, banks)];
        const std::uint16_t used_in = piece.used_in;
#pragma GCC unroll 1
        for (unsigned beat = 0; beat < lines.size(); ++beat) {
            lines[beat] =
                static_cast<std::uint16_t>(lines[beat] + ((used_in & beat_bits[beat]) != 0 ? 1 : 0));
        }
    }
    ByBeat most = in_bank[0];
    for (unsigned bank = 1; bank < banks.tags; ++bank) {
        std::transform(most.begin(), most.end(), in_bank[bank].begin(), most.begin(),
                       [](std::uint16_t left, std::uint16_t right) { return std::max(left, right); });
    }
    if (banks.data != 0 && request_of(access, pieces).operation == ImageRequest::Operation::fetch) {
        for (unsigned beat = 0; beat < most.size(); ++beat) {
            const LaneMask lanes = access.active & first_lanes(lanes_per_beat) << beat * lanes_per_beat;
            most[beat] = std::max(most[beat],
                                  static_cast<std::uint16_t>(texel_conflicts(access, lanes, 2 * banks.data)));
        }
    }
    pieces.lookups = most;
}

} // namespace durango::detail
