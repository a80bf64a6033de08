/// Finds settings that are legal, but that probably do more than their user meant.
#pragma once

#include <durango/soc/soc_config.hpp>

namespace durango::detail {

/// Empty unless the machine has a shipped preset's DRAM timings, in clocks, with another `dram.clock`.
std::optional<std::string> dram_clock_note(const SocConfig& config);

} // namespace durango::detail
