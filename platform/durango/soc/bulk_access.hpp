#pragma once

#include <durango/soc/soc.hpp>

namespace durango::detail {

/// Reads and writes DRAM's storage directly, for the pages of which no cache holds anything. That gives the
/// same bytes as debug transport, which asks every cache about every line. It is valid until the simulation
/// goes on.
class BulkAccess {
public:
    explicit BulkAccess(const Soc& soc);

    /// The access lies within one page. Returns false, and does nothing, if that page needs debug transport.
    bool try_transfer(tlm::tlm_command command, VirtualAddress address, std::uint8_t* data, unsigned length);

    /// Gives debug requests for physical addresses to their DRAM controllers. It is empty if the memory is a
    /// host's model.
    static std::function<bool(const Transaction&)> route_to_dram(const Soc& soc);

private:
    const Soc& soc_;
    PageSet virtual_pages_;
    PageSet physical_pages_;
    TransactionPool pool_;
};

} // namespace durango::detail
