/// Where each element of a two-dimensional array lies in memory.
/// All tiled modes have micro tiles of 8x8 elements. The 2D and display modes distribute these among pipes.
/// The pipe's number forms the address bits just above the 256-byte channel stripe, so on the console each
/// pipe is one memory channel.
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
/// shader engines, in which blocks of 8x8 alternate. `pipes` is 1, 2, 4, 8 or 16.
constexpr unsigned pipe_of(unsigned x, unsigned y, unsigned pipes) {
    return (((x >> 3 ^ y >> 3 ^ x >> 5) & 1) | ((x ^ y) >> 5 & 1) << 1 | ((x ^ y) >> 4 & 1) << 2 |
            ((y >> 3 ^ y >> 4) & 1) << 3) &
           (pipes - 1);
}

class Layout {
public:
    struct Shape {
        unsigned width;
        unsigned height;
        unsigned bytes;      ///< of an element, a power of two
        unsigned planes = 1; ///< consecutive within each micro tile; only 2D tiling has several
        Tiling tiling = Tiling::thin_2d;
        unsigned pipes = 4;
    };

    /// `start` is a multiple of `alignment`. Throws `InputError` if the shape is out of range.
    explicit Layout(const Shape& shape, std::uint64_t start = 0);

    static constexpr std::uint64_t alignment = 4096;

    /// `x` and `y` may lie in the padding, up to the end of the last micro tile.
    std::uint64_t offset_of(unsigned x, unsigned y, unsigned plane = 0) const {
        const std::uint64_t row = rows_[y];
        return (columns_[x] + ((row & ~pipe_bits_) + planes_[plane])) ^ (row & pipe_bits_);
    }

    const Shape& shape() const { return shape_; }
    /// The offset just past the array and its padding.
    std::uint64_t end() const { return end_; }

private:
    Shape shape_;
    // An offset is the sum of a column's entry and a row's, except for the pipe bits, which are XORed.
    std::vector<std::uint64_t> columns_;
    std::vector<std::uint64_t> rows_;
    std::array<std::uint64_t, most_samples> planes_{};
    std::uint64_t pipe_bits_ = 0;
    std::uint64_t end_;
};

/// The bit offset of the metadata of the tile at pixel (x, y), with `bits` per tile. It lies in the tile's
/// own pipe.
std::uint64_t metadata_bit_of(unsigned x, unsigned y, unsigned width, unsigned bits, unsigned pipes);
std::uint64_t metadata_size(unsigned width, unsigned height, unsigned bits);

} // namespace durango
