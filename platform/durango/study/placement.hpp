/// Chooses pages for ESRAM.
#pragma once

#include <durango/study/lifetimes.hpp>

namespace durango::detail {

/// A resource that could be placed in ESRAM.
struct Placeable {
    std::vector<double> benefit; // of having each page in ESRAM
    std::size_t buffers = 1;     // choosing a page takes one page of ESRAM for each buffer
    /// The times for which it needs its pages.
    std::vector<std::pair<double, double>> leases;
    /// The steps for which it needs them, if steps that map and unmap it may be added.
    std::optional<Lifetime> lifetime;
};

/// For each item, whether each of its pages is in ESRAM.
using Placement = std::vector<std::vector<bool>>;

enum class PageOrder {
    by_page,     ///< the pages with most benefit for the room and time that they take
    by_resource, ///< likewise for whole resources; the last to get in is split
    in_order,    ///< first come, first served
};

/// The items that are mapped at any one time get at most `capacity` pages.
Placement choose_pages(const std::vector<Placeable>& items, std::size_t capacity, PageOrder order);

/// The lifetimes without which the placement would not fit, by item. Each costs barriers.
std::map<std::size_t, Lifetime> lifetimes_needed(const std::vector<Placeable>& items,
                                                 const Placement& placement, std::size_t capacity);

} // namespace durango::detail
