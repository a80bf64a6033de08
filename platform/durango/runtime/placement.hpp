/// Placement resources: a resource that lies in memory that was allocated before, and has that memory's type.
#pragma once

#include <durango/core/input_error.hpp>
#include <durango/core/line.hpp>
#include <durango/core/quantity.hpp>

namespace durango {

/// Where `size` bytes at `offset` in `heap` lie. Throws `InputError` if they do not fit.
inline AddressRange place_in(AddressRange heap, std::uint64_t offset, Bytes size) {
    const std::uint64_t room = heap.end - heap.first;
    if (offset > room || size.value > room - offset) {
        throw InputError(to_text(size) + " at offset " + std::to_string(offset) + " do not fit in " +
                         to_text(Bytes{room}));
    }
    return {heap.first + offset, heap.first + offset + size.value};
}

} // namespace durango
