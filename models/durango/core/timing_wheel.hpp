/// The pending entries of the event queue, in order of time. Entries for one time keep the order in which
/// they were added. Most lie a few clocks ahead, and go into a ring of slots at a cost that does not depend
/// on their number. The others wait in a sorted vector until the ring reaches them.
#pragma once

#include <durango/core/units.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <vector>

namespace durango {
class Alarm;
}

namespace durango::detail {

class TimingWheel {
public:
    struct Entry {
        Time time;
        Alarm* alarm;
    };

    /// A slot covers `2^slot_bits` ticks. That affects only the speed.
    explicit TimingWheel(unsigned slot_bits) : slot_bits_(slot_bits) {}

    /// The time must not be before the last one given to `advance_to`.
    void add(Entry entry) {
        const std::uint64_t number = slot_number(entry.time);
        List& slot = slots_[number % slot_count];
        if (number - first_slot_ >= slot_count || spare_ == nullptr ||
            (slot.first != nullptr && entry.time < slot.last->entry.time)) {
            add_slowly(entry);
            return;
        }
        occupied_ |= std::uint64_t{1} << number % slot_count;
        append(slot, entry);
    }

    /// Adds an entry after those that are due already.
    void add_due(Entry entry) { spare_ != nullptr ? append(due_, entry) : grow_and_add_due(entry); }

    /// The earliest entry that is not due yet, or null.
    const Entry* earliest() {
        if (occupied_ != 0) {
            return &slots_[earliest_slot() % slot_count].first->entry;
        }
        return far_.empty() ? nullptr : &far_.back();
    }
    void drop_earliest();

    /// Makes the entries up to `time` due.
    void advance_to(Time time) {
        const std::uint64_t last_slot = slot_number(time);
        while (occupied_ != 0) {
            const std::uint64_t number = earliest_slot();
            if (number > last_slot) {
                break;
            }
            List& slot = slots_[number % slot_count];
            if (slot.last->entry.time > time) {
                take_due_part(slot, time);
                break;
            }
            (due_.first == nullptr ? due_.first : due_.last->next) = slot.first;
            due_.last = slot.last;
            slot.first = nullptr;
            occupied_ ^= std::uint64_t{1} << number % slot_count;
            if (number == last_slot) {
                break;
            }
        }
        first_slot_ = last_slot;
        if (has_far_entry_in_range()) {
            take_far_entries(time);
        }
    }

    bool has_due() const { return due_.first != nullptr; }
    Alarm& take_due() { return *take_first(due_).alarm; }

    template <class Predicate>
    bool any_of(Predicate matches) const {
        const auto list_has_one = [&](const List& list) {
            const Node* node = list.first;
            while (node != nullptr && !matches(node->entry)) {
                node = node->next;
            }
            return node != nullptr;
        };
        return list_has_one(due_) || std::any_of(slots_.begin(), slots_.end(), list_has_one) ||
               std::any_of(far_.begin(), far_.end(), matches);
    }

private:
    struct Node {
        Entry entry;
        Node* next;
    };
    struct List {
        Node* first = nullptr;
        Node* last = nullptr; // meaningless while the list is empty
    };

    static constexpr unsigned slot_count = 64;

    std::uint64_t slot_number(Time time) const { return time.value >> slot_bits_; }

    /// The number of the earliest slot that has an entry. There must be one.
    std::uint64_t earliest_slot() const {
        const auto first = static_cast<unsigned>(first_slot_ % slot_count);
        return first_slot_ + lowest_bit(occupied_ >> first | occupied_ << (slot_count - first) % slot_count);
    }

    /// There must be a spare node.
    Node* make_node(Entry entry, Node* next) {
        Node* const node = spare_;
        spare_ = node->next;
        *node = {entry, next};
        return node;
    }

    void append(List& list, Entry entry) {
        Node* const node = make_node(entry, nullptr);
        (list.first == nullptr ? list.first : list.last->next) = node;
        list.last = node;
    }

    const Entry& take_first(List& list) {
        Node* const node = list.first;
        list.first = node->next;
        node->next = spare_;
        spare_ = node;
        return node->entry;
    }

    bool has_far_entry_in_range() const {
        return !far_.empty() && slot_number(far_.back().time) < first_slot_ + slot_count;
    }

    void grow();
    void grow_and_add_due(Entry entry);
    void add_slowly(Entry entry);
    void take_due_part(List& slot, Time time);
    void take_far_entries(Time time);
    void insert_before_last(List& slot, Entry entry);
    void add_far(Entry entry);

    unsigned slot_bits_;
    std::uint64_t first_slot_ = 0; // the number of the earliest slot that the ring covers
    std::uint64_t occupied_ = 0;   // a bit for each slot
    List due_;
    Node* spare_ = nullptr;
    std::vector<Entry> far_; // beyond the ring, with the earliest last
    std::array<List, slot_count> slots_;
    std::deque<Node> nodes_;
};

} // namespace durango::detail
