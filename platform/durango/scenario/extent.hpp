#pragma once

#include <durango/core/units.hpp>

#include <cstddef>

namespace durango::detail {

/// Some bytes of one resource.
struct Extent {
    std::size_t resource = 0;
    std::uint64_t offset = 0;
    Bytes size;
    bool to_end = false; // of the buffer, which the driver may have made larger
};

} // namespace durango::detail
