#include <durango/sampling/untimed_l2.hpp>

#include <durango/texture/filter.hpp>

#include <utility>

namespace durango::detail {

void write_masked(UntimedMemory& memory, std::uint64_t line, LineData& data, ByteMask bytes) {
    while (bytes != 0) {
        const unsigned first = lowest_bit(bytes);
        const ByteMask gaps = ~(bytes >> first);
        const unsigned count = gaps != 0 ? lowest_bit(gaps) : line_size;
        memory.transfer(true, line + first, &data[first], count);
        bytes &= ~first_bytes(first + count);
    }
}

UntimedL2::UntimedL2(std::vector<Cache*> slices, UntimedMemory& memory, double& dirty_lines,
                     const PageTable& pages, Counter& refused_writes)
    : slices_(std::move(slices)), interleave_(static_cast<unsigned>(slices_.size())), memory_(memory),
      dirty_lines_(dirty_lines), pages_(pages), refused_writes_(refused_writes) {}

void UntimedL2::perform(LaneAccess& access, Pieces& pieces, const Attributes& who) {
    Piece* const last = pieces.all.data() + pieces.all.size();
    for (Piece* first = pieces.all.data(); first != last;) {
        Piece* const end = std::find_if(
            first + 1, last, [first](const Piece& piece) { return piece.line() != first->line(); });
        perform_in_line(first, end, access, pieces, who);
        first = end;
    }
    if (pieces.is_footprint) {
        filter_texels(pieces, access);
    }
}

void UntimedL2::perform_in_line(Piece* first, Piece* end, LaneAccess& access, Pieces& pieces,
                                const Attributes& who) {
    const Page page = pages_.page_of(VirtualAddress{first->address});
    const bool is_mapped = page.location != Location::unmapped;
    if (!is_mapped || (access.writes() && page.flags.gpu_readonly)) {
        refused_writes_.add(who, is_mapped ? 1 : 0);
        for (Piece* piece = first; piece != end && access.reads(); ++piece) {
            mark_unmapped(*piece, pieces, access);
        }
        return;
    }
    Cache& slice = *slices_[interleave_.channel_of(first->address)];
    CacheLine& line = way_for(slice, first->line(), who);
    for (Piece* piece = first; piece != end; ++piece) {
        if (access.reads() && (piece->bytes & ~line.valid) != 0) {
            fill(slice, line);
        }
        if (access.kind == LaneAccess::Kind::load) {
            read_piece(*piece, line.data.data(), pieces, access);
            continue;
        }
        std::uint8_t* const place = &line.data[offset_in_line(piece->address)];
        if (access.kind == LaneAccess::Kind::store) {
            std::memcpy(place, &access.data[piece->data_offset], piece->length);
        } else if (piece->length == access.size) {
            access.apply_atomic_of(piece->data_offset / access.size, place);
        }
        dirty_lines_ += line.dirty == 0 ? 1 : 0;
        line.valid |= piece->bytes;
        line.dirty |= piece->bytes;
        line.owner = who;
    }
    if (&line == &spare_) {
        write_back(slice, line);
    }
}

CacheLine& UntimedL2::way_for(Cache& slice, std::uint64_t line, const Attributes& who) {
    CacheArray& array = slice.array();
    CacheLine* way = array.find(line);
    if (way != nullptr) {
        array.touch(*way);
    } else if (array.has_way_for(line)) {
        way = &array.victim_for(line, who);
        write_back(slice, *way);
        array.assign(*way, line, who);
    } else {
        spare_.address = line;
        spare_.valid = 0;
        return spare_;
    }
    if (who.streaming) {
        array.evict_first(*way);
    }
    return *way;
}

/// A timed fetch of the line may be on its way. It then finds every byte valid, and changes none.
void UntimedL2::fill(Cache& slice, CacheLine& line) {
    LineData data;
    memory_.transfer(false, line.address, data.data(), line_size);
    if (slice.is_writing_back(line.address)) {
        Transaction& read = pool_.make(tlm::TLM_READ_COMMAND, line.address, line_size, {});
        read.set_data_ptr(data.data());
        slice.reconcile(read);
        read.release();
    }
    copy_masked(line.data.data(), data.data(), ~line.valid);
    line.valid = whole_line;
}

/// An older, timed write-back of the line may reach memory later, so it gets the new bytes too.
void UntimedL2::write_back(Cache& slice, CacheLine& line) {
    if (line.dirty == 0) {
        return;
    }
    if (slice.is_writing_back(line.address)) {
        Transaction& write = pool_.make_in_line(tlm::TLM_WRITE_COMMAND, line.address, line.dirty, {});
        write.read_from(line.data.data());
        slice.reconcile(write);
        write.release();
    }
    --dirty_lines_;
    write_masked(memory_, line.address, line.data, std::exchange(line.dirty, 0));
}

} // namespace durango::detail
