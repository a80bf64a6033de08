/// Chooses pages for ESRAM.
#pragma once

#include <cstddef>
#include <vector>

namespace durango::detail {

/// A resource that could live in ESRAM.
struct Tenant {
    std::vector<double> worth; // of each page
    std::size_t buffers = 1;   // a page takes one in each
    /// The times for which it needs its pages.
    std::vector<std::pair<double, double>> lifetimes;
};

/// For each tenant, whether each of its pages is in ESRAM.
using Placement = std::vector<std::vector<bool>>;

enum class Packing {
    by_page,     ///< the pages that are worth most for the room and time that they take
    by_resource, ///< likewise for whole resources; the last to get in is split
    in_order,    ///< first come, first served
};

/// The tenants that live at any one time get at most `capacity` pages.
Placement place_tenants(const std::vector<Tenant>& tenants, std::size_t capacity, Packing packing);

} // namespace durango::detail
