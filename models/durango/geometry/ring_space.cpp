#include <durango/geometry/ring_space.hpp>

#include <durango/core/line.hpp>

#include <utility>

namespace durango::detail {
namespace {

/// Parts share no line, and none is empty.
std::uint64_t ring_part_size(std::uint64_t bytes) {
    return std::max<std::uint64_t>(divide_up(bytes, line_size), 1) * line_size;
}

} // namespace

bool RingSpace::has_room(std::uint64_t bytes, const Attributes& who, Time now) {
    while (!parts_.empty() && parts_.front().use_count() == 1) {
        parts_.pop_front();
    }
    if (!parts_.empty()) {
        const std::uint64_t size = ring_part_size(bytes);
        const std::uint64_t oldest = *parts_.front();
        const bool fits = oldest < end_ ? end_ + size <= size_ || size <= oldest : end_ + size <= oldest;
        if (!fits) {
            stalled_since_ = std::min(stalled_since_, now);
            return false;
        }
    }
    full_.add(who, std::exchange(stalled_since_, never), now);
    return true;
}

RingPart RingSpace::take(std::uint64_t bytes) {
    const std::uint64_t offset = place_for(ring_part_size(bytes));
    end_ = offset + ring_part_size(bytes);
    return parts_.emplace_back(std::make_shared<std::uint32_t>(offset));
}

} // namespace durango::detail
