#pragma once

#include <durango/analysis/results.hpp>
#include <durango/soc/presets.hpp>

namespace durango::detail {

std::string json_report(const Results& results);

std::string json_listing(const std::vector<Parameter>& parameters);
std::string json_listing(const std::vector<Reading>& metrics);
std::string json_listing(const std::vector<Preset>& presets);

} // namespace durango::detail
