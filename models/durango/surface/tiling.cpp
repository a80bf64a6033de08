#include <durango/surface/tiling.hpp>

#include <durango/core/count_check.hpp>
#include <durango/core/units.hpp>

namespace durango {
namespace {

constexpr unsigned stripe_bits = 8;
constexpr unsigned most_pipes = 16;
constexpr unsigned tiles_per_macro_tile = macro_tile_edge * macro_tile_edge / pixels_per_tile;

constexpr std::uint64_t round_up(std::uint64_t number, std::uint64_t multiple) {
    return divide_up(number, multiple) * multiple;
}

/// The order inside a micro tile, lowest bit first: x0 y0 x1 y1 x2 y2, or for the display x0 x1 y0 x2 y1 y2.
unsigned element_in_tile(unsigned x, unsigned y, Tiling tiling) {
    return tiling == Tiling::display
               ? (x & 3) | (y & 1) << 2 | (x & 4) << 1 | (y & 6) << 3
               : (x & 1) | (y & 1) << 1 | (x & 2) << 1 | (y & 2) << 2 | (x & 4) << 2 | (y & 4) << 3;
}

/// The display's layout is unpublished. This is that of the nearest PC chip.
unsigned display_pipe_of(unsigned x, unsigned y, unsigned pipes) {
    return (((x >> 3 ^ y >> 3 ^ x >> 4) & 1) | ((x ^ y) >> 4 & 3) << 1 | ((y >> 3 ^ y >> 4) & 1) << 3) &
           (pipes - 1);
}

/// A tile's index within its pipe. Each bit of the pipe's number determines one bit of x, or for the
/// fourth bit one of y, so the index omits that bit.
std::uint64_t tile_in_pipe(unsigned x, unsigned y, unsigned width, Tiling tiling, unsigned pipes) {
    const std::array<unsigned, 3> bits_of_x =
        tiling == Tiling::display ? std::array{3U, 4U, 5U} : std::array{3U, 5U, 4U};
    unsigned number = pipes < most_pipes ? y >> 3 & 7 : y >> 4 & 3;
    for (unsigned index = lowest_bit(pipes); index < bits_of_x.size(); ++index) {
        number = number << 1 | (x >> bits_of_x[index] & 1);
    }
    const std::uint64_t macro_tile =
        y / macro_tile_edge * divide_up(width, macro_tile_edge) + x / macro_tile_edge;
    return macro_tile * (tiles_per_macro_tile / pipes) + number;
}

std::uint64_t with_pipe(std::uint64_t offset, unsigned pipe, unsigned pipes) {
    return ((offset >> stripe_bits) * pipes + pipe) << stripe_bits | offset % (1U << stripe_bits);
}

std::uint64_t offset_in(const Layout::Shape& shape, unsigned x, unsigned y, unsigned plane) {
    if (shape.tiling == Tiling::linear) {
        return (y * round_up(shape.width, macro_tile_edge) + x) * shape.bytes;
    }
    const std::uint64_t tile = shape.tiling == Tiling::thin_1d
                                   ? y / tile_edge * divide_up(shape.width, tile_edge) + x / tile_edge
                                   : tile_in_pipe(x, y, shape.width, shape.tiling, shape.pipes);
    const std::uint64_t offset =
        ((tile * shape.planes + plane) * pixels_per_tile + element_in_tile(x, y, shape.tiling)) * shape.bytes;
    if (shape.tiling == Tiling::thin_1d) {
        return offset;
    }
    return with_pipe(offset, (shape.tiling == Tiling::display ? display_pipe_of : pipe_of)(x, y, shape.pipes),
                     shape.pipes);
}

} // namespace

Layout::Layout(const Shape& shape, std::uint64_t start) : shape_(shape) {
    constexpr unsigned largest_edge = 1U << 24; // with the other limits, the size fits in 63 bits
    detail::checked_count("the layout's width", shape.width, 0, largest_edge);
    detail::checked_count("the layout's height", shape.height, 0, largest_edge);
    detail::checked_count("the size of an element", shape.bytes, 0, 4096);
    detail::checked_count("the number of planes", shape.planes, 1, most_samples);
    const bool has_pipes = shape.tiling == Tiling::thin_2d || shape.tiling == Tiling::display;
    pipe_bits_ = has_pipes ? std::uint64_t{detail::checked_pipe_count("the number of pipes", shape.pipes) - 1}
                                 << stripe_bits
                           : 0;
    for (unsigned x = 0; x < round_up(shape.width, tile_edge); ++x) {
        columns_.push_back(start + offset_in(shape, x, 0, 0));
    }
    for (unsigned y = 0; y < round_up(shape.height, tile_edge); ++y) {
        rows_.push_back(offset_in(shape, 0, y, 0));
    }
    for (unsigned plane = 0; plane < shape.planes; ++plane) {
        planes_[plane] = offset_in(shape, 0, 0, plane);
    }
    const std::uint64_t width =
        round_up(shape.width, shape.tiling == Tiling::thin_1d ? tile_edge : macro_tile_edge);
    end_ = start + width * round_up(shape.height, has_pipes ? macro_tile_edge : tile_edge) * shape.planes *
                       shape.bytes;
}

std::uint64_t metadata_bit_of(unsigned x, unsigned y, unsigned width, unsigned bits, unsigned pipes) {
    const std::uint64_t bit = tile_in_pipe(x, y, width, Tiling::thin_2d, pipes) * bits;
    return with_pipe(bit / 8, pipe_of(x, y, pipes), pipes) * 8 + bit % 8;
}

std::uint64_t metadata_size(unsigned width, unsigned height, unsigned bits) {
    const std::uint64_t tiles =
        divide_up(width, macro_tile_edge) * divide_up(height, macro_tile_edge) * tiles_per_macro_tile;
    return round_up(tiles * bits / 8, most_pipes << stripe_bits);
}

} // namespace durango
