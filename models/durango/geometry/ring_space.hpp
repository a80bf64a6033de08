/// Hands out the parts of a ring in memory, one after another and round and round. A part is free again when
/// nothing holds it or any part before it.
#pragma once

#include <durango/core/statistics.hpp>

#include <deque>
#include <memory>

namespace durango::detail {

/// Its offset in the ring.
using RingPart = std::shared_ptr<const std::uint32_t>;

class RingSpace {
public:
    RingSpace(Statistics& statistics, const std::string& name, std::string stall, Bytes size)
        : size_(size.value), full_(statistics, name, Cause::Role::window, std::move(stall)) {}

    /// The time from a refusal until there is room counts as a stall. Any size fits into an empty ring.
    bool has_room(std::uint64_t bytes, const Attributes& who, Time now);
    RingPart take(std::uint64_t bytes);

private:
    std::uint64_t place_for(std::uint64_t bytes) const { return end_ + bytes <= size_ ? end_ : 0; }

    std::uint64_t size_;
    std::uint64_t end_ = 0; // of the newest part
    std::deque<RingPart> parts_;
    Time stalled_since_ = never;
    Cause full_;
};

} // namespace durango::detail
