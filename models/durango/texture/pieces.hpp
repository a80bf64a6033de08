/// A memory instruction as the TA sends it to the TCP. A piece is a run of bytes within one line. A beat is
/// the group of lanes that the TCP takes in one clock.
#pragma once

#include <durango/links/image_request.hpp>
#include <durango/links/lane_access.hpp>

#include <vector>

namespace durango::detail {

struct Piece {
    std::uint64_t address;
    std::uint16_t data_offset; // in the lanes' data; or for an image fetch, its line in `Pieces::texels`
    std::uint8_t length;
    std::uint8_t beat;
    bool unmapped = false;
    std::uint16_t used_in = 0;    // for an image fetch, a bit for each beat that reads the line
    ByteMask bytes = 0;           // the bytes of the line that the lanes use
    Piece* next_waiter = nullptr; // for use by the TCP

    std::uint64_t line() const { return line_of(address); }
};

/// One texel that a filter reads, and its weight.
struct Tap {
    static constexpr std::uint32_t border = ~std::uint32_t{0}; // in place of a place

    std::uint32_t place; // where its bytes are, as `TexelPlaces` says
    float weight;
};

struct Pieces : Extension<Pieces> {
    std::vector<Piece> all; // in order of beat
    unsigned beats = 0;
    bool coalesced = false;
    unsigned clocks = 0; // of all beats, without conflicts
    // An image fetch has one piece per line, in the beat that first uses it. The TD extracts the texels.
    bool is_footprint = false;
    std::array<std::uint8_t, 16> filter_clocks{}; // for each beat
    std::vector<std::uint8_t> texels;
    std::vector<Tap> taps;               // empty if the result is not wanted
    Lanes<std::uint8_t> tap_counts{};    // for each lane
    std::vector<ImageRequest> converted; // one, made from the access's `image`, if it has no `request`

    // For use by the TCP.
    unsigned outstanding = 0;
    Time finished;
    std::array<std::uint16_t, 16> lookups{}; // of an image fetch: each beat's clocks in the banks

    unsigned clocks_of(unsigned beat) const { return is_footprint ? filter_clocks[beat] : 1; }
};

/// `LaneProtocol`, with `Pieces` as well.
struct PieceProtocol : tlm::tlm_base_protocol_types {};

constexpr unsigned lanes_per_beat = 4;
constexpr unsigned lanes_per_coalesced_beat = 16;

/// A load of one channel coalesces if every four lanes read the same or consecutive elements.
bool coalesces(const LaneAccess& access);

/// Neighbouring lanes of a beat that follow each other in memory share a piece, unless they are atomics.
void cut_into_pieces(const LaneAccess& access, Pieces& pieces);

/// Takes a piece's bytes from the 64 of its line.
inline void read_piece(const Piece& piece, const std::uint8_t* line, Pieces& pieces, LaneAccess& access) {
    if (!pieces.is_footprint) {
        copy_masked(&access.data[piece.data_offset], line + offset_in_line(piece.address),
                    first_bytes(piece.length));
    } else if (!pieces.taps.empty()) {
        std::memcpy(&pieces.texels[std::size_t{piece.data_offset} * line_size], line, line_size);
    }
}
/// For a piece on an unmapped page: its lanes are marked, and read as zeros.
void mark_unmapped(Piece& piece, const Pieces& pieces, LaneAccess& access);

} // namespace durango::detail
