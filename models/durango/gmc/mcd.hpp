/// MCD ("Memory Controller, Data"), the part of the graphics memory controller (GMC) that translates
/// addresses and routes requests to ESRAM, GARLIC or ONION. One MCD serves two channels, which share a TLB.
/// A read of an unmapped page gives zeros and an address error, and a write is dropped with the same error. A
/// write to a read-only page gets a command error. A page walk reads the page table over GARLIC.
#pragma once

#include <durango/core/block.hpp>
#include <durango/gmc/mcd_channel.hpp>

namespace durango {

class Mcd : public Block<Mcd> {
public:
    using Config = McdConfig;

    sc_core::sc_vector<McdChannel> channels{"channels"};

    Mcd(const sc_core::sc_module_name& name, const Config& config, const PageTable& pages);

    void invalidate_tlb() { walker_.clear(); }

    StatisticsList statistics() const { return detail::statistics_of(channels); }

private:
    detail::PageWalker walker_;
};

} // namespace durango
