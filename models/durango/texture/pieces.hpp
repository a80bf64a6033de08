/// A memory instruction as the TA hands it to the TCP: runs of bytes within lines, a beat of them each clock.
#pragma once

#include <durango/links/lane_access.hpp>

#include <vector>

namespace durango::detail {

struct Piece {
    std::uint64_t address;
    std::uint16_t data_offset;
    std::uint8_t length;
    std::uint8_t beat;
    bool unmapped = false;
    ByteMask bytes = 0;           // of the line, that the lanes use
    Piece* next_waiter = nullptr; // the TCP's own

    std::uint64_t line() const { return line_of(address); }
};

/// One texel of a footprint, in the fetched lines.
struct Tap {
    std::uint16_t offset;
    float weight;
};

struct Pieces : Extension<Pieces> {
    std::vector<Piece> all; // in order of beat
    unsigned beats = 0;
    bool coalesced = false;
    unsigned clocks_per_beat = 1;
    // An image fetch has a piece for the first use of each line, and the TD picks the texels out.
    bool is_footprint = false;
    std::array<std::uint8_t, 16> lookups{}; // the most lines that each beat wants in one tag bank
    std::vector<std::uint8_t> texels;
    std::vector<Tap> taps;

    // The TCP's own.
    unsigned unanswered = 0;
    Time finished;
};

/// `LaneProtocol`, with `Pieces` as well.
struct PieceProtocol : tlm::tlm_base_protocol_types {};

constexpr unsigned lanes_per_beat = 4;
constexpr unsigned tag_banks = 4;
constexpr unsigned lanes_per_coalesced_beat = 16;

/// A load of at most a word a lane coalesces if each four lanes read one element, or consecutive ones.
bool coalesces(const LaneAccess& access);

/// Neighbouring lanes of a beat that follow each other in memory share a piece, unless they are atomics.
void cut_into_pieces(const LaneAccess& access, Pieces& pieces);

/// The clocks that the TCP needs for one beat: the most different lines in any of its four tag banks
/// (address bits 7:6), or wanted at any of the sixteen word positions of a line, whichever is more.
unsigned beat_cost(const Piece* first, const Piece* end);

} // namespace durango::detail
