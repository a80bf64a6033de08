#include <durango/core/timing_wheel.hpp>

namespace durango::detail {

void TimingWheel::drop_earliest() {
    if (occupied_ == 0) {
        far_.pop_back();
        return;
    }
    const unsigned index = earliest_slot();
    take_first(slots_[index]);
    occupied_ ^= std::uint64_t{slots_[index].first == nullptr ? 1U : 0U} << index;
}

void TimingWheel::advance_to(Time time) {
    while (occupied_ != 0) {
        const unsigned index = earliest_slot();
        List& slot = slots_[index];
        if (slot.last->entry.time > time) {
            while (slot.first->entry.time <= time) {
                add_due(take_first(slot));
            }
            break;
        }
        (due_.first == nullptr ? due_.first : due_.last->next) = slot.first;
        due_.last = slot.last;
        slot.first = nullptr;
        occupied_ ^= std::uint64_t{1} << index;
    }
    first_slot_ = slot_number(time);
    for (; !far_.empty() && slot_number(far_.back().time) < first_slot_ + slot_count; far_.pop_back()) {
        far_.back().time <= time ? add_due(far_.back()) : add(far_.back());
    }
}

[[gnu::noinline]] TimingWheel::Node* TimingWheel::allocate_node() {
    return &nodes_.emplace_back();
}

[[gnu::noinline]] void TimingWheel::insert_before_last(List& slot, Entry entry) {
    Node** place = &slot.first;
    while ((*place)->entry.time <= entry.time) {
        place = &(*place)->next;
    }
    *place = make_node(entry, *place);
}

[[gnu::noinline]] void TimingWheel::add_far(Entry entry) {
    far_.emplace_back();
    auto place = far_.end() - 1;
    for (; place != far_.begin() && (place - 1)->time <= entry.time; --place) {
        *place = *(place - 1);
    }
    *place = entry;
}

} // namespace durango::detail
