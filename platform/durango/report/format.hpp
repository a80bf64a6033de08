/// Numbers and paragraphs as the reports print them.
#pragma once

#include <optional>
#include <string>

namespace durango::detail {

std::string decimal(std::optional<double> value);
std::string percent(std::optional<double> share);
std::string size(std::optional<double> bytes);
std::string duration(std::optional<double> nanoseconds);
/// Breaks a paragraph into lines that fit a terminal, and ends it.
std::string wrapped(std::string text);

} // namespace durango::detail
