/// Makes the bytes of PNG files.
#pragma once

#include <durango/display/display.hpp>
#include <durango/picture/picture.hpp>

namespace durango::detail {

/// Whether the file's extension asks for one.
bool is_png_name(const std::string& path);

std::string png_of(const Display::Picture& picture);
/// The first mip, with its layers from top to bottom, in four channels of 8 bits. Values are limited to the
/// range from 0 to 1, and a single channel is grey. Throws `InputError` if that is past a picture's limit.
std::string png_of(Picture picture);

} // namespace durango::detail
