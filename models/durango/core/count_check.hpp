/// Range checks for the counts in a block's config that are not parameters, such as its number of ports.
#pragma once

#include <durango/core/input_error.hpp>

namespace durango::detail {

/// Returns `count`, or throws `InputError`. The default limit is far above any real machine's, and keeps a
/// wrapped or uninitialised count from exhausting the host's memory.
inline unsigned checked_count(const char* name, unsigned count, unsigned least, unsigned most = 65536) {
    if (count < least || count > most) {
        throw InputError(std::string(name) + " is " + std::to_string(count) + "; expected " +
                         std::to_string(least) + " to " + std::to_string(most));
    }
    return count;
}

/// The same for a number of render back ends, or of the pipes that 2D tiling has for them.
inline unsigned checked_pipe_count(const char* name, unsigned count) {
    if (count != 1 && count != 2 && count != 4 && count != 8 && count != 16) {
        throw InputError(std::string(name) + " is " + std::to_string(count) + "; expected 1, 2, 4, 8 or 16");
    }
    return count;
}

} // namespace durango::detail
