#pragma once

#include <durango/analysis/results.hpp>

namespace durango::detail {

/// The summary that fits one screen.
std::string text_report(const Results& results);

/// Warnings, violations and failed expectations, a line each.
std::string complaints(const Results& results);

} // namespace durango::detail
