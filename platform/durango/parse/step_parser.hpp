#pragma once

#include <durango/parse/scenario_draft.hpp>

namespace durango::detail {

/// Reads `streams`, whose steps refer to what `scenario` already holds.
std::vector<Stream> read_streams(const Field& streams, ScenarioDraft& scenario);

} // namespace durango::detail
