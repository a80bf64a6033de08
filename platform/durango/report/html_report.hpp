/// The HTML pages. Each holds its data as JSON, and the scripts in `web/` draw it. None needs a network.
#pragma once

#include <durango/results/run_results.hpp>

#include <nlohmann/json_fwd.hpp>

namespace durango::detail {

std::string html_report(const RunResults& results);
std::string html_sweep(const nlohmann::ordered_json& sweep);
std::string html_comparison(const nlohmann::ordered_json& comparison);

/// The page of a sweep's point. A sweep may have thousands, so they share their style and script.
std::string html_point_report(const RunResults& results);
/// The names and the contents of those shared files, which belong in the folder of the points' pages.
std::map<std::string, std::string> files_of_point_reports();

} // namespace durango::detail
