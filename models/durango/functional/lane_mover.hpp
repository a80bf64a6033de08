/// Turns a wave's access into as few calls of `Memory::transfer` as it can. That function and `prefetch` are
/// like those of `UntimedMemory`.
#pragma once

#include <durango/links/consecutive_lanes.hpp>
#include <durango/texture/addressing.hpp>
#include <durango/texture/filter.hpp>

namespace durango::detail {

/// Like `memcpy`, but a word or a line takes no call.
inline void copy_bytes(std::uint8_t* to, const std::uint8_t* from, unsigned size) {
    if (size == word_size) {
        std::memcpy(to, from, word_size);
    } else if (size == line_size) {
        std::memcpy(to, from, line_size);
    } else {
        std::memcpy(to, from, size);
    }
}

template <class Memory>
class LaneMover {
public:
    LaneMover(Memory& memory, Pieces& pieces, LaneAccess& access)
        : memory_(memory), pieces_(pieces), access_(access) {}

    /// Returns the lines that it used.
    unsigned perform() {
        if (access_.surface() != nullptr) {
            address_access(access_, pieces_);
            if (pieces_.is_footprint) {
                fetch_texels();
                return static_cast<unsigned>(pieces_.all.size());
            }
        }
        if (access_.kind == LaneAccess::Kind::atomic) {
            for_each_lane(access_.active, [this](unsigned lane) { apply_atomic(lane); });
            return count_lanes(access_.active);
        }
        const bool writes = access_.kind == LaneAccess::Kind::store;
        const LaneMask following = lanes_that_follow(access_.address, access_.active, access_.size);
        const LaneMask firsts = access_.active & ~following;
        // So the host waits for its own cache misses at the same time.
        for_each_lane(firsts & (firsts - 1), [&](unsigned lane) { memory_.prefetch(access_.address[lane]); });
        for_each_lane(firsts, [&](unsigned first) {
            const unsigned count = sequence_length(following, first);
            writes ? store(first, count) : load(first, count);
        });
        return lines_;
    }

private:
    /// Calls `visit` with the address, the offset and the size of each part that lies in one stripe.
    template <class Visitor>
    void for_each_part(std::uint64_t address, unsigned size, Visitor visit) {
        lines_ += (offset_in_line(address) + size + line_size - 1) / line_size;
        for (unsigned done = 0, part = 0; done < size; done += part) {
            part = std::min(size - done, stripe_size - static_cast<unsigned>((address + done) % stripe_size));
            visit(address + done, done, part);
        }
    }

    void load(unsigned first, unsigned count) {
        const unsigned size = access_.size;
        std::uint8_t* const data = access_.data_of(first);
        // Often many lanes read the same bytes.
        if (count == 1 && (access_.active << 1 >> first & 1) != 0 && access_.unmapped == 0 &&
            access_.address[first] == access_.address[first - 1]) {
            copy_bytes(data, data - size, size);
            return;
        }
        for_each_part(access_.address[first], count * size,
                      [&](std::uint64_t address, unsigned offset, unsigned part) {
                          if (!memory_.transfer(false, address, data + offset, part)) {
                              access_.unmapped |= first_lanes(first + (offset + part - 1) / size + 1) &
                                                  ~first_lanes(first + offset / size);
                          }
                      });
    }

    void store(unsigned first, unsigned count) {
        for_each_part(access_.address[first], count * access_.size,
                      [&](std::uint64_t address, unsigned offset, unsigned part) {
                          memory_.transfer(true, address, access_.data_of(first) + offset, part);
                      });
    }

    void apply_atomic(unsigned lane) {
        std::array<std::uint8_t, sizeof(std::uint64_t)> word{};
        for_each_part(access_.address[lane], access_.size,
                      [&](std::uint64_t address, unsigned offset, unsigned part) {
                          access_.unmapped |=
                              memory_.transfer(false, address, &word[offset], part) ? 0 : LaneMask{1} << lane;
                      });
        access_.apply_atomic_of(lane, word.data());
        for_each_part(access_.address[lane], access_.size,
                      [&](std::uint64_t address, unsigned offset, unsigned part) {
                          memory_.transfer(true, address, &word[offset], part);
                      });
    }

    void fetch_texels() {
        for (Piece& piece : pieces_.all) {
            LineData line;
            if (memory_.transfer(false, piece.line(), line.data(), line_size)) {
                read_piece(piece, line.data(), pieces_, access_);
            } else {
                mark_unmapped(piece, pieces_, access_);
            }
        }
        filter_texels(pieces_, access_);
    }

    Memory& memory_;
    Pieces& pieces_;
    LaneAccess& access_;
    unsigned lines_ = 0;
};

} // namespace durango::detail
