#pragma once

#include <durango/memory/page_table.hpp>

namespace durango::detail {

/// A set-associative cache of numbers, with LRU replacement: the pages in a TLB, or the lines in a page
/// walker's cache. It models only timing; the translation always comes from the page table.
class Tlb {
public:
    static constexpr unsigned max_ways = 8;

    /// `entries` is a power of two.
    explicit Tlb(unsigned entries);

    /// The clock from which the entry can be used, or null if there is none. A hit updates the LRU order.
    const Cycles* find(std::uint64_t number);
    /// Adds an entry that `find` did not find.
    void insert(std::uint64_t number, Cycles ready);
    bool has_vacancy_for(std::uint64_t number) { return set_of(number)[ways_ - 1].number == Entry{}.number; }
    void clear() { entries_.assign(entries_.size(), {}); }

private:
    struct Entry {
        std::uint64_t number = ~std::uint64_t{0};
        Cycles ready;
    };

    Entry* set_of(std::uint64_t number);

    std::vector<Entry> entries_; // each set has its most recently used first
    unsigned ways_;
    unsigned set_bits_;
};

} // namespace durango::detail
