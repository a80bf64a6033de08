/// A set of bytes of one page, in whichever of three forms suits it: one range, a sorted list of a few runs,
/// or a bitmap. A bit stands for as many bytes as the runs' alignment allows, so a page of words takes 2 KiB.
#pragma once

#include <durango/core/line.hpp>
#include <durango/memory/page_table.hpp>

#include <vector>

namespace durango::detail {

/// Bytes go by their offsets in the page.
class PageBytes {
public:
    PageBytes() = default;
    /// The part of `range` that lies in the page with that number.
    PageBytes(AddressRange range, std::uint64_t page);

    bool empty() const { return first_ >= end_; }
    /// The least range that holds them all.
    AddressRange bounds() const { return {first_, end_}; }

    /// The range must not be empty.
    void add(unsigned first, unsigned end);
    /// The lowest of its bytes in that range, or `end`.
    unsigned first_in(unsigned first, unsigned end) const;
    /// Has the host fetch what `add` or `first_in` will need for that byte.
    void prefetch(unsigned offset) const;

    /// A quick test, which is sharpest if both have been shrunk. False means that they have no byte in
    /// common.
    bool may_overlap(const PageBytes& other) const { return (blocks_ & other.blocks_) != 0; }
    PageBytes common_with(const PageBytes& other) const;
    void remove(const PageBytes& other);
    /// Takes the smallest form.
    void shrink();

private:
    struct Run {
        Run(unsigned from, unsigned end)
            : first(static_cast<std::uint16_t>(from)), last(static_cast<std::uint16_t>(end - 1)) {}

        std::uint16_t first;
        std::uint16_t last;
    };

    /// `add` changes to a bitmap here, since a longer list is slow to insert into.
    static constexpr std::size_t most_runs = 32;
    static constexpr std::uint64_t all_blocks = ~std::uint64_t{0};

    bool is_range() const { return runs_.empty() && bits_.empty(); }
    bool covers(const PageBytes& other) const;
    /// The base-2 logarithm of the bytes that a bit stands for.
    unsigned grain() const { return lowest_bit(edges_); }

    /// The index of the first run whose last byte is at `offset` or later.
    std::size_t run_from(unsigned offset) const;
    /// The first offset in the range whose bit has the value, or `end`.
    unsigned find_bit(bool value, unsigned first, unsigned end) const;
    /// Calls `visit(first, end)` with the part of each run that lies in the range, in rising order.
    template <class Visitor>
    void for_each_run_in(unsigned first, unsigned end, Visitor visit) const;

    void add_run(unsigned first, unsigned end);
    /// Makes it a bitmap that is fine enough for runs with these edges too.
    void use_bits(unsigned edges);
    void set_bits(unsigned first, unsigned end);
    /// Makes a bitmap a list if that is smaller, and otherwise renews its bounds and `full_words_`.
    void shrink_bits();

    unsigned first_ = 0;
    unsigned end_ = 0;
    unsigned edges_ = line_size;        // the OR of the offsets at which runs have started and ended
    unsigned full_words_ = 0;           // of `bits_`
    std::uint64_t blocks_ = all_blocks; // a bit for each KiB in which it may have bytes
    std::vector<std::uint64_t> bits_;   // for the whole page, or empty
    std::vector<Run> runs_;             // two or more, with gaps between them, or empty
};

} // namespace durango::detail
