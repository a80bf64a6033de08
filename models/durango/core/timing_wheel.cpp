#include <durango/core/timing_wheel.hpp>

namespace durango::detail {

void TimingWheel::drop_earliest() {
    if (occupied_ == 0) {
        far_.pop_back();
        return;
    }
    const std::uint64_t index = earliest_slot() % slot_count;
    take_first(slots_[index]);
    occupied_ ^= std::uint64_t{slots_[index].first == nullptr ? 1U : 0U} << index;
}

[[gnu::noinline]] void TimingWheel::take_due_part(List& slot, Time time) {
    while (slot.first->entry.time <= time) {
        add_due(take_first(slot));
    }
}

[[gnu::noinline]] void TimingWheel::take_far_entries(Time time) {
    for (; has_far_entry_in_range(); far_.pop_back()) {
        far_.back().time <= time ? add_due(far_.back()) : add(far_.back());
    }
}

[[gnu::cold]] void TimingWheel::grow() {
    spare_ = &nodes_.emplace_back(Node{{}, spare_});
}

[[gnu::noinline, gnu::cold]] void TimingWheel::grow_and_add_due(Entry entry) {
    grow();
    append(due_, entry);
}

[[gnu::noinline]] void TimingWheel::add_slowly(Entry entry) {
    const std::uint64_t number = slot_number(entry.time);
    if (number - first_slot_ >= slot_count) {
        add_far(entry);
        return;
    }
    if (spare_ == nullptr) {
        grow();
    }
    List& slot = slots_[number % slot_count];
    if (slot.first != nullptr && entry.time < slot.last->entry.time) {
        insert_before_last(slot, entry);
    } else {
        occupied_ |= std::uint64_t{1} << number % slot_count;
        append(slot, entry);
    }
}

void TimingWheel::insert_before_last(List& slot, Entry entry) {
    Node** place = &slot.first;
    while ((*place)->entry.time <= entry.time) {
        place = &(*place)->next;
    }
    *place = make_node(entry, *place);
}

void TimingWheel::add_far(Entry entry) {
    far_.emplace_back();
    auto place = far_.end() - 1;
    for (; place != far_.begin() && (place - 1)->time <= entry.time; --place) {
        *place = *(place - 1);
    }
    *place = entry;
}

} // namespace durango::detail
