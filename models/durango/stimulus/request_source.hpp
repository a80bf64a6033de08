#pragma once

#include <durango/core/units.hpp>

namespace durango {

struct Request {
    bool write = false;
    std::uint64_t address = 0;
    unsigned length = 0;
    Time earliest;                      ///< counted from the start of the job
    const std::uint8_t* data = nullptr; ///< for a write; valid until the next request is asked for
    Time delay = {};                    ///< the least time from the first offer of the request before
};

/// Where a traffic generator gets its requests: a pattern, or a trace.
class RequestSource {
public:
    virtual ~RequestSource() = default;

    /// Returns false when there are no more.
    virtual bool next(Request& request) = 0;

    /// The share of its requests that it has produced; zero if that is unknown.
    virtual double progress() const { return 0; }
};

} // namespace durango
