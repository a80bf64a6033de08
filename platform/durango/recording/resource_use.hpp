#pragma once

#include <durango/core/line.hpp>
#include <durango/recording/page_traffic.hpp>

#include <string>
#include <vector>

namespace durango::detail {

/// A time for which one buffer of a resource is mapped, and the ESRAM that it has meanwhile.
struct Lease {
    std::size_t resource;
    std::uint64_t base;
    Time from;
    Time until;
    std::vector<AddressRange> esram;
};

struct ResourceUse {
    std::string name;
    std::string attributes;     // in words
    Bytes size;                 // of all its buffers
    std::vector<PageUse> pages; // summed over its buffers
    std::vector<Lease> leases;
};

struct Scenario;
class TitleMemory;

std::vector<ResourceUse> resource_uses(const Scenario& scenario, const TitleMemory& memory,
                                       const PageTraffic& traffic);

} // namespace durango::detail
