/// Performs accesses through the real L2 in no simulated time, while timed requests are in flight. So the L2
/// stays warm, and timed and untimed waves see each other's data.
#pragma once

#include <durango/functional/untimed_memory.hpp>
#include <durango/memory/cache.hpp>

namespace durango::detail {

class UntimedL2 {
public:
    /// It keeps `dirty_lines` up to date with its own accesses. `refused_writes` counts those to read-only
    /// pages.
    UntimedL2(std::vector<Cache*> slices, UntimedMemory& memory, double& dirty_lines, const PageTable& pages,
              Counter& refused_writes);

    /// `pieces` are what `address_access` has made of the access.
    void perform(LaneAccess& access, Pieces& pieces, const Attributes& who);

private:
    void perform_in_line(Piece* first, Piece* end, LaneAccess& access, Pieces& pieces, const Attributes& who);
    CacheLine& way_for(Cache& slice, std::uint64_t line, const Attributes& who);
    void fill(Cache& slice, CacheLine& line);
    void write_back(Cache& slice, CacheLine& line);

    std::vector<Cache*> slices_;
    Interleave interleave_;
    UntimedMemory& memory_;
    double& dirty_lines_;
    const PageTable& pages_;
    Counter& refused_writes_;
    CacheLine spare_; // for a set in which every way waits for a timed fetch
    TransactionPool pool_;
};

/// Writes the `bytes` of a line to memory.
void write_masked(UntimedMemory& memory, std::uint64_t line, LineData& data, ByteMask bytes);

} // namespace durango::detail
