#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace durango::detail {

/// A first-in, first-out queue that stops allocating once it has grown to its working size.
template <class Item>
class Ring {
public:
    bool empty() const { return head_ == tail_; }
    std::size_t size() const { return tail_ - head_; }

    Item& operator[](std::size_t index) { return items_[(head_ + index) & mask_]; }
    const Item& operator[](std::size_t index) const { return items_[(head_ + index) & mask_]; }
    Item& front() { return (*this)[0]; }
    const Item& front() const { return (*this)[0]; }

    void push(const Item& item) {
        if (size() > mask_) {
            grow();
        }
        items_[tail_++ & mask_] = item;
    }

    /// Inserts in order of `time`, after any items with the same time.
    /// The search starts from the back, where nearly every item belongs.
    void insert_by_time(const Item& item) {
        push(item);
        std::size_t place = size() - 1;
        for (; place > 0 && item.time < (*this)[place - 1].time; --place) {
            (*this)[place] = (*this)[place - 1];
        }
        (*this)[place] = item;
    }

    Item pop() { return items_[head_++ & mask_]; }

private:
    [[gnu::noinline, gnu::cold]] void grow() {
        std::vector<Item> larger(items_.size() * 2);
        for (std::size_t index = 0; index < size(); ++index) {
            larger[index] = (*this)[index];
        }
        tail_ -= head_;
        head_ = 0;
        mask_ = larger.size() - 1;
        items_.swap(larger);
    }

    std::uint32_t head_ = 0;
    std::uint32_t tail_ = 0;
    std::size_t mask_ = 3;
    std::vector<Item> items_ = std::vector<Item>(mask_ + 1);
};

} // namespace durango::detail
