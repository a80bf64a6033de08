#pragma once

#include <durango/display/display.hpp>

namespace durango::detail {

/// The bytes of a PNG file.
std::string png_of(const Display::Picture& picture);

} // namespace durango::detail
