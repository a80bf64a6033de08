#pragma once

#include <durango/core/attributes.hpp>
#include <durango/core/line.hpp>
#include <durango/core/units.hpp>

namespace durango {

/// A place that keeps bytes. It also says which address space an event is in.
enum class Holder { dram, esram };

struct MemoryEvent {
    enum class Kind { read, write, fill, eviction, invalidation };

    Kind kind;
    Holder holder;
    unsigned instance; ///< which one, of several such holders
    std::uint64_t line;
    ByteMask bytes;
    Time time;
    Attributes attributes;
};

/// Hears of every movement of bytes, in the order in which each holder makes them.
class Observer {
public:
    virtual ~Observer() = default;
    virtual void on_event(const MemoryEvent& event) = 0;
};

} // namespace durango
