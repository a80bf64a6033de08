#include <durango/races/page_bytes.hpp>

#include <algorithm>
#include <utility>

namespace durango::detail {
namespace {

constexpr unsigned word_bits = 64;
constexpr std::uint64_t full_word = ~std::uint64_t{0};

unsigned offset_in_page(std::uint64_t address, std::uint64_t page) {
    return static_cast<unsigned>(std::min(std::max(address, page * page_size) - page * page_size, page_size));
}

/// Calls `visit` with each word that has some of the bits from `first` up to `end`, and a mask of those.
template <class Visitor>
inline void for_each_word(std::vector<std::uint64_t>& words, unsigned first, unsigned end, Visitor visit) {
    const unsigned last = end - 1;
    std::uint64_t mask = full_word << first % word_bits;
    for (unsigned index = first / word_bits; index < last / word_bits; ++index) {
        visit(words[index], std::exchange(mask, full_word));
    }
    visit(words[last / word_bits], mask & full_word >> (word_bits - 1 - last % word_bits));
}

} // namespace

PageBytes::PageBytes(AddressRange range, std::uint64_t page)
    : first_(offset_in_page(range.first, page)), end_(offset_in_page(range.end, page)),
      edges_(line_size | first_ | end_) {}

bool PageBytes::covers(const PageBytes& other) const {
    return is_range() && first_ <= other.first_ && end_ >= other.end_;
}

/// A binary search without branches, which scattered offsets would mispredict.
inline std::size_t PageBytes::run_from(unsigned offset) const {
    std::size_t low = 0;
    for (std::size_t count = runs_.size(); count > 1; count -= count / 2) {
        low += runs_[low + count / 2 - 1].last < offset ? count / 2 : 0;
    }
    return low + (runs_[low].last < offset ? 1 : 0);
}

inline unsigned PageBytes::find_bit(bool value, unsigned first, unsigned end) const {
    const unsigned shift = grain();
    const unsigned last = (end - 1) >> shift;
    const std::uint64_t flip = value ? 0 : full_word;
    unsigned index = (first >> shift) / word_bits;
    std::uint64_t word = (bits_[index] ^ flip) & full_word << (first >> shift) % word_bits;
    while (index < last / word_bits && word == 0) {
        word = bits_[++index] ^ flip;
    }
    word &= index < last / word_bits ? full_word : full_word >> (word_bits - 1 - last % word_bits);
    return word == 0 ? end : std::max(first, (index * word_bits + lowest_bit(word)) << shift);
}

template <class Visitor>
void PageBytes::for_each_run_in(unsigned first, unsigned end, Visitor visit) const {
    first = std::max(first, first_);
    end = std::min(end, end_);
    if (first >= end) {
        return;
    }
    if (is_range()) {
        visit(first, end);
    } else if (bits_.empty()) {
        for (std::size_t index = run_from(first); index < runs_.size() && runs_[index].first < end; ++index) {
            visit(std::max<unsigned>(runs_[index].first, first), std::min(runs_[index].last + 1U, end));
        }
    } else {
        while (first < end && (first = find_bit(true, first, end)) < end) {
            const unsigned stop = find_bit(false, first, end);
            visit(std::exchange(first, stop), stop);
        }
    }
}

inline void PageBytes::set_bits(unsigned first, unsigned end) {
    for_each_word(bits_, first >> grain(), end >> grain(), [this](std::uint64_t& word, std::uint64_t mask) {
        full_words_ += (word | mask) == full_word && word != full_word ? 1U : 0U;
        word |= mask;
    });
}

void PageBytes::use_bits(unsigned edges) {
    if (!bits_.empty() && lowest_bit(edges_ | edges) == grain()) {
        return;
    }
    PageBytes bitmap(bounds(), 0);
    bitmap.edges_ = edges_ | edges;
    bitmap.bits_.resize((page_size >> bitmap.grain()) / word_bits);
    for_each_run_in(first_, end_, [&bitmap](unsigned first, unsigned end) { bitmap.set_bits(first, end); });
    *this = std::move(bitmap);
}

/// It joins the runs that the new one overlaps or touches.
void PageBytes::add_run(unsigned first, unsigned end) {
    if (runs_.empty()) {
        runs_.reserve(6); // what the least allocation holds
        runs_.emplace_back(first_, end_);
    }
    const auto low = runs_.begin() + static_cast<std::ptrdiff_t>(run_from(std::max(first, 1U) - 1));
    auto high = low;
    for (; high != runs_.end() && high->first <= end; ++high) {
        first = std::min<unsigned>(first, high->first);
        end = std::max(end, high->last + 1U);
    }
    if (low == high) {
        runs_.insert(low, Run(first, end));
        return;
    }
    *low = Run(first, end);
    runs_.erase(low + 1, high);
    if (runs_.size() == 1) {
        runs_ = std::vector<Run>();
    }
}

void PageBytes::add(unsigned first, unsigned end) {
    if (!bits_.empty() || runs_.size() >= most_runs) {
        if (bits_.empty() || lowest_bit(edges_ | first | end) != grain()) {
            use_bits(first | end);
        }
        set_bits(first, end);
        if (full_words_ == bits_.size()) {
            *this = PageBytes({0, page_size}, 0);
        }
    } else if (empty()) {
        *this = PageBytes({first, end}, 0);
    } else if (!runs_.empty() || first > end_ || end < first_) {
        add_run(first, end);
    }
    first_ = std::min(first_, first);
    end_ = std::max(end_, end);
    edges_ |= first | end;
    blocks_ = all_blocks;
}

unsigned PageBytes::first_in(unsigned first, unsigned end) const {
    if (!bits_.empty() && first < end) {
        return find_bit(true, first, end);
    }
    first = std::max(first, first_);
    if (first >= end_) {
        return end;
    }
    return std::min(end, runs_.empty() ? first : std::max<unsigned>(first, runs_[run_from(first)].first));
}

void PageBytes::prefetch(unsigned offset) const {
    __builtin_prefetch(bits_.empty() ? static_cast<const void*>(runs_.data())
                                     : &bits_[(offset >> grain()) / word_bits]);
    asm volatile(""); // or GCC removes the calls of a function that only prefetches
}

PageBytes PageBytes::common_with(const PageBytes& other) const {
    if (covers(other) || other.covers(*this)) {
        return covers(other) ? other : *this;
    }
    PageBytes common;
    if (!bits_.empty() && bits_.size() == other.bits_.size()) {
        common = *this;
        std::transform(bits_.begin(), bits_.end(), other.bits_.begin(), common.bits_.begin(), std::bit_and());
        common.shrink();
        return common;
    }
    const PageBytes& outer = bits_.empty() ? *this : other;
    const PageBytes& inner = bits_.empty() ? other : *this;
    outer.for_each_run_in(inner.first_, inner.end_, [&](unsigned from, unsigned to) {
        inner.for_each_run_in(from, to, [&common](unsigned first, unsigned end) { common.add(first, end); });
    });
    return common;
}

void PageBytes::remove(const PageBytes& other) {
    if (empty() || other.empty() || !bounds().overlaps(other.bounds())) {
        return;
    }
    if (other.covers(*this)) {
        *this = {};
    } else if (bits_.empty() && other.bits_.empty()) {
        PageBytes rest;
        for_each_run_in(first_, end_, [&](unsigned first, unsigned end) {
            other.for_each_run_in(first, end, [&](unsigned gap_first, unsigned gap_end) {
                if (first < gap_first) {
                    rest.add(first, gap_first);
                }
                first = gap_end;
            });
            if (first < end) {
                rest.add(first, end);
            }
        });
        *this = std::move(rest);
    } else if (use_bits(other.edges_); bits_.size() == other.bits_.size()) {
        std::transform(bits_.begin(), bits_.end(), other.bits_.begin(), bits_.begin(),
                       [](std::uint64_t own, std::uint64_t theirs) { return own & ~theirs; });
    } else {
        other.for_each_run_in(first_, end_, [this](unsigned first, unsigned end) {
            for_each_word(bits_, first >> grain(), end >> grain(),
                          [](std::uint64_t& word, std::uint64_t mask) { word &= ~mask; });
        });
    }
    shrink();
}

void PageBytes::shrink() {
    if (!bits_.empty()) {
        shrink_bits();
    }
    if (bits_.empty()) {
        constexpr unsigned block_size = page_size / word_bits;
        blocks_ = 0;
        for_each_run_in(first_, end_, [this](unsigned first, unsigned end) {
            blocks_ |= first_bytes((end - 1) / block_size + 1) & ~first_bytes(first / block_size);
        });
    }
}

void PageBytes::shrink_bits() {
    std::size_t runs = 0;
    std::uint64_t carry = 0;
    full_words_ = 0;
    for (const std::uint64_t word : bits_) {
        runs += count_bytes(word & ~(word << 1 | std::exchange(carry, word >> (word_bits - 1))));
        full_words_ += word == full_word ? 1U : 0U;
    }
    if (runs * sizeof(Run) < bits_.size() * sizeof(std::uint64_t)) {
        PageBytes list;
        list.runs_.reserve(runs > 1 ? runs : 0);
        for_each_run_in(first_, end_, [&list, runs](unsigned first, unsigned end) {
            list.first_ = list.empty() ? first : list.first_;
            list.end_ = end;
            list.edges_ |= first | end;
            if (runs > 1) {
                list.runs_.emplace_back(first, end);
            }
        });
        *this = std::move(list);
        return;
    }
    first_ = find_bit(true, first_, end_);
    const auto last =
        std::find_if(bits_.rbegin(), bits_.rend(), [](std::uint64_t word) { return word != 0; });
    end_ = (static_cast<unsigned>(bits_.rend() - last) * word_bits -
            static_cast<unsigned>(__builtin_clzll(*last)))
           << grain();
}

} // namespace durango::detail
