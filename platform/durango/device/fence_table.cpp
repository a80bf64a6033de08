#include <durango/device/fence_table.hpp>

namespace durango {
namespace detail {

/// Each has a cache line to itself.
Fence FenceTable::create() {
    if (unused_.size() == Bytes{}) {
        unused_ = resources_.create(BufferDesc{"fences", Bytes{page_size}, {MemoryType{}}});
    }
    const Buffer word = unused_.part(0, Bytes{word_size});
    unused_.addresses.first += line_size;
    return create(word);
}

Fence FenceTable::create(const Buffer& word) {
    if (word.size() != Bytes{word_size} || word.addresses.first % word_size != 0) {
        throw InputError("a fence needs one aligned 32-bit word; expected Buffer::part of 4 bytes");
    }
    return {*this, word};
}

std::uint32_t FenceTable::value_at(std::uint64_t address) const {
    std::uint32_t value = 0;
    back_door_.read({address, address + word_size}, &value);
    return value;
}

void FenceTable::notify(const Fence& fence) {
    if (const auto event = events_.find(fence.word().addresses.first);
        event != events_.end() && sc_core::sc_is_running()) {
        event->second.notify(
            sc_core::sc_time::from_value((event_queue_->now() - event_queue_->kernel_now()).value));
    }
}

void FenceTable::check_all() {
    for (auto action = actions_.begin(); action != actions_.end();) {
        const auto [address, value] = action->first;
        if (value_at(address) < value) {
            action = actions_.upper_bound({address, UINT32_MAX});
        } else {
            actions_.extract(action).mapped()();
            action = actions_.begin(); // the action may have changed any fence, or added actions
        }
    }
}

} // namespace detail

std::uint32_t Fence::value() const {
    return table_->value_at(word_.addresses.first);
}

void Fence::signal(std::uint32_t value) const {
    table_->back_door_.write(word_.addresses, &value);
    table_->notify(*this);
    table_->on_host_signal(word_);
}

void Fence::on_reached(std::uint32_t value, std::function<void()> action) const {
    if (this->value() >= value) {
        action();
    } else {
        table_->actions_.emplace(std::pair{word_.addresses.first, value}, std::move(action));
    }
}

const sc_core::sc_event& Fence::signalled() const {
    return table_->events_[word_.addresses.first];
}

} // namespace durango
