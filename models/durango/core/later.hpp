#pragma once

#include <durango/core/units.hpp>

namespace durango::detail {

/// The later of two times or clocks, for code that runs for every request. `std::max` takes references, so
/// GCC stores both counts in memory and chooses between their addresses.
template <class Kind>
constexpr Count<Kind> later(Count<Kind> a, Count<Kind> b) {
    return Count<Kind>{a.value < b.value ? b.value : a.value};
}

} // namespace durango::detail
