#include <durango/gmc/tlb.hpp>

#include <algorithm>

namespace durango::detail {

Tlb::Tlb(unsigned entries)
    : entries_(entries), ways_(std::min(entries, max_ways)), set_bits_(lowest_bit(entries / ways_)) {}

/// Higher bits are folded in, so that arrays a large power of two apart do not share a set.
Tlb::Entry* Tlb::set_of(std::uint64_t number) {
    std::uint64_t set = 0;
    for (; set_bits_ != 0 && number != 0; number >>= set_bits_) {
        set ^= number;
    }
    return &entries_[(set & ((std::uint64_t{1} << set_bits_) - 1)) * ways_];
}

const Cycles* Tlb::find(std::uint64_t number) {
    Entry* const set = set_of(number);
    if (set->number == number) {
        return &set->ready;
    }
    for (unsigned way = 1; way < ways_; ++way) {
        if (set[way].number == number) {
            for (; way > 0; --way) {
                std::swap(set[way], set[way - 1]);
            }
            return &set->ready;
        }
    }
    return nullptr;
}

void Tlb::insert(std::uint64_t number, Cycles ready) {
    Entry* const set = set_of(number);
    std::move_backward(set, set + ways_ - 1, set + ways_);
    *set = {number, ready};
}

} // namespace durango::detail
