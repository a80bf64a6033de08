#pragma once

#include <durango/core/names.hpp>
#include <durango/surface/format.hpp>

namespace durango::detail {

/// Every name that `find_format` knows.
const Choices<const Format*>& format_names();

} // namespace durango::detail
