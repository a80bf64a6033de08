/// A set of bytes anywhere in the address space, page by page.
#pragma once

#include <durango/races/page_bytes.hpp>

#include <algorithm>

namespace durango::detail {

class ByteSet {
public:
    /// With the pages' numbers, in rising order.
    using Pages = std::vector<std::pair<std::uint64_t, PageBytes>>;

    bool empty() const { return pages_.empty(); }
    void add(AddressRange range);
    /// The address of the lowest of its bytes in the range, or the range's end.
    std::uint64_t first_in(AddressRange range) const;
    void prefetch(std::uint64_t address) const;

    /// Keeps its memory for further use.
    void clear();
    /// Leaves it empty.
    Pages take();

private:
    /// The slot that has the page, or else the free one that would get it.
    std::size_t slot_of(std::uint64_t page) const;
    /// What the page's slot holds.
    std::uint32_t entry_of(std::uint64_t page) const { return empty() ? 0 : slots_[slot_of(page)]; }
    PageBytes& add_page(std::uint64_t page);

    Pages pages_; // in the order of their first use
    /// A hash table with open addressing, since scattered lanes each look up a page. A slot has 0 if it is
    /// free, or else one more than an index of `pages_`.
    std::vector<std::uint32_t> slots_;
};

ByteSet::Pages pages_of(AddressRange range);

/// The bytes of the line at `line` that lie in a range which reaches into it.
inline ByteMask bytes_in_line(AddressRange range, std::uint64_t line) {
    const auto count_to = [line](std::uint64_t address) {
        return static_cast<unsigned>(std::min<std::uint64_t>(std::max(address, line) - line, line_size));
    };
    return first_bytes(count_to(range.end)) & ~first_bytes(count_to(range.first));
}

/// Calls `visit` with each run of consecutive bytes of a line.
template <class Visitor>
void for_each_run(std::uint64_t line, ByteMask bytes, Visitor visit) {
    while (bytes != 0) {
        const ByteMask rest = bytes & (bytes + (bytes & -bytes));
        visit(AddressRange{line + lowest_bit(bytes),
                           line + line_size - static_cast<unsigned>(__builtin_clzll(bytes ^ rest))});
        bytes = rest;
    }
}

} // namespace durango::detail
