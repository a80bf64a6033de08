/// Thousands of requests are in flight, so whatever has waited long has left the host's caches.
#pragma once

#include <cstddef>

namespace durango::detail {

template <class Object>
void prefetch(const Object& object) {
    constexpr std::size_t host_line = 64;
    for (std::size_t offset = 0; offset < sizeof(Object); offset += host_line) {
        __builtin_prefetch(reinterpret_cast<const char*>(&object) + offset, 1);
    }
}

} // namespace durango::detail
