/// A machine's parameters as `Estimate`s, and the round trips that follow from them. Times are in GPU clocks.
#pragma once

#include <durango/analysis/counters.hpp>
#include <durango/analysis/estimate.hpp>
#include <durango/analysis/relief.hpp>

namespace durango::detail {

class MachineEstimates {
public:
    explicit MachineEstimates(const Reliefs& machine) : machine_(machine) {}

    double fixed(std::string_view parameter) const { return machine_.value_of(std::string(parameter)); }
    /// A size, a count or a rate. One that follows another parameter doubles with that one too.
    Estimate amount(std::string_view parameter) const;
    /// A time, which counts in `clock`.
    Estimate delay(std::string_view parameter, std::string_view clock = {}) const;
    /// One cycle of a clock, or one byte at a bandwidth.
    Estimate period(std::string_view rate) const { return fixed("gpu.clock") / amount(rate); }
    double clocks_in(double nanoseconds) const { return nanoseconds * fixed("gpu.clock") / 1e9; }

private:
    const Reliefs& machine_;
};

/// What is left of a time that `parameter` governs: 1 now, and a half with it relieved.
Estimate halved_by(std::string_view parameter);
/// What is left of the busiest instance's time, where an even division would leave `ideal`.
Estimate divided(const Estimate& ideal);

/// The round trips of one agent's reads, or of its writes. They include the queueing that was measured in
/// DRAM, and no other.
struct RoundTrips {
    /// `direction` is "read" or "write", and `channels` what is left of a DRAM channel's work.
    RoundTrips(const std::string& direction, const Counters& counters, const MachineEstimates& machine,
               const Estimate& channels);

    Estimate dram_queue;
    Estimate dram;   ///< from a controller's entry
    Estimate mct;    ///< from the MCT's entry
    Estimate garlic; ///< from the bus's entry
    Estimate onion;  ///< likewise
    Estimate memory; ///< from an MCD's entry, as a mean over the buses that the agent's data took
    Estimate unqueued_memory;
    Estimate all_walks;    ///< the sum of the agent's page walks, with their reads of the page table
    Estimate first_access; ///< from an MCD's entry over GARLIC to a closed row, as for code and packets
};

} // namespace durango::detail
