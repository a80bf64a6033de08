#pragma once

#include <durango/scenario/field.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// The keys of a `traffic` step.
std::vector<std::string> traffic_keys();

Traffic read_traffic(const Fields& fields, const Agent& agent, const std::vector<Resource>& resources);

} // namespace durango::detail
