#include <durango/races/byte_set.hpp>

#include <utility>

namespace durango::detail {
namespace {

/// Calls `visit(page, first, end)` with the range's offsets in each of its pages, until that returns false.
template <class Visitor>
inline void for_each_page(AddressRange range, Visitor visit) {
    while (range.first < range.end) {
        const std::uint64_t first = range.first % page_size;
        const std::uint64_t size = std::min(range.end - range.first, page_size - first);
        if (!visit(range.first / page_size, static_cast<unsigned>(first),
                   static_cast<unsigned>(first + size))) {
            return;
        }
        range.first += size;
    }
}

} // namespace

std::size_t ByteSet::slot_of(std::uint64_t page) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15; // spreads consecutive pages evenly
    std::size_t slot = page * golden_ratio >> (64 - lowest_bit(slots_.size()));
    while (slots_[slot] != 0 && pages_[slots_[slot] - 1].first != page) {
        slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
}

PageBytes& ByteSet::add_page(std::uint64_t page) {
    constexpr std::size_t slots_per_page = 4;
    std::size_t next = pages_.size();
    pages_.emplace_back(page, PageBytes{});
    if (pages_.size() * slots_per_page > slots_.size()) {
        slots_.assign(std::max(2 * slots_.size(), slots_per_page), 0);
        next = 0;
    }
    for (; next < pages_.size(); ++next) {
        slots_[slot_of(pages_[next].first)] = static_cast<std::uint32_t>(next + 1);
    }
    return pages_.back().second;
}

void ByteSet::add(AddressRange range) {
    for_each_page(range, [this](std::uint64_t page, unsigned first, unsigned end) {
        const std::uint32_t entry = entry_of(page);
        (entry != 0 ? pages_[entry - 1].second : add_page(page)).add(first, end);
        return true;
    });
}

std::uint64_t ByteSet::first_in(AddressRange range) const {
    std::uint64_t address = range.end;
    for_each_page(range, [&](std::uint64_t page, unsigned first, unsigned end) {
        const std::uint32_t entry = entry_of(page);
        const unsigned offset = entry != 0 ? pages_[entry - 1].second.first_in(first, end) : end;
        address = offset < end ? page * page_size + offset : address;
        return offset == end;
    });
    return address;
}

void ByteSet::prefetch(std::uint64_t address) const {
    if (const std::uint32_t entry = entry_of(address / page_size); entry != 0) {
        pages_[entry - 1].second.prefetch(static_cast<unsigned>(address % page_size));
    }
}

void ByteSet::clear() {
    if (!empty()) {
        pages_.clear();
        std::fill(slots_.begin(), slots_.end(), 0);
    }
}

ByteSet::Pages ByteSet::take() {
    std::sort(pages_.begin(), pages_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    slots_.clear();
    return std::exchange(pages_, {});
}

ByteSet::Pages pages_of(AddressRange range) {
    ByteSet::Pages pages;
    for_each_page(range, [&](std::uint64_t page, unsigned /*first*/, unsigned /*end*/) {
        pages.emplace_back(page, PageBytes(range, page));
        return true;
    });
    return pages;
}

} // namespace durango::detail
