#pragma once

#include <durango/analysis/results.hpp>
#include <durango/recording/recording.hpp>

#include <nlohmann/json_fwd.hpp>

namespace durango::detail {

/// Pages that need no network: the scripts in `web/` draw them from the data that they hold.
std::string html_report(const Results& results, const Recording& recording);
std::string html_sweep(const nlohmann::ordered_json& sweep);

/// Each resource's attributes, traffic and lifetimes, and the traffic of each of its pages.
nlohmann::ordered_json resources_json(const std::vector<ResourceUse>& resources);

} // namespace durango::detail
