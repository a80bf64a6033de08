/// Who reads and writes each resource anywhere in a scenario.
#pragma once

#include <durango/scenario/scenario.hpp>

#include <set>

namespace durango::detail {

struct ResourceSurvey {
    explicit ResourceSurvey(const Scenario& scenario);

    std::set<std::size_t> written;
    /// Those that an agent may write while another's work reads them, and not only among GPU queues.
    std::set<std::size_t> contested;
    /// Those that something besides a render back end reads.
    std::set<std::size_t> read_uncompressed;
};

} // namespace durango::detail
