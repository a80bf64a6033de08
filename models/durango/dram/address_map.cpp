#include <durango/dram/address_map.hpp>

#include <durango/core/parameters.hpp>
#include <durango/links/dram_command.hpp>

namespace durango {

Bytes DramGeometry::burst_size() const {
    return bus_width * DramTiming::transfers_per_burst;
}

void DramGeometry::declare(Parameters& parameters) {
    parameters.add("dram.bus_width", bus_width, powers_of_two(Bytes{2}, Bytes{8}), Provenance::vendor,
                   "Data bus of one channel; a burst is eight times this");
    parameters.add("dram.banks", banks, powers_of_two(1U, 64U), Provenance::vendor, "Banks in a channel");
    parameters.add("dram.rows", rows, powers_of_two(256U, 1U << 20), Provenance::vendor, "Rows in a bank");
    parameters.add("dram.row_size", row_size, powers_of_two(Bytes{256}, kibibytes(64)), Provenance::vendor,
                   "One row, across all chips of a channel");
    parameters.add("dram.bank_interleave", bank_interleave, powers_of_two(Bytes{16}, gibibytes(64)),
                   Provenance::proxy, "Consecutive bytes of a channel that share a bank");
    parameters.add("dram.bank_hash", bank_hash, Provenance::assumed,
                   "Folds the row's bits into the bank, so that large strides spread over the banks");
}

AddressMap::AddressMap(const DramGeometry& geometry)
    : bank_shift_(lowest_bit(geometry.bank_interleave.value)), bank_bits_(lowest_bit(geometry.banks)),
      row_shift_(lowest_bit(geometry.row_size.value)), hashed_(geometry.bank_hash && geometry.banks > 1) {}

} // namespace durango
