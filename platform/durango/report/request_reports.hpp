/// Recordings in the formats of other tools.
#pragma once

#include <durango/analysis/results.hpp>
#include <durango/recording/recording.hpp>

namespace durango::detail {

/// Chrome's trace format, for Perfetto.
std::string timeline_of(const Results& results, const Recording& recording);
/// For each link, the requests in flight and whether there are any.
std::string vcd_of(const Recording& recording);
std::string request_csv_of(const Recording& recording);

} // namespace durango::detail
