/// Converts arrays of pixels in the host's vector registers, with the results of `Format::decode` and
/// `Format::encode`. Both functions may access `Format::largest` bytes at the last pixel, whatever its size.
#pragma once

#include <durango/surface/format.hpp>

namespace durango::detail {

void decode_pixels(const Format& format, const std::uint8_t* pixels, unsigned count, Color* colors);
void encode_pixels(const Format& format, const Color* colors, unsigned count, std::uint8_t* pixels);

} // namespace durango::detail
