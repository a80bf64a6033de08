/// Sets of bytes. Bytes that follow each other are kept as a range, and only scattered ones take a bit each.
#pragma once

#include <durango/core/line.hpp>
#include <durango/memory/page_table.hpp>

#include <map>
#include <optional>

namespace durango::detail {

/// Some bytes of one page, by their offsets.
class PageBytes {
public:
    PageBytes() = default;
    /// The part of `range` that lies in the page with that number.
    PageBytes(AddressRange range, std::uint64_t page);

    bool empty() const { return first_ >= end_; }
    /// The least range that holds them all.
    AddressRange bounds() const { return {first_, end_}; }

    void add(unsigned first, unsigned end);
    /// The lowest of its bytes in that range.
    std::optional<unsigned> first_in(unsigned first, unsigned end) const;

    PageBytes common_with(const PageBytes& other) const;
    void remove(const PageBytes& other);
    /// Frees the bits that it does not need.
    void shrink();

private:
    static constexpr unsigned lines_per_page = page_size / line_size;

    ByteMask line(unsigned index) const;
    /// Gives it bits for these lines, which must include those of its bounds.
    void use_bits(unsigned first_line, unsigned end_line);

    unsigned first_ = 0;
    unsigned end_ = 0;
    std::vector<ByteMask> lines_; // empty if it has every byte within its bounds
    unsigned first_line_ = 0;     // of `lines_`
    unsigned full_lines_ = 0;     // kept while `lines_` covers the page
};

class ByteSet {
public:
    /// By the page's number.
    using Pages = std::map<std::uint64_t, PageBytes>;

    ByteSet() = default;
    ByteSet(const ByteSet&) = delete;
    ByteSet& operator=(const ByteSet&) = delete;

    bool empty() const { return pages_.empty(); }
    void add(AddressRange range);
    /// The address of the lowest of its bytes in the range.
    std::optional<std::uint64_t> first_in(AddressRange range);

    /// Leaves it empty.
    Pages take();

private:
    Pages pages_;
    Pages::value_type* recent_ = nullptr;
};

inline ByteSet::Pages pages_of(AddressRange range) {
    ByteSet bytes;
    bytes.add(range);
    return bytes.take();
}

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
