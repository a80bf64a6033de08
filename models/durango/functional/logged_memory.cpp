#include <durango/functional/logged_memory.hpp>

#include <durango/functional/lane_mover.hpp>

#include <utility>

namespace durango::detail {
namespace {

std::bitset<stripe_size> bytes_of_stripe(std::uint64_t address, unsigned size) {
    return std::bitset<stripe_size>().set() >> (stripe_size - size) << address % stripe_size;
}

} // namespace

void LoggedMemory::restart() {
    if (std::exchange(generation_, memory_.generation()) != memory_.generation()) {
        stripes_.clear();
    }
    entries_.clear();
    used_ = 0;
}

Stripe LoggedMemory::stripe_of(std::uint64_t address) {
    return stripes_.find(address, [this](std::uint64_t first) {
        const std::lock_guard lock(mutex_);
        const Stripe stripe = memory_.stripe_of(first);
        return stripe.bytes != nullptr ? stripe : throw CannotRunAhead{};
    });
}

void LoggedMemory::add(Entry::Kind kind, std::uint8_t* place, unsigned size, const void* data,
                       unsigned data_size) {
    Entry& entry = entries_.emplace_back();
    entry.place = place;
    entry.size = static_cast<std::uint16_t>(size);
    entry.data_size = static_cast<std::uint16_t>(data_size);
    entry.kind = kind;
    if (used_ + data_size >= data_.size()) {
        data_.resize(data_.size() + page_size);
    }
    copy_bytes(&data_[used_], static_cast<const std::uint8_t*>(data), data_size);
    used_ += data_size;
}

unsigned LoggedMemory::perform(LaneAccess& access, bool discards_result) {
    if (access.kind != LaneAccess::Kind::atomic || !discards_result || access.surface() != nullptr) {
        return LaneMover(*this, pieces_, access).perform();
    }
    // Read and written, a counter that all groups add to would be out of date for all but the first.
    for_each_lane(access.active, [&](unsigned lane) { defer_atomic(access, lane); });
    return count_lanes(access.active);
}

void LoggedMemory::defer_atomic(const LaneAccess& access, unsigned lane) {
    const std::uint64_t address = access.address[lane];
    const Stripe stripe = stripe_of(address);
    if (!stripe.is_writable || address % stripe_size + access.size > stripe_size) {
        throw CannotRunAhead{};
    }
    AtomicOperands operands{0, std::uint64_t{access.compare_high[lane]} << 32 | access.compare[lane],
                            access.operation};
    std::memcpy(&operands.operand, access.data_of(lane), access.size);
    add(Entry::Kind::atomic, stripe.bytes + address % stripe_size, access.size, &operands, sizeof operands);
    written_[stripe.bytes].has_atomics = true;
}

void LoggedMemory::read(std::uint64_t address, std::uint8_t* data, unsigned size) {
    std::uint8_t* const stripe = stripe_of(address).bytes;
    const std::size_t first = address % stripe_size;
    const auto found = written_.empty() ? written_.end() : written_.find(stripe);
    if (found == written_.end()) {
        add(Entry::Kind::read, stripe + first, size, stripe + first, size);
        copy_bytes(data, stripe + first, size);
        return;
    }
    const WrittenStripe& written = found->second;
    if (written.has_atomics) {
        throw CannotRunAhead{};
    }
    copy_bytes(data, &written.bytes[first], size);
    if ((bytes_of_stripe(address, size) & ~written.is_written).any()) {
        add(Entry::Kind::read, stripe + first, size, stripe + first, size);
        for (unsigned index = 0; index < size; ++index) {
            data[index] = written.is_written[first + index] ? data[index] : stripe[first + index];
        }
    }
}

void LoggedMemory::write(std::uint64_t address, const std::uint8_t* data, unsigned size) {
    const Stripe stripe = stripe_of(address);
    if (!stripe.is_writable) {
        return;
    }
    add(Entry::Kind::write, stripe.bytes + address % stripe_size, size, data, size);
    WrittenStripe& written = written_[stripe.bytes];
    copy_bytes(&written.bytes[address % stripe_size], data, size);
    written.is_written |= bytes_of_stripe(address, size);
}

bool LoggedMemory::is_current(Position first, Position end) const {
    if (generation_ != memory_.generation()) {
        return false;
    }
    for (Position at = first; at.entry < end.entry; at.byte += entries_[at.entry++].data_size) {
        // The other threads wait for this loop, and its time is that of the host's cache misses.
        constexpr std::size_t lead = 16;
        const Entry& later = entries_[std::min(at.entry + lead, end.entry - 1)];
        __builtin_prefetch(later.place);
        __builtin_prefetch(later.place + later.size - 1);
        const Entry& entry = entries_[at.entry];
        if (entry.kind == Entry::Kind::read && std::memcmp(entry.place, &data_[at.byte], entry.size) != 0) {
            return false;
        }
    }
    return true;
}

void LoggedMemory::commit(Position first, Position end) const {
    for (Position at = first; at.entry < end.entry; at.byte += entries_[at.entry++].data_size) {
        const Entry& entry = entries_[at.entry];
        if (entry.kind == Entry::Kind::write) {
            copy_bytes(entry.place, &data_[at.byte], entry.size);
        } else if (entry.kind == Entry::Kind::atomic) {
            AtomicOperands operands{};
            std::memcpy(&operands, &data_[at.byte], sizeof operands);
            apply_atomic(operands.operation, entry.size, entry.place, operands.operand, operands.compare);
        }
    }
}

} // namespace durango::detail
