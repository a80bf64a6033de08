#pragma once

#include <durango/core/units.hpp>
#include <durango/soc/timing.hpp>

namespace durango {

/// The options of `durango run` that have the same names.
struct RunOptions {
    std::uint64_t seed = 1;
    bool check = false;         ///< put the protocol and DRAM timing checkers on every link
    bool detect_hazards = true; ///< the opposite of `--no-hazards`
    bool perturb = false;       ///< change latencies and queue depths at random, by the seed
    Duration max_time{3600};    ///< of simulated time; an hour at most
    Timing timing = Timing::full;
    bool fail_on_races = false;
    unsigned threads = 1; ///< of the host, for `Timing::off`; no result depends on it
};

} // namespace durango
