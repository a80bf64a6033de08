/// The column and the row of each pixel of a tile, as tables for loops that the compiler vectorises. A tile
/// has as many pixels as a wave has lanes, so those loops also use the functions for lanes.
#pragma once

#include <durango/links/lane_words.hpp>
#include <durango/links/pixels.hpp>

namespace durango::detail {

static_assert(pixels_per_tile == wave_size);

template <class Number>
constexpr std::array<Number, pixels_per_tile> table_of_pixels(unsigned (*function)(unsigned)) {
    std::array<Number, pixels_per_tile> table{};
    for (unsigned pixel = 0; pixel < pixels_per_tile; ++pixel) {
        table[pixel] = static_cast<Number>(function(pixel));
    }
    return table;
}

template <class Number>
inline constexpr auto columns_in_tile = table_of_pixels<Number>(x_in_tile);
template <class Number>
inline constexpr auto rows_in_tile = table_of_pixels<Number>(y_in_tile);

} // namespace durango::detail
