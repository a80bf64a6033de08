/// The requests that wait for a cache line's fill, in order. They form a circular list through their
/// `hop().context`, and the line points to the last.
#pragma once

#include <durango/core/transaction.hpp>
#include <durango/memory/cache_array.hpp>

namespace durango::detail {

inline Transaction* last_waiter(const CacheLine& line) {
    return static_cast<Transaction*>(line.waiters);
}

/// Null if there is none.
inline Transaction* first_waiter(const CacheLine& line) {
    return line.waiters != nullptr ? static_cast<Transaction*>(last_waiter(line)->hop().context) : nullptr;
}

inline void add_waiter(CacheLine& line, Transaction& request) {
    request.hop().context = &request;
    if (line.waiters != nullptr) {
        std::swap(request.hop().context, last_waiter(line)->hop().context);
    }
    line.waiters = &request;
}

inline void remove_first_waiter(CacheLine& line) {
    Transaction* const first = first_waiter(line);
    last_waiter(line)->hop().context = first->hop().context;
    if (first == line.waiters) {
        line.waiters = nullptr;
    }
}

} // namespace durango::detail
