#include <durango/gmc/tlb.hpp>

#include <algorithm>

namespace durango::detail {

Tlb::Tlb(unsigned entries, Cycles walk)
    : entries_(entries), ways_(std::min(entries, max_ways)), set_mask_(entries / ways_ - 1), walk_(walk) {}

Tlb::Lookup Tlb::look_up(VirtualAddress address, Cycles now) {
    const std::uint64_t page = address.value / page_size;
    Entry* const set = &entries_[(page & set_mask_) * ways_];
    Entry* const oldest = set + ways_ - 1;
    Entry* const entry = std::find_if(set, oldest, [page](const Entry& one) { return one.page == page; });
    const bool missed = entry->page != page;
    if (missed) {
        *entry = {page, now + walk_};
    }
    std::rotate(set, entry, entry + 1);
    return {missed, std::max(now, set->ready)};
}

} // namespace durango::detail
