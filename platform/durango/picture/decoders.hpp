/// The kinds of picture file. Each function checks the limits before it takes memory for the texels, and
/// throws `InputError`.
#pragma once

#include <durango/picture/picture.hpp>

namespace durango::detail {

Picture decode_png(std::string_view file);
Picture decode_jpeg(std::string_view file);
Picture decode_dds(std::string_view file);

} // namespace durango::detail
