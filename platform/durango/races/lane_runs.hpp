/// Turns the addresses of a wave's lanes into ranges of bytes.
#pragma once

#include <durango/core/line.hpp>
#include <durango/links/lanes.hpp>

namespace durango::detail {

/// Neighbouring lanes whose bytes follow each other, or are the same, share a range.
template <class Address, class Visitor>
void for_each_lane_run(const Lanes<Address>& addresses, LaneMask lanes, unsigned size, Visitor visit) {
    // Most often a whole wave is one range. This test of it vectorises.
    if (const Address step = addresses[1] - addresses[0];
        lanes == first_lanes(wave_size) && (step == size || step == 0)) {
        Address differences = 0;
        for (unsigned lane = 0; lane < wave_size / 2; ++lane) {
            differences |= (addresses[lane + 1] - addresses[lane] - step) |
                           (addresses[lane + wave_size / 2] - addresses[lane + wave_size / 2 - 1] - step);
        }
        if (differences == 0) {
            visit(AddressRange{addresses.front(), std::uint64_t{addresses.back()} + size});
            return;
        }
    }
    AddressRange run{0, 0};
    for_each_lane(lanes, [&](unsigned lane) {
        const std::uint64_t address = addresses[lane];
        if (address != run.end && (address + size != run.end || address < run.first)) {
            if (run.end != 0) {
                visit(run);
            }
            run.first = address;
        }
        run.end = address + size;
    });
    if (run.end != 0) {
        visit(run);
    }
}

} // namespace durango::detail
