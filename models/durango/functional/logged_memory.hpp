/// Memory as a group sees it that runs ahead of its launch, on any thread. Nothing changes the real memory
/// meanwhile. The group's writes go into a log, and so do the values that it reads. If memory still has those
/// values at the launch, the group would do exactly the same again, so its writes can be applied instead.
#pragma once

#include <durango/functional/untimed_memory.hpp>

#include <bitset>
#include <mutex>
#include <unordered_map>

namespace durango::detail {

/// Thrown when a group that runs ahead does something that cannot be logged.
struct CannotRunAhead {};

class LoggedMemory {
public:
    /// Where the entries of a group start or end.
    struct Position {
        std::size_t entry = 0;
        std::size_t byte = 0;
    };

    /// All threads ask `memory` for pointers under the same mutex.
    LoggedMemory(UntimedMemory& memory, std::mutex& mutex) : memory_(memory), mutex_(mutex) {}

    /// Empties the log.
    void restart();
    /// From now on, reads do not see the writes that have been logged so far.
    void start_group() { written_.clear(); }
    Position position() const { return {entries_.size(), used_}; }
    std::size_t kept_bytes() const { return entries_.size() * sizeof(Entry) + used_; }

    /// Returns the lines that it used.
    unsigned perform(LaneAccess& access, bool discards_result);

    // For `LaneMover`.
    void prefetch(std::uint64_t address) const { stripes_.prefetch(address); }
    bool transfer(bool writes, std::uint64_t address, std::uint8_t* data, unsigned size) {
        writes ? write(address, data, size) : read(address, data, size);
        return true;
    }

    /// Whether the real memory has all the values that a group read from it.
    bool is_current(Position first, Position end) const;
    /// Applies the group's writes and atomics to the real memory, in order.
    void commit(Position first, Position end) const;

private:
    struct Entry {
        enum class Kind : std::uint8_t {
            read,
            write,
            atomic, ///< whose result is not used; its data are an `AtomicOperands`
        };

        std::uint8_t* place;
        std::uint16_t size;
        std::uint16_t data_size;
        Kind kind;
    };

    struct AtomicOperands {
        std::uint64_t operand;
        std::uint64_t compare;
        AtomicOperation operation;
    };

    /// What the running group has done to one stripe.
    struct WrittenStripe {
        std::array<std::uint8_t, stripe_size> bytes;
        std::bitset<stripe_size> is_written;
        bool has_atomics = false; ///< so its values are not known
    };

    /// Throws `CannotRunAhead` unless it has a pointer.
    Stripe stripe_of(std::uint64_t address);
    void add(Entry::Kind kind, std::uint8_t* place, unsigned size, const void* data, unsigned data_size);
    void read(std::uint64_t address, std::uint8_t* data, unsigned size);
    void write(std::uint64_t address, const std::uint8_t* data, unsigned size);
    void defer_atomic(const LaneAccess& access, unsigned lane);

    UntimedMemory& memory_;
    std::mutex& mutex_;
    StripeCache stripes_;
    std::uint64_t generation_ = 0; // of `stripes_`
    Pieces pieces_;
    std::vector<Entry> entries_;
    std::vector<std::uint8_t> data_; // of one entry after the other; it only grows
    std::size_t used_ = 0;
    /// By the stripe's pointer, since two pages may be mapped to the same memory.
    std::unordered_map<const std::uint8_t*, WrittenStripe> written_;
};

} // namespace durango::detail
