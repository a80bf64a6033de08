#include <durango/texture/pieces.hpp>

#include <algorithm>

namespace durango::detail {
namespace {

bool quad_coalesces(const LaneAccess& access, unsigned first) {
    const LaneMask lanes = access.active & first_lanes(lanes_per_beat) << first;
    if (lanes == 0) {
        return true;
    }
    const unsigned first_active = lowest_bit(lanes);
    bool same = true;
    bool consecutive = true;
    for_each_lane(lanes, [&](unsigned lane) {
        const std::uint64_t distance = access.address[lane] - access.address[first_active];
        same = same && distance == 0;
        consecutive = consecutive && distance == std::uint64_t{lane - first_active} * access.size;
    });
    return same || consecutive;
}

void add_run(std::uint64_t address, unsigned data_offset, unsigned length, unsigned beat, Pieces& pieces) {
    while (length > 0) {
        const unsigned part = std::min(length, line_size - offset_in_line(address));
        pieces.all.push_back({address, static_cast<std::uint16_t>(data_offset),
                              static_cast<std::uint8_t>(part), static_cast<std::uint8_t>(beat), false, 0,
                              first_bytes(part) << offset_in_line(address)});
        address += part;
        data_offset += part;
        length -= part;
    }
}

} // namespace

bool coalesces(const LaneAccess& access) {
    bool all = access.kind == LaneAccess::Kind::load && access.size <= word_size && access.channels <= 1;
    for (unsigned first = 0; all && first < wave_size; first += lanes_per_beat) {
        all = quad_coalesces(access, first);
    }
    return all;
}

void cut_into_pieces(const LaneAccess& access, Pieces& pieces) {
    pieces.coalesced = !access.is_remainder && coalesces(access);
    const unsigned width = access.is_remainder ? wave_size
                           : pieces.coalesced  ? lanes_per_coalesced_beat
                                               : lanes_per_beat;
    const bool merges = access.kind != LaneAccess::Kind::atomic;
    pieces.beats = wave_size / width;
    pieces.clocks = pieces.beats;
    pieces.is_footprint = false;
    pieces.all.clear();
    for (LaneMask left = access.active; left != 0;) {
        const unsigned first = lowest_bit(left);
        unsigned end = first + 1;
        while (merges && (end & (width - 1)) != 0 && (left >> end & 1) != 0 &&
               access.address[end] == access.address[end - 1] + access.size) {
            ++end;
        }
        add_run(access.address[first], first * access.size, (end - first) * access.size,
                first >> lowest_bit(width), pieces);
        left &= ~first_lanes(end);
    }
}

void mark_unmapped(Piece& piece, const Pieces& pieces, LaneAccess& access) {
    piece.unmapped = true;
    if (pieces.is_footprint) {
        return;
    }
    const unsigned end = (piece.data_offset + piece.length - 1) / access.size + 1;
    access.unmapped |= first_lanes(end) & ~first_lanes(piece.data_offset / access.size);
    std::fill_n(&access.data[piece.data_offset], piece.length, 0);
}

} // namespace durango::detail
