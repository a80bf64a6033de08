/// Makes a surface's picture small enough for a page.
#pragma once

#include <durango/picture/picture.hpp>

namespace durango::detail {

struct Preview {
    std::string jpeg;
    std::string remark; // sentences on what it leaves out, and on what its shades mean
};

/// Of the first layer, at most 640 pixels wide and high. Colours are limited to the range from 0 to 1, and
/// alpha is left out. A single channel, such as depth, is stretched from black to white.
Preview preview_of(Picture picture);

} // namespace durango::detail
