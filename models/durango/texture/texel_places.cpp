#include <durango/texture/texel_places.hpp>

namespace durango::detail {
namespace {

/// The hardware decodes a block again for each fetch. To save the host's time, this keeps the results. It
/// finds them by the block's bits, so none is ever stale.
class ExpandedBlocks {
public:
    using Texels = std::array<std::uint8_t, std::size_t{texels_per_block} * 8>;

    const Texels& find(const Format& format, const std::uint8_t* block) {
        std::array<std::uint64_t, 2> bits{};
        format.bytes == 8 ? std::memcpy(bits.data(), block, 8) : std::memcpy(bits.data(), block, 16);
        Entry& entry =
            entries_[(bits[0] * 0x9E3779B97F4A7C15 + bits[1] * 0xC2B2AE3D27D4EB4F) >> (64 - index_bits)];
        if (entry.bits[0] != bits[0] || entry.bits[1] != bits[1] || entry.packing != format.packing ||
            entry.numbers != format.block_numbers) {
            entry.bits = bits;
            entry.packing = format.packing;
            entry.numbers = format.block_numbers;
            expand_block(format, block, entry.texels.data());
        }
        return entry.texels;
    }

private:
    static constexpr unsigned index_bits = 10;

    struct Entry {
        std::array<std::uint64_t, 2> bits;
        Packing packing;
        Format::Encoding numbers;
        Texels texels;
    };

    std::vector<Entry> entries_{std::size_t{1} << index_bits};
};

} // namespace

const std::uint8_t* TexelPlaces::texels(const Pieces& pieces) const {
    if (!has_blocks()) {
        return pieces.texels.data();
    }
    thread_local ExpandedBlocks known;
    thread_local std::vector<std::uint8_t> expanded;
    expanded.resize(
        std::max(expanded.size(), (pieces.all.size() * line_size << growth_shift_) + Format::largest));
    const ByteMask first_bytes_of_blocks = whole_line / first_bytes(format_.bytes);
    const bool has_halves = format_.packing == Packing::bc6h;
    for (const Piece& piece : pieces.all) {
        for_each_lane(piece.bytes & first_bytes_of_blocks, [&](unsigned byte) {
            const std::size_t offset = std::size_t{piece.data_offset} * line_size + byte;
            const ExpandedBlocks::Texels& from = known.find(format_, &pieces.texels[offset]);
            std::uint8_t* const to = &expanded[offset << growth_shift_];
            has_halves ? std::memcpy(to, from.data(), sizeof(from))
                       : std::memcpy(to, from.data(), sizeof(from) / 2);
        });
    }
    return expanded.data();
}

} // namespace durango::detail
