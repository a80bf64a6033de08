/// Lists everything that may limit a run or a step: each cause that a block has counted, and the waits that
/// follow from the waves' lifetimes and the requests' latencies. `verdict.hpp` chooses among them.
#pragma once

#include <durango/analysis/limit_rules.hpp>

namespace durango::detail {

struct Limit {
    Bottleneck what;
    LimitRule::Kind kind;
    Depth depth;
    /// The share of the time for which it holds work up. For a rate, that includes the resource's own stalls.
    double load;
    /// The parameters that can relieve it here, best first, and the share of its time that each governs.
    std::vector<std::pair<std::string, double>> parameters = {};
};

/// `measured` has the metrics of the same `samples`.
std::vector<Limit> find_limits(const std::vector<Sample>& samples, const Measurement& measured,
                               const Reliefs& machine);

} // namespace durango::detail
