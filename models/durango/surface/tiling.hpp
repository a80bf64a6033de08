/// Where each element of a two-dimensional array lies in memory.
/// All tiled modes have micro tiles of 8x8 elements. The 2D and display modes deal these out to pipes, whose
/// number goes into the address just above the 256 bytes of a stripe; so on the console a pipe is a channel.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace durango {

enum class Tiling { thin_2d, thin_1d, linear, display };

constexpr unsigned tile_edge = 8;
constexpr unsigned pixels_per_tile = tile_edge * tile_edge;
/// The pattern of pipes repeats after this many elements, in both directions.
constexpr unsigned macro_tile_edge = 64;
constexpr unsigned most_samples = 8;

/// The pipe of a pixel under 2D tiling, and so its render back end: a checkerboard of 32x32 between the
/// shader engines, in which blocks of 8x8 alternate. `pipes` is 1, 2, 4 or 8.
constexpr unsigned pipe_of(unsigned x, unsigned y, unsigned pipes) {
    return (((x >> 3 ^ y >> 3 ^ x >> 5) & 1) | ((x ^ y) >> 5 & 1) << 1 | ((x ^ y) >> 4 & 1) << 2) &
           (pipes - 1);
}

class Layout {
public:
    struct Shape {
        unsigned width;
        unsigned height;
        unsigned bytes;      ///< of an element, a power of two
        unsigned planes = 1; ///< a micro tile holds one after the other; only 2D tiling has several
        Tiling tiling = Tiling::thin_2d;
        unsigned pipes = 4;
    };

    /// `start` is a multiple of `alignment`.
    explicit Layout(const Shape& shape, std::uint64_t start = 0);

    static constexpr std::uint64_t alignment = 4096;

    /// Also for the padding, up to whole micro tiles.
    std::uint64_t offset_of(unsigned x, unsigned y, unsigned plane = 0) const {
        const std::uint64_t column = columns_[x];
        const std::uint64_t row = rows_[y];
        return ((column & ~pipe_bits_) + (row & ~pipe_bits_) + planes_[plane]) |
               ((column ^ row) & pipe_bits_);
    }

    const Shape& shape() const { return shape_; }
    /// With its padding.
    std::uint64_t end() const { return end_; }

private:
    Shape shape_;
    // An offset is the sum of a part for x and a part for y, but for the pipe, which is their exclusive or.
    std::vector<std::uint64_t> columns_;
    std::vector<std::uint64_t> rows_;
    std::array<std::uint64_t, most_samples> planes_{};
    std::uint64_t pipe_bits_ = 0;
    std::uint64_t end_;
};

/// Where the `bits` that describe the tile at a pixel lie, counted in bits. They are in the tile's own pipe.
std::uint64_t metadata_bit_of(unsigned x, unsigned y, unsigned width, unsigned bits, unsigned pipes);
std::uint64_t metadata_size(unsigned width, unsigned height, unsigned bits);

} // namespace durango
