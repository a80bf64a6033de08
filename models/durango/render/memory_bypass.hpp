/// Under sampled timing, it can serve a render back end's requests in place of the memory system.
#pragma once

#include <durango/core/transaction.hpp>

#include <functional>

namespace durango::detail {

class MemoryBypass {
public:
    /// Returns false if the request is to go to memory. Otherwise it calls `respond`, at once or later.
    virtual bool take(Transaction& request, Time time) = 0;
    /// Memory has answered a request that `take` left to it.
    virtual void on_response(Time time) = 0;

    std::function<void(Transaction&, Time)> respond; // set by the render back end

protected:
    ~MemoryBypass() = default;
};

} // namespace durango::detail
