/// Prefetches an object into the host CPU's cache. With thousands of requests in flight, one that has waited
/// in a queue is usually no longer cached.
#pragma once

#include <cstddef>

namespace durango::detail {

constexpr std::size_t host_line_size = 64;

template <std::size_t Size>
void prefetch_bytes(const void* first) {
    for (std::size_t offset = 0; offset < Size; offset += host_line_size) {
        __builtin_prefetch(static_cast<const char*>(first) + offset, 1);
    }
}

template <class Object>
void prefetch(const Object& object) {
    prefetch_bytes<sizeof(Object)>(&object);
}

} // namespace durango::detail
